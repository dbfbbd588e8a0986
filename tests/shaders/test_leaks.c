/* Rays aimed at a closed mesh's edges and vertices never get through. An argument sets their number. */
#include "shapes.h"

#include <stdlib.h>

enum { CELLS = 12, TRIANGLES = 6 * CELLS * CELLS * 2, BATCH = 1 << 16, TESTS = 4 };

static size_t ray_count = 400000;

/* A point of a cube's face, or of the bumpy ball that the cube is pushed out to. */
static dvec3 lattice_point(int face, int row, int column, bool is_round)
{
    double p[3];
    p[face % 3] = face < 3 ? 1 : -1;
    p[(face + 1) % 3] = (2.0 * row - CELLS) / CELLS, p[(face + 2) % 3] = (2.0 * column - CELLS) / CELLS;
    dvec3 point = v3(p[0], p[1], p[2]);
    return is_round ? v3_scale(v3_normalize(point), 1 + 0.03 * sin(9 * p[0] + 7 * p[1] + 8 * p[2])) : point;
}

static uint32_t add_closed_mesh(glint_scene *scene, bool is_round)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static dvec3 corners[3 * TRIANGLES];
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        int cell = i / 6;
        corners[i] = lattice_point(cell / CELLS / CELLS, cell / CELLS % CELLS + steps[i % 6][0],
                                   cell % CELLS + steps[i % 6][1], is_round);
    }
    return add_triangles(scene, corners, TRIANGLES);
}

/* Along a line through the mesh's middle part, which so meets the surface squarely: from inside, or from outside. */
static ray_query ray_at_seam(const shape *triangle, dvec3 center, ref_random *random, double *distance)
{
    uint64_t bits = random_bits(random), k = (bits >> 8) % 3;
    dvec3 target = rgb_mix(triangle->corners[k], triangle->corners[(k + 1) % 3], bits & 1 ? random_unit(random) : 0);
    dvec3 inner = v3_add_scaled(center, random_direction(random), 0.1), span = v3_sub(target, inner);
    if ((bits & 6) == 0) {
        dvec3 along_axis = each_of(v3_scale(span, 0.5001 / largest_coordinate(span)), round);
        dvec3 normal = shape_normal(triangle, target);
        if (fabs(v3_dot(along_axis, normal)) > 0.999 && largest_coordinate(normal) > 0.999999)
            span = v3_scale(along_axis, 0.1);
    }
    double length = bits & 8 ? random_size(random, 1e-3, 1) : -random_size(random, 1e-3, 100);
    ray_query ray = ray_towards(v3_add_scaled(target, span, -length), target);
    *distance = v3_length(v3_sub(target, unpacked(ray.origin)));
    return ray;
}

/* Aims at the first instance. A second, tiny and far off, makes the mesh a shared one. */
static void check_closed_mesh(bool is_round, affine to_world, bool is_shared)
{
    glint_scene *scene = new_scene();
    uint32_t mesh = add_closed_mesh(scene, is_round);
    add_instance(scene, mesh, to_world);
    if (is_shared) add_instance(scene, mesh, moved_and_scaled(v3_add(to_world.origin, v3(0, 1e3, 0)), grey(1e-3)));
    probe p = open_rays(scene);
    shape_list shapes = list_shapes(scene);
    static ray_query rays[BATCH];
    static double distances[BATCH];
    ref_random random = {6};
    for (size_t left = ray_count / TESTS; left > 0;) {
        size_t count = left < BATCH ? left : BATCH;
        for (size_t i = 0; i < count; i++) {
            rays[i] = ray_at_seam(&shapes.items[i % TRIANGLES], v3_sub(to_world.origin, scene->origin), &random,
                                  &distances[i]);
            rays[i].far = (float)(distances[i] + 0.05);
        }
        ray_answer *answers = probe_run(&p, rays, count);
        for (size_t i = 0; i < count; i++)
            if (answers[i].object == NONE || answers[i].shadow != ANSWER_BLOCKED)
                test_stop("a ray leaks at triangle %zu, from %g away", i % TRIANGLES, distances[i]);
        free(answers);
        left -= count;
    }
    free(shapes.items);
    probe_close(&p);
}

TEST(a_ball_is_watertight)
{
    check_closed_mesh(true, AFFINE_IDENTITY, false);
}

TEST(a_cube_of_flat_boxes_is_watertight)
{
    check_closed_mesh(false, AFFINE_IDENTITY, false);
}

TEST(a_turned_cube_is_watertight)
{
    check_closed_mesh(false, random_placement(&(ref_random){7}, v3(1e4, 0, 0), 2), false);
}

TEST(a_stretched_instance_is_watertight)
{
    check_closed_mesh(true, random_placement(&(ref_random){8}, v3(30, -20, 10), 2), true);
}

int main(int argc, char **argv)
{
    if (argc > 1) ray_count = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[TESTS] = {
        cmocka_unit_test(a_ball_is_watertight),
        cmocka_unit_test(a_cube_of_flat_boxes_is_watertight),
        cmocka_unit_test(a_turned_cube_is_watertight),
        cmocka_unit_test(a_stretched_instance_is_watertight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
