/* Radiosity from the command line. */
#include "scene/geometry.h"
#include "support/program.h"

#include <unistd.h>

/* Its inside has the radiance 0.25, 0.5, 1. */
static const char *glowing_box(void)
{
    return test_write_text(
        "box.json",
        "{\"version\": 1, \"environment\": {\"type\": \"none\"}, \"cameras\": [{\"eye\": [0, 0, 0.3], "
        "\"target\": [0, 0, 0]}], \"render\": {\"integrator\": \"radiosity\", \"patches\": 48, "
        "\"patch_rays\": 256, \"size\": [8, 8]}, \"objects\": [{\"type\": \"box\", \"material\": \"glow\"}],"
        "\"materials\": {\"glow\": {\"base_color\": 0.5, \"specular\": 0, \"double_sided\": true, "
        "\"emission\": [0.125, 0.25, 0.5]}}}");
}

static void assert_refused(program_result result, const char *cause)
{
    assert_status(result, 2);
    assert_contains(result.err, cause);
}

static glint_scene *baked(const char *scene_path, const char *patches, const char *eye)
{
    const char *path = test_scratch_path("baked.ply");
    assert_status(run_glint("bake", scene_path, "--tone", "none", "--exposure", "-1", "--patches", patches, "--eye",
                            eye, "--target", "0,0,0", "-o", path),
                  0);
    glint_scene *scene;
    assert_ok(glint_scene_load(path, NULL, &test_report, &scene, NULL));
    return scene;
}

/* Positive if the faces wind outwards. */
static double volume_of(const scene_mesh *mesh)
{
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        volume += v3_dot(scene_mesh_centroid(mesh, i), scene_mesh_area_normal(mesh, i)) / 6;
    return volume;
}

TEST(a_baked_box_has_its_patches_and_the_colour_of_its_fronts)
{
    glint_scene *scene = baked(glowing_box(), "108", "0,0,9");
    const scene_mesh *mesh = scene->meshes.items;
    assert_int_equal(mesh->triangle_count, 108);
    assert_near(volume_of(mesh), 1, 1e-5);
    assert_true(scene->materials.items[mesh->material].unlit);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (size_t k = 0; k < 3; k++)
            assert_near(mesh->colors[4 * i + k], 0.0625 * (1 << k), 0.003);
    glint_scene_destroy(scene);
}

TEST(a_sphere_that_is_lit_only_inside_is_baked_facing_inwards)
{
    const char *path = test_write_text(
        "dome.json", "{\"version\": 1, \"environment\": {\"type\": \"none\"}, \"render\": {\"patch_rays\": 64}, "
                     "\"lights\": [{\"type\": \"point\", \"position\": [3, 0, 0], \"intensity\": 3.14159}], "
                     "\"objects\": [{\"type\": \"sphere\", \"position\": [3, 0, 0], \"material\": \"grey\"}], "
                     "\"materials\": {\"grey\": {\"base_color\": 0.5, \"specular\": 0}}}");
    glint_scene *scene = baked(path, "1000", "0,0,9");
    const scene_mesh *mesh = scene->meshes.items;
    assert_near(volume_of(mesh), -4 * M_PI / 3, 0.07);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        assert_near(v3_length(v3_sub(v3_load(mesh->positions + 3 * i), v3(3, 0, 0))), 1, 1e-5);
        assert_near(mesh->colors[4 * i], 0.5, 0.01);
    }
    glint_scene_destroy(scene);
}

TEST(a_checkpoint_resumes_to_the_same_bits_and_only_with_the_same_patches)
{
    const char *scene = glowing_box(), *checkpoint = test_scratch_path("checkpoint.exr");
    const char *whole = test_scratch_path("whole.pfm"), *resumed = test_scratch_path("resumed.pfm");
    program_result result = run_glint("render", scene, "--spp", "4", "-o", whole);
    assert_status(result, 0);
    assert_contains(result.err, "solving 48 patches");
    assert_contains(result.err, "radiosity: stable after");
    assert_status(run_glint("render", scene, "--spp", "2", "--checkpoint", checkpoint, "-o", resumed), 0);
    assert_refused(run_glint("render", scene, "--patches", "12", "--checkpoint", checkpoint, "-o", resumed),
                   "its patches is 48, not 12");
    assert_status(run_glint("render", scene, "--spp", "4", "--checkpoint", checkpoint, "-o", resumed), 0);
    assert_status(run_program("cmp", whole, resumed), 0);
}

TEST(what_radiosity_cannot_do_is_refused)
{
    const char *scene = glowing_box(), *picture = test_scratch_path("no.exr"), *mesh = test_scratch_path("no.ply");
    assert_refused(run_glint("render", scene, "--device", "cpu", "-o", picture), "the CPU reference has no radiosity");
    assert_refused(run_glint("bake", scene, "--device", "cpu", "-o", mesh), "the CPU reference has no radiosity");
    assert_refused(run_glint("validate", scene), "no radiosity to validate");
    assert_refused(run_glint("render", scene, "--passes", "-o", picture), "radiosity integrator cannot render with");
    assert_refused(run_glint("render", scene, "--patches", "16777217", "-o", picture), "--patches");
    assert_refused(run_glint("bake", scene), "name an output");
    assert_refused(run_glint("bake", scene, "-o", picture), "only .ply files");
    assert_refused(run_glint("bake", scene, "--integrator", "path", "-o", mesh), "only the radiosity integrator");
    const char *glass = test_write_text(
        "glass.json", "{\"version\": 1, \"objects\": [{\"type\": \"box\", \"material\": {\"transmission\": 1}}]}");
    assert_refused(run_glint("bake", glass, "--patches", "12", "--patch-rays", "4", "-o", mesh), "only clear surfaces");
    assert_true(access(picture, F_OK) != 0 && access(mesh, F_OK) != 0);

    const char *model = test_write_text("model.ply", "precious");
    assert_refused(run_glint("bake", model, "-o", model), "an input too");
}

TEST(a_fine_texture_is_baked_as_its_mean)
{
    const char *path = test_write_text(
        "board.json",
        "{\"version\": 1, \"render\": {\"patch_rays\": 4}, \"objects\": [{\"type\": \"quad\", \"u\": [1, 0, 0], \"v\": "
        "[0, 1, 0], "
        "\"material\": {\"unlit\": true, \"textures\": {\"base_color\": {\"checker\": [0, 1], \"scale\": 37}}}}]}");
    glint_scene *scene = baked(path, "200", "0,0,9");
    const scene_mesh *mesh = scene->meshes.items;
    double squares = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        squares += pow(mesh->colors[4 * i] / 0.25 - 1, 2);
    assert_near(sqrt(squares / mesh->vertex_count), 0, 0.25); /* 32 independent texels give 0.18, and one gives 1 */
    glint_scene_destroy(scene);
}

TEST(a_box_around_the_camera_is_baked_from_inside)
{
    glint_scene *scene = baked(glowing_box(), "108", "0,0,0.3");
    assert_near(volume_of(scene->meshes.items), -1, 1e-5);
    assert_near(scene->meshes.items->colors[2], 0.5, 0.01);
    glint_scene_destroy(scene);
}

TEST(a_distance_field_is_baked_as_a_closed_surface)
{
    const char *path = test_write_text(
        "ring.json",
        "{\"version\": 1, \"environment\": {\"type\": \"color\", \"color\": 1}, \"render\": {\"patch_rays\": 4}, "
        "\"objects\": [{\"type\": \"field\", \"position\": [2, 0, 0], \"shape\": {\"type\": \"torus\", "
        "\"tube_radius\": 0.5}}]}");
    glint_scene *scene = baked(path, "4000", "0,0,9");
    const scene_mesh *mesh = scene->meshes.items;
    assert_near(volume_of(mesh) / (2 * M_PI * M_PI * 0.25), 1, 0.02);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        dvec3 point = v3_load(mesh->positions + 3 * i);
        assert_near(hypot(hypot(point.x - 2, point.z) - 1, point.y), 0.5, 1e-3);
        assert_near(mesh->colors[4 * i], 0.5, 0.01); /* white, in an even sky */
    }
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_box_has_its_patches_and_the_colour_of_its_fronts),
        cmocka_unit_test(a_sphere_that_is_lit_only_inside_is_baked_facing_inwards),
        cmocka_unit_test(a_checkpoint_resumes_to_the_same_bits_and_only_with_the_same_patches),
        cmocka_unit_test(what_radiosity_cannot_do_is_refused),
        cmocka_unit_test(a_fine_texture_is_baked_as_its_mean),
        cmocka_unit_test(a_box_around_the_camera_is_baked_from_inside),
        cmocka_unit_test(a_distance_field_is_baked_as_a_closed_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
