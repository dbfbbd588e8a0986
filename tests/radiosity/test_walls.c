/* Neither light nor darkness leaks under a wall. */
#include "radiosity/solving.h"

/* The wall has no thickness. It stands on a row of nodes, or crosses the patches anywhere. */
TEST(no_light_leaks_under_a_wall)
{
    const double places[] = {0, 0.037};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        test_scene rooms = test_scene_from_json(
            SOLVE(200, 64) DARK MATERIALS
            "'objects': [{'type': 'box', 'material': 'grey'}, "
            "{'type': 'quad', 'position': [%g, 0, 0], 'u': [0, 1, 0], 'v': [0, 0, 1], 'material': 'lamp'}]",
            places[i]);
        glint_image floor = solved_view(&rooms, facing(v3(places[i], -0.5, 0), v3(0, 1, 0), 0.8));
        for (uint32_t y = 0; y < floor.height; y++) {
            assert_true(test_pixel(&floor, 7, y).x > 0.3); /* the dark does not creep out either */
            for (uint32_t x = 8; x < floor.width; x++)
                assert_near(test_pixel(&floor, x, y).x, 0, 0);
        }
        glint_image_destroy(&floor);
        test_scene_destroy(&rooms);
    }
}

/* Light that leaked anywhere in a closed room would reach the wall in view. */
static void assert_is_dark(const char *objects, dvec3 eye)
{
    test_scene rooms = test_scene_from_json(
        SOLVE(600, 64) "'environment': {'type': 'color', 'color': 1}, " MATERIALS "'objects': [%s]", objects);
    glint_camera camera = {.eye = eye, .target = v3_add(eye, v3(0.1, -1, 0)), .up = {0, 0, 1}, .fov = 130};
    assert_rgb_near(mean_of(solved_view(&rooms, camera)), v3(0, 0, 0), 0);
    camera.eye.y += 5;
    assert_true(mean_of(solved_view(&rooms, camera)).x > 0.5);
    test_scene_destroy(&rooms);
}

#define HUT "{'type': 'box', 'position': [0.37, 0.4, 0.21], 'rotate': [10, 25, 0], 'material': 'grey'}"

/* Its corners cut off points of the ground from all of their patch's corners. */
TEST(a_hut_that_is_sunk_in_the_ground_is_dark)
{
    assert_is_dark(HUT ", {'type': 'quad', 'u': [3, 0, 0], 'v': [0, 0, -3], 'material': 'grey'}", v3(0.37, 0.6, 0.21));
}

TEST(curved_shapes_carry_no_light_through_a_wall)
{
    assert_is_dark(
        HUT
        ", {'type': 'sphere', 'position': [0.8, 0.2, 0], 'radius': 0.4, 'material': 'grey'}, "
        "{'type': 'field', 'position': [0, 0.1, 0.5], 'material': 'grey', 'shape': {'type': 'capsule', 'radius': 0.2}}",
        v3(0.37, 0.7, 0.21));
}

TEST(a_field_lets_no_light_through_its_own_thin_walls)
{
    assert_is_dark(
        "{'type': 'field', 'material': 'grey', 'rotate': [10, 25, 0], 'shape': {'type': 'difference', 'shapes': ["
        "{'type': 'box', 'size': 2}, {'type': 'box', 'size': 1.96}]}}",
        v3(0, 0.5, 0));
}

/* The ground's sites start their rays above the grille, which is between them and what shows through its holes. The
   fence makes their patches guarded. */
TEST(a_masked_layer_just_over_a_surface_is_no_wall)
{
    test_scene yard = test_scene_from_json(
        SOLVE(2, 16) DARK MATERIALS
        "'lights': [{'type': 'directional', 'direction': [0, -1, 0], 'intensity': 3.14159}], 'objects': ["
        "{'type': 'quad', 'u': [1, 0, 0], 'v': [0, 0, -1], 'material': 'white'}, "
        "{'type': 'quad', 'u': [0, 0, 1], 'v': [0, 0.1, 0], 'material': {'base_color': 0, 'specular': 0}}, "
        "{'type': 'quad', 'position': [0, 1e-4, 0], 'u': [1, 0, 0], 'v': [0, 0, -1], 'material': {'base_color': 1, "
        "'specular': 0, "
        "'alpha_cutoff': 0.5, 'textures': {'alpha': {'checker': [0, 1], 'scale': 40}}}}]");
    assert_relatively_near(mean_of(solved_view(&yard, facing(v3(0.25, 0, 0), v3(0, 1, 0), 0.4))), v3(1, 1, 1), 0.005);
    test_scene_destroy(&yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_light_leaks_under_a_wall),
        cmocka_unit_test(a_hut_that_is_sunk_in_the_ground_is_dark),
        cmocka_unit_test(curved_shapes_carry_no_light_through_a_wall),
        cmocka_unit_test(a_field_lets_no_light_through_its_own_thin_walls),
        cmocka_unit_test(a_masked_layer_just_over_a_surface_is_no_wall),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + test_close_devices();
}
