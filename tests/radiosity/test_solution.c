/* Radiosity against closed forms and the CPU reference. */
#include "radiosity/solving.h"

TEST(a_closed_box_shows_its_emission_over_one_less_its_albedo)
{
    test_scene box =
        test_scene_from_json(SOLVE(48, 1024) DARK MATERIALS "'objects': [{'type': 'box', 'material': 'glow'}]");
    glint_camera wall = facing(v3(0, 0, -0.5), v3(0, 0, 1), 1);
    glint_image image = solved_view(&box, wall);
    for (uint32_t i = 0; i < image.width * image.height; i++)
        assert_relatively_near(test_pixel(&image, i % image.width, i / image.width), v3(1.25, 2, 10), 0.005);
    glint_image_destroy(&image);

    box.settings.max_depth = 1;
    assert_relatively_near(mean_of(solved_view(&box, wall)), v3(1, 1, 1), 1e-6);
    box.settings.max_depth = 2;
    assert_relatively_near(mean_of(solved_view(&box, wall)), v3(1.2, 1.5, 1.9), 0.005);
    test_scene_destroy(&box);
}

/* A white square shows its form factor to a black one that emits 1. */
static double form_factor_to(const char *square)
{
    test_scene pair = test_scene_from_json(SOLVE(600, 256) DARK MATERIALS
                                           "'objects': [{'type': 'quad', 'material': 'lamp', %s}, "
                                           "{'type': 'quad', 'u': [1, 0, 0], 'v': [0, 1, 0], 'material': 'white'}]",
                                           square);
    double mean = mean_of(solved_view(&pair, facing(v3(0, 0, 0), v3(0, 0, 1), 1))).x;
    test_scene_destroy(&pair);
    return mean;
}

TEST(unit_squares_have_their_form_factors)
{
    double root = sqrt(2);
    double parallel = 2 / M_PI * (log(2 / sqrt(3)) + 2 * root * atan(1 / root) - M_PI / 2);
    double perpendicular = (M_PI / 2 - root * atan(1 / root) + log(0.75) / 4) / M_PI;
    assert_near(form_factor_to("'position': [0, 0, 1], 'u': [0, 1, 0], 'v': [1, 0, 0]") / parallel, 1, 0.01);
    assert_near(form_factor_to("'position': [0, -0.5, 0.5], 'u': [0, 0, 1], 'v': [1, 0, 0]") / perpendicular, 1, 0.01);
}

TEST(each_wall_of_the_cornell_box_matches_the_reference)
{
    test_scene box = {0};
    glint_options options = {.integrator = GLINT_INTEGRATOR_RADIOSITY, .patches = 4000, .patch_rays = 256};
    options.width = options.height = options.samples = 16;
    assert_ok(glint_scene_load(GLINT_SOURCE_DIR "/scenes/cornell-box.json", &options, &test_report, &box.scene,
                               &box.settings));
    const dvec3 normals[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(normals); i++)
        assert_matches_paths(&box, facing(v3_sub(v3(0, 1, 0), normals[i]), normals[i], 2), 0.02);
    test_scene_destroy(&box);
}

TEST(every_kind_of_light_reaches_spheres_and_a_vast_ground_through_a_veil)
{
    test_scene yard = test_scene_from_json(SOLVE(
        3000, 256) "'environment': {'type': 'daylight'}, 'materials': {"
                   "'grey': {'base_color': 0.6, 'specular': 0}, 'veil': {'alpha': 0.5, 'specular': 0}, "
                   "'lamp': {'base_color': 0, 'specular': 0, 'emission': [0, 0, 9]}}, 'lights': ["
                   "{'type': 'point', 'position': [1, 1.5, 1], 'intensity': 4}, "
                   "{'type': 'spot', 'position': [0, 2, 1], 'direction': [0, -1, 0], 'intensity': 6}, "
                   "{'type': 'directional', 'direction': [1, -1, -1], 'intensity': 2}], 'objects': ["
                   "{'type': 'quad', 'u': [2000, 0, 0], 'v': [0, 0, -2000], 'material': 'grey'}, "
                   "{'type': 'quad', 'position': [0, 1.3, 0], 'u': [2, 0, 0], 'v': [0, 0, 2], 'material': 'veil'},"
                   "{'type': 'sphere', 'position': [0, 0.5, 0], 'radius': 0.5, 'material': 'grey'}, "
                   "{'type': 'sphere', 'position': [-1, 0.5, 1], 'radius': 0.2, 'material': 'lamp'}]");
    assert_matches_paths(&yard, facing(v3(0, 0, 0), v3(0, 1, 0), 3), 0.03);
    assert_matches_paths(&yard, facing(v3(0, 0.5, 0.6), v3(0, 0, 1), 0.7), 0.03);
    assert_matches_paths(&yard, facing(v3(0, 1.4, 0), v3(0, 1, 0), 2), 0.03);
    test_scene_destroy(&yard);
}

static bool cancel_every_third_time(void *user)
{
    return ++*(int *)user % 3 == 0;
}

TEST(a_solution_outlasts_moves_and_cancellations)
{
    test_scene box =
        test_scene_from_json(SOLVE(48, 64) DARK MATERIALS "'objects': [{'type': 'box', 'material': 'glow'}]");
    glint_image whole = solved_view(&box, box.settings.camera);
    test_notes[0] = 0;
    glint_settings moved = box.settings;
    moved.camera.eye.x = 0.1, moved.seed = 7, moved.width = 9;
    assert_ok(glint_renderer_move(box.renderer, &moved, &test_report));
    assert_ok(glint_renderer_advance(box.renderer, 1, 0, &test_report));
    assert_string_equal(test_notes, "");

    moved.environment_rotation = 90;
    assert_ok(glint_renderer_restart(box.renderer, &moved, &test_report));
    assert_ok(glint_renderer_restart(box.renderer, &box.settings, &test_report));
    int calls = 0, cancellations = 0;
    glint_report impatient = {.should_cancel = cancel_every_third_time, .user = &calls};
    while (glint_renderer_solve(box.renderer, &impatient) == GLINT_CANCELLED)
        cancellations++;
    assert_true(cancellations > 10);
    glint_image pieced = solved_view(&box, box.settings.camera);
    assert_memory_equal(whole.rgb, pieced.rgb, 3 * sizeof(float) * whole.width * whole.height);
    glint_image_destroy(&whole);
    glint_image_destroy(&pieced);
    test_scene_destroy(&box);
}

TEST(a_moved_object_is_solved_again)
{
    test_scene box =
        test_scene_from_json(SOLVE(48, 256) DARK MATERIALS "'objects': [{'type': 'box', 'material': 'glow'}]");
    assert_relatively_near(mean_of(solved_view(&box, box.settings.camera)), v3(1.25, 2, 10), 0.01);
    const double aside[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1};
    assert_ok(glint_scene_move_instance(box.scene, 0, aside, &test_report));
    assert_ok(glint_renderer_update(box.renderer, &box.settings, &test_report));
    test_notes[0] = 0;
    assert_relatively_near(mean_of(solved_view(&box, facing(v3(5, 0, -0.5), v3(0, 0, 1), 1))), v3(1.25, 2, 10), 0.01);
    assert_contains(test_notes, "solving 48 patches");
    test_scene_destroy(&box);
}

TEST(a_room_that_absorbs_nothing_is_called_unstable)
{
    test_scene box = test_scene_from_json(SOLVE(1, 16) DARK "'objects': [{'type': 'box', 'material': 'glow'}], "
                                                            "'materials': {'glow': {'specular': 0, 'emission': 1, "
                                                            "'double_sided': true}}");
    assert_true(mean_of(solved_view(&box, box.settings.camera)).x > 1000);
    assert_contains(test_notes, "not stable after 1024 iterations");
    test_scene_destroy(&box);
}

TEST(an_empty_scene_shows_its_environment)
{
    test_scene sky = test_scene_from_json(SOLVE(1, 16) "'environment': {'type': 'color', 'color': 2}");
    assert_rgb_near(mean_of(solved_view(&sky, sky.settings.camera)), v3(2, 2, 2), 1e-6);
    assert_int_equal(glint_renderer_bake(sky.renderer, test_scratch_path("sky.ply"), &test_report), GLINT_ERROR_INPUT);
    test_scene_destroy(&sky);
}

/* Each bounce adds little, long before they have all been added. */
TEST(a_nearly_white_box_is_not_called_stable_too_soon)
{
    test_scene box = test_scene_from_json(SOLVE(48, 256) DARK
                                          "'objects': [{'type': 'box', 'material': {"
                                          "'base_color': 0.98, 'specular': 0, 'emission': 1, 'double_sided': true}}]");
    assert_relatively_near(mean_of(solved_view(&box, box.settings.camera)), v3(50, 50, 50), 0.005);
    test_scene_destroy(&box);
}

/* Only cosine rays find the small unlit lamp: about 4 of a corner's 64, so its own light is 20% off or more. */
TEST(light_from_a_small_bright_area_has_no_blotches)
{
    test_scene pair = test_scene_from_json(
        SOLVE(8000, 64) DARK MATERIALS
        "'objects': ["
        "{'type': 'quad', 'u': [1, 0, 0], 'v': [0, 1, 0], 'material': 'white'}, "
        "{'type': 'quad', 'position': [0, 0, 2], 'u': [0, 1, 0], 'v': [1, 0, 0], 'material': {'unlit': true}}]");
    double root = sqrt(1 + 0.25 * 0.25), form_factor = 4 / M_PI * 0.25 / root * atan(0.25 / root), squares = 0;
    glint_image image = solved_view(&pair, facing(v3(0, 0, 0), v3(0, 0, 1), 0.3));
    for (uint32_t i = 0; i < image.width * image.height; i++)
        squares += pow(test_pixel(&image, i % image.width, i / image.width).x / form_factor - 1, 2);
    assert_near(sqrt(squares / (image.width * image.height)), 0, 0.04);
    glint_image_destroy(&image);
    test_scene_destroy(&pair);
}

TEST(mirrors_and_glass_show_the_solution)
{
    test_scene yard =
        test_scene_from_json(SOLVE(200, 64) "'environment': {'type': 'color', 'color': 1}, 'objects': ["
                                            "{'type': 'quad', 'position': [0, 0, 50], 'u': [0, 2, 0], 'v': [2, 0, 0], "
                                            "'material': {'base_color': [0.2, 0.4, 0.8], 'specular': 0}}, "
                                            "{'type': 'quad', 'u': [1, 0, 0], 'v': [0, 1, 0], 'material': "
                                            "{'base_color': 0.5, 'metallic': 1, 'roughness': 0}}, "
                                            "{'type': 'box', 'position': [9, 0, 0], 'material': {'transmission': 1, "
                                            "'roughness': 0, 'absorption': 1}}]");
    assert_relatively_near(mean_of(solved_view(&yard, facing(v3(0, 0, 0), v3(0, 0, 1), 0.5))), v3(0.1, 0.2, 0.4),
                           0.005);
    assert_matches_paths(&yard, facing(v3(9, 0, 1), v3(0, 0, 1), 0.5), 0.005);
    test_scene_destroy(&yard);
}

TEST(distance_fields_take_light_and_pass_it_on)
{
    test_scene yard = test_scene_from_json(SOLVE(2500, 64) DARK MATERIALS
                                           "'lights': [{'type': 'directional', 'direction': [1, -2, -1]}], 'objects': ["
                                           "{'type': 'quad', 'u': [3, 0, 0], 'v': [0, 0, -3], 'material': 'grey'}, "
                                           "{'type': 'field', 'position': [0, 0.3, 0], 'material': 'grey', 'shape': "
                                           "{'type': 'torus', 'radius': 0.7, 'tube_radius': 0.3}}]");
    assert_matches_paths(&yard, facing(v3(0, 1, 0), v3(0, 1, 0), 2), 0.03);
    assert_matches_paths(&yard, facing(v3(0, 0.3, 1.1), v3(0, 0, 1), 0.5), 0.03);
    test_scene_destroy(&yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_box_shows_its_emission_over_one_less_its_albedo),
        cmocka_unit_test(unit_squares_have_their_form_factors),
        cmocka_unit_test(each_wall_of_the_cornell_box_matches_the_reference),
        cmocka_unit_test(every_kind_of_light_reaches_spheres_and_a_vast_ground_through_a_veil),
        cmocka_unit_test(a_solution_outlasts_moves_and_cancellations),
        cmocka_unit_test(a_moved_object_is_solved_again),
        cmocka_unit_test(a_room_that_absorbs_nothing_is_called_unstable),
        cmocka_unit_test(an_empty_scene_shows_its_environment),
        cmocka_unit_test(a_nearly_white_box_is_not_called_stable_too_soon),
        cmocka_unit_test(light_from_a_small_bright_area_has_no_blotches),
        cmocka_unit_test(mirrors_and_glass_show_the_solution),
        cmocka_unit_test(distance_fields_take_light_and_pass_it_on),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + test_close_devices();
}
