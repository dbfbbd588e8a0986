/* The order of media, the media at a point, and panes. */
#include "parts.h"

#define NONE SCENE_NONE
#define assert_media_at(scene, point, ...)                                     \
    do {                                                                       \
        uint32_t found[SCENE_MAX_NESTED_MEDIA];                                \
        scene_media_at(scene, point, found);                                   \
        assert_memory_equal(found, ((uint32_t[]){__VA_ARGS__}), sizeof found); \
    } while (0)

TEST(smaller_volumes_come_first)
{
    glint_scene *scene = new_scene();
    uint32_t water = add_material(scene, clear_glass()), unused = add_material(scene, clear_glass());
    uint32_t ice = add_material(scene, clear_glass()), bubble = add_material(scene, clear_glass());
    add_box(scene, water, v3(0, 0, 0), v3(4, 4, 4));
    add_box(scene, ice, v3(0, 0, 0), v3(-2, 2, 2));
    add_box(scene, 0, v3(0, 0, 0), v3(9, 9, 9));
    assert_ok(scene_add_sphere(scene, (scene_sphere){.material = bubble, .radius = 0.5}, &test_report));
    assert_ok(scene_finish(scene, &test_report));
    assert_int_equal(scene->media.count, 3);
    assert_memory_equal(scene->media.items, ((uint32_t[]){bubble, ice, water}), sizeof(uint32_t[3]));
    assert_int_equal(scene->materials.items[water].medium, 2);
    assert_int_equal(scene->materials.items[unused].medium, NONE);

    /* Straight up from these lie the faces' diagonals. */
    assert_media_at(scene, v3(0, 0, 0), 0, 1, 2, NONE);
    assert_media_at(scene, v3(0, -0.75, 0), 1, 2, NONE, NONE);
    assert_media_at(scene, v3(0.5, -1.5, 0.5), 2, NONE, NONE, NONE);
    assert_media_at(scene, v3(0, -3, 0), NONE, NONE, NONE, NONE);
    /* And from these, edges and corners. */
    assert_media_at(scene, v3(1, -1.5, 0), 2, NONE, NONE, NONE);
    assert_media_at(scene, v3(-1, -1.5, -1), 2, NONE, NONE, NONE);
    assert_media_at(scene, v3(2, -3, 2), NONE, NONE, NONE, NONE);
    glint_scene_destroy(scene);
}

TEST(an_open_water_surface_holds_what_is_under_it)
{
    glint_scene *scene = new_scene();
    uint32_t water = add_material(scene, clear_glass()), ice = add_material(scene, clear_glass());
    add_instance(scene, add_mesh(scene, square_mesh(water)), (affine){.axis = {{9, 0, 0}, {0, 0, -9}, {0, 1e-3, 0}}});
    add_box(scene, ice, v3(5, 0, 0), v3(1, 1, 1));
    assert_ok(scene_finish(scene, &test_report));
    assert_int_equal(scene->media.items[0], ice);
    assert_media_at(scene, v3(0, -2, 0), 1, NONE, NONE, NONE);
    assert_media_at(scene, v3(0, 2, 0), NONE, NONE, NONE, NONE);
    glint_scene_destroy(scene);
}

TEST(the_largest_of_five_nested_media_is_dropped)
{
    glint_scene *scene = new_scene();
    for (int size = 5; size > 0; size--)
        add_box(scene, add_material(scene, clear_glass()), v3(0, 0, 0), v3(size, size, size));
    assert_ok(scene_finish(scene, &test_report));
    assert_media_at(scene, v3(0.1, 0.2, 0.3), 0, 1, 2, 3);
    glint_scene_destroy(scene);
}

TEST(each_instance_of_a_cube_is_judged_by_its_own_shape)
{
    const struct {
        dvec3 size;
        double thickness;
    } cases[] = {{{2, 1, 0.01}, 0.01}, {{6, 3, 0.03}, 0.03},      {{1, 1, 1}, 0}, {{-0.1, 1, 1}, 0.1}, {{1, 0.2, 1}, 0},
                 {{9, 0.1, 0.1}, 0},   {{1e-3, 1e-5, 1e-3}, 1e-5}};
    glint_scene *scene = new_scene();
    uint32_t cube = add_mesh(scene, boxes_mesh(add_material(scene, clear_glass()), &AFFINE_IDENTITY, 1));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        add_instance(scene, cube, affine_from_parts(v3(1e3, 0, 0), (double[]){1, 2, (double)i, 4}, cases[i].size));
    assert_ok(scene_finish(scene, &test_report));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(scene->instances.items[i].pane_thickness, cases[i].thickness, 1e-6 * cases[i].thickness);
    glint_scene_destroy(scene);
}

TEST(one_mesh_may_hold_windows_that_face_different_ways)
{
    glint_scene *scene = new_scene();
    uint32_t glass = add_material(scene, clear_glass());
    const affine pieces[] = {moved_and_scaled(v3(0, 0, 3), v3(1, 2, 0.02)),
                             moved_and_scaled(v3(3, 0, 0), v3(0.02, 2, 1)),
                             moved_and_scaled(v3(0, 0, 0), v3(0.1, 0.1, 0.1))};
    for (uint32_t count = 2; count <= 3; count++)
        add_instance(scene, add_mesh(scene, boxes_mesh(glass, pieces, count)), AFFINE_IDENTITY);
    assert_ok(scene_finish(scene, &test_report));
    assert_near(scene->instances.items[0].pane_thickness, 0.02, 1e-6);
    assert_near(scene->instances.items[1].pane_thickness, 0, 0);
    glint_scene_destroy(scene);
}

TEST(frosted_thin_or_open_glass_is_no_pane)
{
    glint_scene *scene = new_scene();
    scene_material frosted = clear_glass(), thin = clear_glass();
    frosted.roughness = 0.1f;
    thin.solid = false;
    add_box(scene, add_material(scene, frosted), v3(0, 0, 0), v3(1, 1, 0.01));
    add_box(scene, add_material(scene, thin), v3(0, 0, 0), v3(1, 1, 0.01));
    add_instance(scene, add_mesh(scene, square_mesh(add_material(scene, clear_glass()))), AFFINE_IDENTITY);
    assert_ok(scene_finish(scene, &test_report));
    for (size_t i = 0; i < 3; i++)
        assert_near(scene->instances.items[i].pane_thickness, 0, 0);
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smaller_volumes_come_first),
        cmocka_unit_test(an_open_water_surface_holds_what_is_under_it),
        cmocka_unit_test(the_largest_of_five_nested_media_is_dropped),
        cmocka_unit_test(each_instance_of_a_cube_is_judged_by_its_own_shape),
        cmocka_unit_test(one_mesh_may_hold_windows_that_face_different_ways),
        cmocka_unit_test(frosted_thin_or_open_glass_is_no_pane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
