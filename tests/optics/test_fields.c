/* Marched shapes against the analytic sphere, and against their stated sizes. */
#include "optics/meter.h"

#define SPHERE_SCENE                                                                                              \
    "'cameras': [{'eye': [0, 1.5, 4], 'target': [0, 0, 0]}], 'objects': [{%s, 'material': %s}],"                  \
    "'ground': {'height': -1.01, 'size': 20, 'material': {'specular': 0, 'textures': {'base_color': {'checker': " \
    "[0.2, 0.8]}}}},"                                                                                             \
    "'lights': [{'type': 'directional', 'direction': [-1, -2, -1]}], 'render': {'size': [24, 24], 'spp': "        \
    "16}, " WHITE_SKY

static glint_image render_sphere(const char *shape, const char *material, glint_integrator integrator)
{
    test_scene loaded = test_scene_from_json(SPHERE_SCENE, shape, material);
    loaded.settings.integrator = integrator;
    loaded.settings.max_depth = 8;
    glint_image image = test_render(test_device(), loaded.scene, &loaded.settings);
    test_scene_destroy(&loaded);
    return image;
}

/* Both get the same random numbers, so all that differs is the few samples that rounding sends another way. */
TEST(a_marched_sphere_matches_the_analytic_one)
{
    const char *const materials[] = {MATTE, "{" GLASS_KEYS ", 'absorption': [0.1, 0.4, 0.8]}"};
    for (int i = 0; i < 4; i++) {
        glint_integrator integrator = i / 2 ? GLINT_INTEGRATOR_WHITTED : GLINT_INTEGRATOR_PATH;
        glint_image exact = render_sphere("'type': 'sphere'", materials[i % 2], integrator);
        glint_image marched =
            render_sphere("'type': 'field', 'shape': {'type': 'sphere'}", materials[i % 2], integrator);
        glint_difference difference;
        assert_ok(glint_image_compare(&marched, &exact, &test_report, &difference));
        assert_near(difference.rmse, 0, 0.01);
        assert_rgb_near(difference.mean, difference.reference_mean, 0.001);
        glint_image_destroy(&exact);
        glint_image_destroy(&marched);
    }
}

/* Looking straight down through an absorbing shape of index 1 measures its thickness there. */
static void assert_thickness(const char *shape, double x, double thickness)
{
    test_scene loaded = test_scene_from_json("'objects': [{'type': 'field', 'shape': %s, 'material': {" GLASS_KEYS
                                             ", 'ior': 1, 'absorption': 1}}], " WHITE_SKY,
                                             shape);
    assert_reads(&loaded, all(exp(-thickness)), PATH, .distance = 5, .target = {x, 0, 0}, .samples = 1,
                 .allowance = 1e-3);
    test_scene_destroy(&loaded);
}

TEST(shapes_have_their_stated_sizes)
{
    assert_thickness("{'type': 'box', 'size': [2, 1, 3], 'rounding': 0.5}", 0.8, 0.8);
    assert_thickness("{'type': 'cylinder', 'radius': 0.5, 'height': 3, 'rotate': [90, 0, 0]}", 0.3, 0.8);
    assert_thickness("{'type': 'capsule', 'radius': 0.5, 'height': 1.5}", 0.4, 1.1);
    assert_thickness("{'type': 'torus', 'radius': 1, 'tube_radius': 0.5, 'position': [-2, 0, 0]}", -0.7, 0.8);
    assert_thickness("{'type': 'torus', 'radius': 1, 'tube_radius': 0.5}", 0.2, 0);
}

TEST(operations_join_and_cut)
{
#define TWO_SLABS \
    "'shapes': [{'type': 'box', 'size': [4, 1, 4]}, {'type': 'box', 'size': [4, 1, 4], 'position': [0, 0.25, 0]}]}"
    assert_thickness("{'type': 'union', " TWO_SLABS, 0, 1.25);
    assert_thickness("{'type': 'intersection', " TWO_SLABS, 0, 0.75);
    assert_thickness("{'type': 'difference', " TWO_SLABS, 0, 0.25);
    /* The two distances differ by 0.25 at each face, which then moves out by (0.5 - 0.25)^2 / (4 * 0.5). */
    assert_thickness("{'type': 'union', 'blend': 0.5, " TWO_SLABS, 0, 1.25 + 2 * 0.03125);
}

/* Its normals are averages, and many face away from the ray that finds them. */
TEST(a_fractal_shows_only_its_front_from_outside)
{
    test_scene bulb = test_scene_from_json(
        "'cameras': [{'eye': [1, 1, 5], 'target': [0, 0, 0], 'fov': 14}], 'render': {'size': [32, 32], 'spp': 1}, "
        "'objects': [{'type': 'field', 'shape': {'type': 'mandelbulb', 'iterations': 8}, "
        "'material': {'base_color': 0, 'specular': 0, 'emission': 1}}], " WHITE_SKY);
    glint_image image = test_scene_render(&bulb, &bulb.settings);
    assert_rgb_near(test_mean(&image), all(1), 1e-6);
    glint_image_destroy(&image);
    test_scene_destroy(&bulb);
}

/* Both are thinner than a grazing ray's stride. */
TEST(thin_plates_and_shells_have_no_holes)
{
    const char *const shapes[] = {
        "{'type': 'box', 'size': [2, 0.001, 2], 'rotate': [40, 0, 20]}",
        "{'type': 'difference', 'shapes': [{'type': 'sphere'}, {'type': 'sphere', 'radius': 0.999}]}"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        test_scene loaded = test_scene_from_json(
            "'objects': [{'type': 'field', 'shape': %s, 'material': " MATTE "}], " WHITE_SKY, shapes[i]);
        assert_reads(&loaded, all(0.5), PATH, .distance = 5, .width = 0.8, .samples = 4, .allowance = 1e-3);
        test_scene_destroy(&loaded);
    }
}

TEST(a_camera_inside_a_field_is_in_its_medium)
{
    test_scene loaded = test_scene_from_json(
        "'objects': [{'type': 'field', 'shape': {'type': 'box', 'size': 4}, 'material': {" GLASS_KEYS
        ", 'ior': 1, 'absorption': 0.2}}], " WHITE_SKY);
    assert_reads(&loaded, all(exp(-0.2 * 2.5)), PATH, .samples = 1, .allowance = 1e-3);
    test_scene_destroy(&loaded);
}

static void assert_half_size(const char *shape, dvec3 half)
{
    test_scene loaded = test_scene_from_json("'objects': [{'type': 'field', 'shape': %s}]", shape);
    glint_scene_info info = glint_scene_describe(loaded.scene);
    dvec3 excess = v3_min(v3_sub(info.upper, half), v3_sub(v3_scale(info.lower, -1), half));
    assert_true(v3_smallest(excess) > -1e-9);
    assert_rgb_near(v3_sub(info.upper, info.lower), v3_scale(half, 2), 0.02 * v3_length(half));
    test_scene_destroy(&loaded);
}

TEST(bounds_hold_what_is_left_and_little_more)
{
    assert_half_size("{'type': 'intersection', 'shapes': [{'type': 'sphere', 'radius': 10, 'position': [0, 0, 9.9]}, "
                     "{'type': 'sphere', 'radius': 10, 'position': [0, 0, -9.9]}]}",
                     v3(sqrt(1.99), sqrt(1.99), 0.1));
    assert_half_size("{'type': 'union', 'blend': 1, 'shapes': [{'type': 'sphere', 'position': [-2, 0, 0]}, "
                     "{'type': 'sphere', 'position': [2, 0, 0]}]}",
                     v3(3, 1, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marched_sphere_matches_the_analytic_one),
        cmocka_unit_test(shapes_have_their_stated_sizes),
        cmocka_unit_test(operations_join_and_cut),
        cmocka_unit_test(a_fractal_shows_only_its_front_from_outside),
        cmocka_unit_test(thin_plates_and_shells_have_no_holes),
        cmocka_unit_test(a_camera_inside_a_field_is_in_its_medium),
        cmocka_unit_test(bounds_hold_what_is_left_and_little_more),
    };
    return test_run_on_both_devices(tests);
}
