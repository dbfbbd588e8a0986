#include "inspect.h"
#include "scenes.h"
#include "support/test.h"

#include <omp.h>
#include <stdlib.h>

typedef struct outcome {
    tree_census census;
    uint32_t records, leaves;
    bool has_instances;
    double visits; /* records a ray */
} outcome;

/* Finishes the scene, checks its tree in every way, and destroys both. */
static outcome check_scene(glint_scene *scene, bvh_desc desc, int rays, double reach)
{
    bvh tree;
    assert_ok(scene_finish(scene, &test_report));
    assert_ok(bvh_build(scene, desc, &test_report, &tree));
    outcome result = {check_structure(scene, &tree), tree.count, .has_instances = tree.has_instances};
    result.leaves = tree.count - result.census.kinds[KIND_NODE];
    if (rays) result.visits = check_rays(scene, &tree, rays, reach);
    bvh_destroy(&tree);
    glint_scene_destroy(scene);
    return result;
}

static outcome check_mesh(scene_mesh mesh, int rays, double reach)
{
    glint_scene *scene = new_scene();
    add_placed_mesh(scene, mesh, AFFINE_IDENTITY);
    return check_scene(scene, (bvh_desc){0}, rays, reach);
}

TEST(an_empty_scene_has_a_root_over_a_pair_of_no_area)
{
    glint_scene *scene = new_scene();
    bvh tree;
    assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
    tree_slot slots[4];
    assert_int_equal(tree.count, 2);
    assert_int_equal(read_slots(&tree.records[0].node, slots), 1);
    assert_int_equal(slots[0].reference, 1 << 2 | KIND_PAIR);
    assert_memory_equal(&tree.records[1], &(tree_pair){0}, sizeof(tree_pair));
    assert_false(tree.flags || tree.has_instances);
    bvh_destroy(&tree);
    glint_scene_destroy(scene);
}

TEST(soups_of_every_small_size)
{
    uint64_t seed = 1;
    for (uint32_t count = 1; count <= 40; count++)
        assert_int_equal(check_mesh(random_soup(&seed, count, 1, 1), 100, 2).census.triangles, count);
}

TEST(soups_at_every_scale)
{
    uint64_t seed = 2;
    for (int exponent = -30; exponent <= 10; exponent += 10) {
        double scale = pow(10, exponent);
        assert_int_equal(check_mesh(random_soup(&seed, 2000, scale, scale / 8), 300, scale).census.triangles, 2000);
    }
}

TEST(triangles_of_no_area_are_dropped)
{
    uint64_t seed = 3;
    scene_mesh mesh = random_soup(&seed, 5, 1, 1);
    set_triangle(&mesh, 0, v3(1, 2, 3), v3(1, 2, 3), v3(1, 2, 3));
    set_triangle(&mesh, 2, v3(0, 0, 0), v3(1, 2, 3), v3(2, 4, 6));
    mesh.indices[13] = mesh.indices[12];
    assert_int_equal(check_mesh(mesh, 0, 0).census.triangles, 2);
}

TEST(a_grid_pairs_up_whole)
{
    uint64_t seed = 4;
    outcome result = check_mesh(terrain(&seed, 100, 0.001), 300, 0.5);
    assert_int_equal(result.census.triangles, 20000);
    assert_in_range(result.leaves, 10000, 10100);
    assert_in_range(result.records * (sizeof(bvh_record) + sizeof(tree_detail)), 0, 62 * 20000);
}

static scene_mesh unindexed_square(void)
{
    scene_mesh mesh = blank_soup(2);
    set_triangle(&mesh, 0, v3(0, 0, 0), v3(1, 0, 0), v3(1, 1, 0));
    set_triangle(&mesh, 1, v3(0, 1, 0), v3(-0.0, 0, 0), v3(1, 1, 0));
    return mesh;
}

TEST(only_equal_vertices_and_like_windings_pair)
{
    assert_int_equal(check_mesh(unindexed_square(), 50, 1).leaves, 1);

    scene_mesh seam = unindexed_square();
    seam.uvs[1] = calloc(6, 2 * sizeof(float));
    if (seam.uvs[1]) seam.uvs[1][0] = 0.5f;
    assert_int_equal(check_mesh(seam, 50, 1).leaves, 2);

    scene_mesh turned = unindexed_square();
    turned.indices[4] = 5, turned.indices[5] = 4;
    assert_int_equal(check_mesh(turned, 50, 1).leaves, 2);
}

/* Under a mirror the winding turns over, so the same floor faces up either way. */
TEST(the_box_of_a_floor_ends_just_above_it)
{
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        uint64_t seed = 11;
        glint_scene *scene = new_scene();
        add_placed_mesh(scene, terrain(&seed, 1, 0), (affine){{{mirror, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0.3, 0}});
        assert_ok(scene_add_sphere(scene, (scene_sphere){.center = {0, 0.5, 0}, .radius = 0.5}, &test_report));
        bvh tree;
        assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
        tree_slot slots[4];
        assert_int_equal(read_slots(&tree.records[0].node, slots), 2);
        tree_slot floor = slots[slots[1].reference % 4 == KIND_PAIR];
        assert_true(floor.upper.y - 0.3 >= 1.5 * 0x1p-18 && floor.upper.y - 0.3 < 1.5 * 0x1p-17);
        bvh_destroy(&tree);
        glint_scene_destroy(scene);
    }
}

TEST(identical_triangles_give_a_balanced_tree)
{
    scene_mesh mesh = blank_soup(16384);
    for (uint32_t t = 0; t < mesh.triangle_count; t++)
        set_triangle(&mesh, t, v3(0, 0, 0), v3(1, 0, 0), v3(0, 1, 1));
    outcome result = check_mesh(mesh, 20, 1);
    assert_int_equal(result.census.triangles, 16384);
    assert_in_range(result.census.stack_size, 0, 40);
}

TEST(many_triangles_on_one_edge)
{
    uint64_t seed = 5;
    scene_mesh mesh = blank_soup(3000);
    for (uint32_t t = 0; t < mesh.triangle_count; t++)
        set_triangle(&mesh, t, v3(t % 2, 0, 0), v3(1 - t % 2, 0, 0), random_point(&seed, 1));
    assert_int_equal(check_mesh(mesh, 100, 1).census.triangles, 3000);
}

/* Each shell dwarfs the last, so the cheapest tree is a chain, in the mesh and over its instances alike. */
TEST(nested_shells_fit_the_stack)
{
    for (int instances = 1; instances <= 121; instances += 120) {
        scene_mesh mesh = blank_soup(400);
        for (uint32_t t = 0; t < mesh.triangle_count; t++) {
            double size = pow(0.9, t);
            set_triangle(&mesh, t, v3(size, 0, 0), v3(0, size, 0), v3(0, 0, size));
        }
        glint_scene *scene = new_scene();
        add_placed_mesh(scene, mesh, AFFINE_IDENTITY);
        for (int i = 1; i < instances; i++)
            place_again(scene,
                        affine_from_parts(v3(0, 0, 0), (double[]){0, 0, 0, 1}, v3_scale(v3(1, 1, 1), pow(1.25, i))));
        bvh tree;
        assert_ok(bvh_build(scene, (bvh_desc){.share_instances = true}, &test_report, &tree));
        tree_census census = check_structure(scene, &tree);
        assert_int_equal(census.triangles, 400);
        assert_in_range(census.stack_size, TREE_STACK_SIZE * 2 / 3, TREE_STACK_SIZE);
        bvh_destroy(&tree);
        glint_scene_destroy(scene);
    }
}

TEST(long_thin_triangles_are_split)
{
    uint64_t seed = 6;
    outcome result = check_mesh(sticks(&seed, 2000), 1000, 1);
    assert_int_equal(result.census.triangles, 2000);
    assert_in_range(result.visits, 0, 80); /* 340 with whole triangles */
}

TEST(a_huge_ground_adds_little_to_a_ray)
{
    double visits[2];
    for (int has_ground = 0; has_ground < 2; has_ground++) {
        uint64_t seed = 7;
        glint_scene *scene = new_scene();
        add_placed_mesh(scene, terrain(&seed, 60, 0.02), AFFINE_IDENTITY);
        if (has_ground)
            add_placed_mesh(scene, terrain(&seed, 1, 0),
                            (affine){{{2e5, 0, 0}, {0, 1, 0}, {0, 0, 2e5}}, {-1e5, -1, -1e5}});
        visits[has_ground] = check_scene(scene, (bvh_desc){0}, 2000, 0.5).visits;
    }
    assert_true(visits[1] < visits[0] + 2);
}

/* 60 instances of 128 triangles, 9000 other triangles and 50 spheres, far from the world's origin. */
static glint_scene *crowd(void)
{
    uint64_t seed = 8;
    affine far = AFFINE_IDENTITY;
    far.origin = v3(4e6, -3e5, 7e6);
    glint_scene *scene = new_scene();
    add_placed_mesh(scene, random_soup(&seed, 9000, 4, 0.3), far);
    assert_ok(scene_add_mesh(scene, terrain(&seed, 8, 0.2), &test_report));
    for (int i = 0; i < 60; i++) {
        affine pose = random_transform(&seed, 4);
        place_again(scene, affine_compose(&far, &pose));
    }
    for (int i = 0; i < 50; i++) {
        scene_sphere sphere = {.center = v3_add(far.origin, random_point(&seed, 4)), .radius = 0.01 * (i + 1)};
        assert_ok(scene_add_sphere(scene, sphere, &test_report));
    }
    return scene;
}

TEST(instances_are_copied_or_shared)
{
    outcome copied = check_scene(crowd(), (bvh_desc){0}, 1000, 2);
    assert_false(copied.has_instances);
    assert_int_equal(copied.census.triangles, 9000 + 60 * 128);
    assert_int_equal(copied.census.kinds[KIND_OBJECT], 50);

    outcome shared = check_scene(crowd(), (bvh_desc){.share_instances = true}, 1000, 2);
    assert_true(shared.has_instances);
    assert_int_equal(shared.census.triangles, 9000 + 128);
    assert_int_equal(shared.census.kinds[KIND_OBJECT], 50 + 60);
}

TEST(a_mesh_too_costly_to_copy_is_shared)
{
    uint64_t seed = 9;
    glint_scene *scene = new_scene();
    add_placed_mesh(scene, terrain(&seed, 4, 0.2), AFFINE_IDENTITY);
    for (int i = 1; i < 100000; i++)
        place_again(scene, random_transform(&seed, 100));
    add_placed_mesh(scene, terrain(&seed, 2, 0.2), AFFINE_IDENTITY);
    place_again(scene, random_transform(&seed, 100));
    outcome result = check_scene(scene, (bvh_desc){0}, 0, 0);
    assert_int_equal(result.census.kinds[KIND_OBJECT], 100000);
    assert_int_equal(result.census.triangles, 32 + 2 * 8);
}

TEST(any_number_of_threads_gives_the_same_bytes)
{
    uint64_t seed = 10;
    glint_scene *scene = crowd();
    add_placed_mesh(scene, terrain(&seed, 140, 0.02), scene->instances.items[1].to_world);
    assert_ok(scene_finish(scene, &test_report));
    bvh trees[3];
    int usual = omp_get_max_threads();
    for (int i = 0; i < 3; i++) {
        omp_set_num_threads(1 + i * i);
        assert_ok(bvh_build(scene, (bvh_desc){.share_instances = true}, &test_report, &trees[i]));
        assert_int_equal(trees[i].count, trees[0].count);
        assert_true(!memcmp((char *)trees[i].records, (char *)trees[0].records, trees[0].count * sizeof(bvh_record)));
        assert_true(!memcmp(trees[i].details, trees[0].details, trees[0].count * sizeof(tree_detail)));
    }
    omp_set_num_threads(usual);
    for (int i = 0; i < 3; i++)
        bvh_destroy(&trees[i]);
    glint_scene_destroy(scene);
}

TEST(real_models)
{
    assert_int_equal(check_scene(load_scene("bench/bunny.obj"), (bvh_desc){0}, 500, 0.1).census.triangles, 69451);
    assert_true(check_scene(load_scene("bench/sponza.glb"), (bvh_desc){.all_opaque = true}, 500, 3).visits < 30);
    assert_in_range(check_scene(load_scene("bench/sponza.glb"), (bvh_desc){0}, 0, 0).census.triangles, 250000, 262205);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_scene_has_a_root_over_a_pair_of_no_area),
        cmocka_unit_test(soups_of_every_small_size),
        cmocka_unit_test(soups_at_every_scale),
        cmocka_unit_test(triangles_of_no_area_are_dropped),
        cmocka_unit_test(a_grid_pairs_up_whole),
        cmocka_unit_test(only_equal_vertices_and_like_windings_pair),
        cmocka_unit_test(the_box_of_a_floor_ends_just_above_it),
        cmocka_unit_test(identical_triangles_give_a_balanced_tree),
        cmocka_unit_test(many_triangles_on_one_edge),
        cmocka_unit_test(nested_shells_fit_the_stack),
        cmocka_unit_test(long_thin_triangles_are_split),
        cmocka_unit_test(a_huge_ground_adds_little_to_a_ray),
        cmocka_unit_test(instances_are_copied_or_shared),
        cmocka_unit_test(a_mesh_too_costly_to_copy_is_shared),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
        cmocka_unit_test(real_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
