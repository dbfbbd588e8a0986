/* Pictures that scale, distance, mirroring, coarse meshes and long sums must not spoil. */
#include "meter.h"

#include <stdio.h>

/* An octahedron with a ball's normals. */
static void write_coarse_ball(void)
{
    test_write_text("ball.obj", "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
                                "vn 1 0 0\nvn -1 0 0\nvn 0 1 0\nvn 0 -1 0\nvn 0 0 1\nvn 0 0 -1\n"
                                "f 1//1 3//3 5//5\nf 3//3 2//2 5//5\nf 2//2 4//4 5//5\nf 4//4 1//1 5//5\n"
                                "f 3//3 1//1 6//6\nf 2//2 3//3 6//6\nf 4//4 2//2 6//6\nf 1//1 4//4 6//6\n");
}

/* A glass ball, a coarse one and a slab under a point light, scaled and then moved along each axis. */
static glint_image still_life(double scale, double shift, double mirror, glint_integrator integrator)
{
#define PLACE(x, y, z) shift + scale *(x), shift + scale *(y), shift + scale *(z)
#define AT "'position': [%.17g, %.17g, %.17g]"
    test_scene life = test_scene_from_json(
        "'objects': [{'type': 'box', " AT ", 'size': [%g, %g, %g], 'rotate': [0, 20, 3], 'material': " MATTE "},"
        "{'type': 'sphere', " AT ", 'radius': %g, 'material': {" GLASS_KEYS ", 'absorption': [0, %g, 0]}},"
        "{'type': 'model', 'file': 'ball.obj', " AT ", 'scale': [%g, %g, %g], 'rotate': [10, 20, 0],"
        "'material': {'roughness': 0.3, 'emission': [0.1, 0, 0]}}],"
        "'lights': [{'type': 'point', " AT ", 'intensity': %g}], 'environment': {'type': 'color', 'color': 0.2}",
        PLACE(0, -1.2, 0), 8 * scale, 0.2 * scale, 8 * scale, PLACE(-1, 0, 0), 0.9 * scale, 0.5 / scale, PLACE(1, 0, 0),
        mirror * scale, scale, 0.5 * scale, PLACE(2, 4, 2), 30 * scale * scale);
    glint_settings settings = test_settings(v3(PLACE(0.1, 2, 5)), v3(PLACE(0, 0, 0)));
    settings.width = settings.height = 32;
    settings.integrator = integrator;
    glint_image image = test_render(test_device(), life.scene, &settings);
    test_scene_destroy(&life);
    return image;
}

TEST(the_picture_is_the_same_at_any_scale_and_place_and_mirrored)
{
    static const double cases[][3] = {{1e-3, 0, 1}, {1e4, 0, 1}, {1, 1e5, 1}, {1, -1e7, 1}, {1, 0, -1}};
    write_coarse_ball();
    for (glint_integrator integrator = GLINT_INTEGRATOR_PATH; integrator <= GLINT_INTEGRATOR_WHITTED; integrator++) {
        glint_image plain = still_life(1, 0, 1, integrator);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            glint_image changed = still_life(cases[i][0], cases[i][1], cases[i][2], integrator);
            glint_difference difference;
            assert_ok(glint_image_compare(&changed, &plain, &test_report, &difference));
            glint_image_destroy(&changed);
            /* Mirroring renumbers the triangles, which changes the noise and the emitter's patches. */
            bool is_mirrored = cases[i][2] < 0;
            assert_rgb_near(difference.mean, difference.reference_mean, is_mirrored ? 2e-3 : 2e-4);
            if (!is_mirrored) assert_near(difference.rmse, 0, 3e-3);
        }
        glint_image_destroy(&plain);
    }
}

TEST(shading_normals_that_face_away_lose_no_light)
{
    write_coarse_ball();
    static const char *const materials[] = {"'specular': 0", "'metallic': 1, 'roughness': 0", GLASS_KEYS};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        test_scene ball = test_scene_from_json(
            "'objects': [{'type': 'model', 'file': 'ball.obj', 'material': {%s}}], " WHITE_SKY, materials[i]);
        assert_reads(&ball, all(1), .angle = 30, .distance = 3, .width = 1.4, .allowance = 0.01, PATH);
        test_scene_destroy(&ball);
    }
}

/* The sun is below this facet's horizon, but above that of the smooth surface that it stands for. */
TEST(a_coarse_mesh_has_a_smooth_terminator)
{
    write_coarse_ball();
    test_scene ball = test_scene_from_json("'objects': [{'type': 'model', 'file': 'ball.obj', 'material': " MATTE "}],"
                                           "'lights': [{'type': 'directional', 'direction': [6, -5, 0]}], " NO_SKY);
    dvec3 point = v3(0.3, 0.6, 0.1);
    double cosine = v3_dot(v3_normalize(point), v3_normalize(v3(-6, 5, 0)));
    assert_reads(&ball, all(0.5 / M_PI * cosine), .target = point, .angle = 30, .max_depth = 2, .samples = 4);
    test_scene_destroy(&ball);
}

TEST(a_constant_stays_constant_after_sixteen_million_samples)
{
    test_scene sky = test_scene_from_json(
        "'objects': [" LEVEL_QUAD(-9, 1, MATTE) "], 'environment': {'type': 'color', 'color': 0.1}");
    glint_settings settings = test_settings(v3(0, 0, 1), v3(0, 0, 0));
    settings.width = settings.height = 1;
    settings.samples = 1 << 24;
    glint_image image = test_render(test_device(), sky.scene, &settings);
    assert_rgb_near(test_mean(&image), all(0.1), 1e-7);
    glint_image_destroy(&image);
    test_scene_destroy(&sky);
}

TEST(the_cornell_box_matches_tungstens_within_one_percent)
{
    glint_image expected;
    assert_ok(glint_image_read(test_data_path("bench/reference/cornell-box.pfm"), &test_report, &expected));
    test_scene box = {0};
    glint_options options = {
        .width = 64, .height = 64, .samples = 128, .environment = "none", .exposure_mode = GLINT_EXPOSURE_FIXED};
    assert_ok(
        glint_scene_load(test_data_path("bench/cornell-box.glb"), &options, &test_report, &box.scene, &box.settings));
    glint_image image = test_render(test_device(), box.scene, &box.settings);
    for (int c = 0; c < 3; c++)
        assert_near(v3_at(test_mean(&image), c) / v3_at(test_mean(&expected), c), 1, 0.01);
    glint_image_destroy(&image);
    glint_image_destroy(&expected);
    test_scene_destroy(&box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_at_any_scale_and_place_and_mirrored),
        cmocka_unit_test(shading_normals_that_face_away_lose_no_light),
        cmocka_unit_test(a_coarse_mesh_has_a_smooth_terminator),
        cmocka_unit_test(a_constant_stays_constant_after_sixteen_million_samples),
        cmocka_unit_test(the_cornell_box_matches_tungstens_within_one_percent),
    };
    return test_run_on_both_devices(tests);
}
