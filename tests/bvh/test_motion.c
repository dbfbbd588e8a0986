/* Trees of scenes whose instances move. */
#include "bvh/inspect.h"
#include "bvh/scenes.h"
#include "support/test.h"

#include <stdlib.h>

static void move(glint_scene *scene, uint32_t instance, uint64_t *seed)
{
    double matrix[16];
    affine to_world = random_transform(seed, 3);
    affine_to_columns(&to_world, matrix);
    assert_ok(glint_scene_move_instance(scene, instance, matrix, &test_report));
}

TEST(rigid_motion_rewrites_only_the_top)
{
    enum { MOVERS = 9 };
    uint64_t seed = 7;
    glint_scene *scene = new_scene();
    add_placed_mesh(scene, random_soup(&seed, 200, 1, 0.3), AFFINE_IDENTITY);
    for (int i = 0; i < MOVERS; i++)
        place_again(scene, random_transform(&seed, 3));
    add_placed_mesh(scene, random_soup(&seed, 2000, 4, 0.3), AFFINE_IDENTITY);
    assert_ok(scene_finish(scene, &test_report));
    for (uint32_t i = 0; i < MOVERS; i++)
        move(scene, i, &seed);
    bvh tree;
    assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
    size_t still_bytes = (tree.first_moving - BVH_MOVING_HEAD) * sizeof *tree.records;
    void *still = array_duplicate(tree.records + BVH_MOVING_HEAD, still_bytes, &(bool){true});
    for (uint32_t step = 0; step < 3; step++) {
        move(scene, step, &seed);
        assert_ok(bvh_update(&tree, &test_report));
        assert_in_range(tree.count - tree.first_moving, MOVERS + 1, 2 * MOVERS);
        assert_memory_equal(tree.records + BVH_MOVING_HEAD, still, still_bytes);
        check_rays(scene, &tree, 500, 1);
    }
    free(still);
    bvh_destroy(&tree);
    glint_scene_destroy(scene);
}

TEST(a_skin_is_followed)
{
    glint_scene *scene;
    assert_ok(glint_scene_load(test_data_path("gltf/Fox/Fox.glb"), &(glint_options){.animation = "Run"}, &test_report,
                               &scene, NULL));
    bvh tree;
    assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
    for (int step = 1; step <= 3; step++) {
        assert_ok(glint_scene_pose(scene, 0.3 * step, &test_report));
        assert_ok(bvh_update(&tree, &test_report));
        check_rays(scene, &tree, 500, 20);
    }
    bvh_destroy(&tree);
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rigid_motion_rewrites_only_the_top),
        cmocka_unit_test(a_skin_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
