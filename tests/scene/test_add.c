/* What a scene refuses, and what it mends. */
#include "parts.h"

TEST(bad_meshes_are_refused)
{
    glint_scene *scene = new_scene();
    assert_refused(scene_add_mesh(scene, square_mesh(1), &test_report), "material 1 does not exist");
    scene_mesh mesh = square_mesh(0);
    mesh.indices[4] = 4;
    assert_refused(scene_add_mesh(scene, mesh, &test_report), "triangle 1 uses vertex 4");
    mesh = square_mesh(0);
    mesh.positions[7] = NAN;
    assert_refused(scene_add_mesh(scene, mesh, &test_report), "vertex 2 is not finite");
    mesh = square_mesh(0);
    mesh.positions[0] = -2e12f;
    assert_refused(scene_add_mesh(scene, mesh, &test_report), "past the limit of 1e+12");
    mesh = square_mesh(0);
    mesh.triangle_count = SCENE_MAX_TRIANGLES + 1;
    assert_refused(scene_add_mesh(scene, mesh, &test_report), "more triangles than the limit");
    assert_int_equal(scene->meshes.count, 0);
    glint_scene_destroy(scene);
}

TEST(broken_texture_coordinates_are_mended_with_a_note)
{
    glint_scene *scene = new_scene();
    scene_mesh mesh = square_mesh(0);
    mesh.uvs[0][1] = NAN;
    add_mesh(scene, mesh);
    assert_near(scene->meshes.items[0].uvs[0][1], 0, 0);
    assert_contains(test_notes, "not finite");
    glint_scene_destroy(scene);
}

TEST(bad_objects_are_refused)
{
    glint_scene *scene = new_scene();
    scene_instance instance = {.to_world = AFFINE_IDENTITY};
    assert_refused(scene_add_instance(scene, instance, &test_report), "mesh 0 does not exist");
    add_mesh(scene, square_mesh(0));
    instance.to_world.axis[1].z = INFINITY;
    assert_refused(scene_add_instance(scene, instance, &test_report), "transform is not finite");
    assert_refused(scene_add_sphere(scene, (scene_sphere){.name = strdup("ball")}, &test_report), "radius is 0");
    assert_refused(scene_add_sphere(scene, (scene_sphere){.center = {NAN, 0, 0}, .radius = 1}, &test_report), "centre");
    glint_scene_destroy(scene);
}

TEST(material_values_are_refused_or_clamped)
{
    glint_scene *scene = new_scene();
    scene_material material = scene_default_material();
    material.absorption[2] = INFINITY;
    assert_refused(scene_add_material(scene, material, &test_report), "absorption is not finite");
    material = scene_default_material();
    material.textures[SCENE_SLOT_NORMAL].image = 0;
    assert_refused(scene_add_material(scene, material, &test_report), "image 0 does not exist");
    assert_string_equal(test_notes, "");

    material = scene_default_material();
    material.base_color[2] = 1.5f;
    add_material(scene, material);
    assert_near(scene->materials.items[1].base_color[2], 1, 0);
    assert_contains(test_notes, "base_color 1.5 is out of range");
    glint_scene_destroy(scene);
}

TEST(lights_are_checked_and_their_directions_normalised)
{
    glint_scene *scene = new_scene();
    assert_refused(scene_add_light(scene, (scene_light){.type = SCENE_LIGHT_SPOT}, &test_report), "direction is zero");
    assert_refused(scene_add_light(scene, (scene_light){.intensity = {1, -1, 1}}, &test_report), "intensity is -1");
    assert_ok(
        scene_add_light(scene, (scene_light){.type = SCENE_LIGHT_DIRECTIONAL, .direction = {3, -4, 0}}, &test_report));
    assert_vector_near(scene->lights.items[0].direction, v3(0.6, -0.8, 0), 1e-15);
    glint_scene_destroy(scene);
}

TEST(cameras_with_no_view_are_refused)
{
    const struct {
        glint_camera view;
        const char *cause;
    } cases[] = {
        {{.up = {0, 1, 0}, .fov = 40}, "same point"},
        {{.eye = {0, 2, 0}, .up = {0, 1, 0}, .fov = 40}, "along its view"},
        {{.eye = {0, 0, 1}, .fov = 40}, "up direction is zero"},
        {{.eye = {0, 0, 1}, .up = {0, 1, 0}, .fov = 180}, "field of view is 180"},
        {{.eye = {0, 0, 1}, .up = {0, 1, 0}, .fov = 40, .aperture = 1}, "focus distance"},
    };
    glint_scene *scene = new_scene();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(scene_add_camera(scene, (scene_camera){.view = cases[i].view}, &test_report), cases[i].cause);
    glint_scene_destroy(scene);
}

TEST(names_are_printable_and_variants_listed_once)
{
    glint_scene *scene = new_scene();
    scene_camera camera = {.name = strdup("a\033[2Jb"), .view = {.eye = {0, 0, 1}, .up = {0, 1, 0}, .fov = 40}};
    assert_ok(scene_add_camera(scene, camera, &test_report));
    assert_string_equal(glint_scene_camera_name(scene, 0), "a?[2Jb");
    assert_null(glint_scene_camera_name(scene, 1));
    for (int i = 0; i < 2; i++)
        assert_ok(scene_add_variant(scene, "red\n", &test_report));
    assert_int_equal(glint_scene_describe(scene).variants, 1);
    assert_string_equal(glint_scene_variant_name(scene, 0), "red?");
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(broken_texture_coordinates_are_mended_with_a_note),
        cmocka_unit_test(bad_objects_are_refused),
        cmocka_unit_test(material_values_are_refused_or_clamped),
        cmocka_unit_test(lights_are_checked_and_their_directions_normalised),
        cmocka_unit_test(cameras_with_no_view_are_refused),
        cmocka_unit_test(names_are_printable_and_variants_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
