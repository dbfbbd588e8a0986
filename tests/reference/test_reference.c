/* The reference renderer's own promises. tests/optics checks its pictures. */
#include "glint/validate.h"
#include "reference/reference.h"
#include "reference/trace.h"
#include "support/test.h"

#include <omp.h>
#include <stdlib.h>

enum { SIDE = 12 };

static void render_in_parts(const reference *renderer, const glint_settings *settings, int threads, uint32_t part,
                            double *sums)
{
    omp_set_num_threads(threads);
    reference_film film = {.sums = sums};
    for (uint32_t first = 0; first < 6; first += part)
        reference_render(renderer, settings, first, part, &film);
    assert_true(film.rays >= 6 * SIDE * SIDE);
    assert_int_equal(film.rejected, 0);
}

TEST(the_bits_do_not_depend_on_threads_or_on_how_samples_are_split)
{
    for (uint32_t index = 0; index < 2 * glint_suite_count(); index++) {
        glint_options options = {
            .width = SIDE, .height = SIDE, .integrator = index % 2 ? GLINT_INTEGRATOR_PATH : GLINT_INTEGRATOR_WHITTED};
        glint_scene *scene;
        glint_settings settings;
        reference *renderer;
        assert_ok(glint_suite_load(index / 2, &options, &test_report, &scene, &settings));
        assert_ok(reference_create(scene, &test_report, &renderer));
        double whole[3 * SIDE * SIDE] = {0}, split[3 * SIDE * SIDE] = {0}, reseeded[3 * SIDE * SIDE] = {0};
        render_in_parts(renderer, &settings, 1, 6, whole);
        render_in_parts(renderer, &settings, 3, 2, split);
        settings.seed++;
        render_in_parts(renderer, &settings, 1, 6, reseeded);
        assert_memory_equal(whole, split, sizeof whole);
        assert_memory_not_equal(whole, reseeded, sizeof whole);
        reference_destroy(renderer);
        glint_scene_destroy(scene);
    }
}

static dvec3 random_point(ref_random *random, double size)
{
    double radius = size * random_unit(random);
    return v3_scale(random_on_cap(random, 2), radius);
}

/* Enough for the build to use tasks; one triangle in eight is a copy of the first. Placed twice, once mirrored. */
static glint_scene *triangle_soup(ref_random *random)
{
    enum { TRIANGLES = 10000 };
    scene_mesh mesh = {.vertex_count = 3 * TRIANGLES,
                       .triangle_count = TRIANGLES,
                       .indices = malloc(sizeof(uint32_t[TRIANGLES][3])),
                       .positions = malloc(sizeof(float[TRIANGLES][9]))};
    if (!mesh.indices || !mesh.positions) test_stop("out of memory");
    dvec3 center = {0};
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        if (i % 3 == 0) center = random_point(random, 1);
        v3_store(v3_add(center, random_point(random, 0.1)), mesh.positions + 3 * i);
        mesh.indices[i] = i / 3 % 8 ? i : i % 3;
    }
    glint_scene *scene;
    assert_ok(scene_create(&test_report, &scene));
    assert_ok(scene_add_material(scene, scene_default_material(), &test_report));
    assert_ok(scene_add_mesh(scene, mesh, &test_report));
    assert_ok(scene_add_instance(scene, (scene_instance){.to_world = AFFINE_IDENTITY}, &test_report));
    affine mirrored_copy = affine_from_parts(v3(0.5, 0, 0), (double[]){1, 2, 3, 4}, v3(-2, 1, 0.3));
    assert_ok(scene_add_instance(scene, (scene_instance){.to_world = mirrored_copy}, &test_report));
    assert_ok(scene_finish(scene, &test_report));
    return scene;
}

static double nearest_by_brute_force(const glint_scene *scene, const ref_ray *ray)
{
    double nearest = INFINITY;
    const scene_mesh *mesh = scene->meshes.items;
    for (size_t i = 0; i < scene->instances.count; i++) {
        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
            dvec3 p[3];
            for (int c = 0; c < 3; c++)
                p[c] = v3_sub(affine_point(&scene->instances.items[i].to_world, ref_corner(mesh, triangle, c)),
                              ray->origin);
            dvec3 sides = v3(v3_dot(ray->direction, v3_cross(p[1], p[2])), v3_dot(ray->direction, v3_cross(p[2], p[0])),
                             v3_dot(ray->direction, v3_cross(p[0], p[1])));
            double distance = v3_dot(p[0], v3_cross(p[1], p[2])) / (sides.x + sides.y + sides.z);
            if (sides.x * sides.y > 0 && sides.y * sides.z > 0 && distance > 0) nearest = fmin(nearest, distance);
        }
    }
    return nearest;
}

TEST(the_trees_find_what_brute_force_finds)
{
    omp_set_num_threads(3);
    ref_random random = {7};
    glint_scene *scene = triangle_soup(&random);
    ref_tracer tracer = {0};
    assert_true(ref_tracer_build(&tracer, scene));
    int hits = 0;
    for (int i = 0; i < 500; i++) {
        ref_ray ray = {.origin = random_point(&random, 1.5), .end = INFINITY};
        ray.direction = i % 4 ? random_on_cap(&random, 2) : v3(0, -1, 0);
        double expected = nearest_by_brute_force(scene, &ray);
        ref_hit hit;
        assert_int_equal(ref_trace(&tracer, &ray, &hit), expected < INFINITY);
        if (expected == INFINITY) continue;
        assert_near(hit.distance, expected, 1e-9);
        assert_near(v3_length(v3_sub(ref_hit_position(scene, &hit), ray.origin)), expected, 1e-9);
        hits++;
    }
    assert_in_range(hits, 100, 450);
    ref_tracer_destroy(&tracer);
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_do_not_depend_on_threads_or_on_how_samples_are_split),
        cmocka_unit_test(the_trees_find_what_brute_force_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
