/* A ray that starts from a hit never meets the surface that it leaves, yet starts close to it. */
#include "shapes.h"

#include <stdlib.h>

enum { OBJECTS = 64, RAYS = 1 << 16 };

typedef struct spawn_case {
    double size, thinness; /* of the triangles or the spheres */
    double spacing;        /* the objects lie about this far from the origin */
    double near, far;      /* the range of the first rays' lengths */
    double largest_gap;    /* between the surface and the new ray's start */
    bool are_spheres, are_instances, are_level;
} spawn_case;

/* Each object is one triangle or one sphere. */
static glint_scene *scene_for(spawn_case c, ref_random *random)
{
    glint_scene *scene = new_scene();
    uint32_t mesh = 0;
    for (int i = 0; i < (c.are_level ? 2 : OBJECTS); i++) {
        dvec3 place = v3_scale(random_direction(random), c.spacing);
        if (c.are_spheres) {
            assert_ok(scene_add_sphere(scene, (scene_sphere){.center = place, .radius = c.size}, &test_report));
            continue;
        }
        affine turn = c.are_level ? AFFINE_IDENTITY : random_placement(random, v3(0, 0, 0), 1);
        dvec3 corners[3] = {v3(-1, 0, -c.thinness), v3(1, 0, -c.thinness), v3(random_unit(random), 0, c.thinness)};
        for (int k = 0; k < 3; k++)
            corners[k] = affine_vector(&turn, v3_scale(corners[k], c.size));
        if (!c.are_instances || i % 4 == 0) mesh = add_triangles(scene, corners, 1);
        add_instance(scene, mesh,
                     c.are_instances ? random_placement(random, place, 4) : moved_and_scaled(place, grey(1)));
    }
    return scene;
}

/* To either side, from head-on down to a thousandth of a radian. */
static dvec3 random_way(dvec3 normal, ref_random *random)
{
    ref_frame axes = frame_about(normal, v3(1, 0, 0));
    double rise = random_size(random, 1e-3, 1);
    return from_frame(&axes, random_on_circle(random, sqrt(1 - square(rise)), random_bits(random) & 1 ? rise : -rise));
}

static void aim_rays(spawn_case c, const shape_list *shapes, ref_random *random, ray_query *rays)
{
    for (size_t i = 0; i < RAYS; i++) {
        const shape *s = &shapes->items[i % shapes->count];
        dvec3 target = random_point_on(s, random);
        if (c.are_level) target = v3(target.x / c.size, target.y, target.z / c.size);
        dvec3 normal = shape_normal(s, target), way = i % 3 ? random_direction(random) : random_way(normal, random);
        rays[i] = ray_towards(v3_add_scaled(target, way, random_size(random, c.near, c.far)), target);
        rays[i].onward = pack_vector(random_way(normal, random));
    }
}

/* A ray into a sphere must meet it again, but from within. */
static bool meets_own_surface(const shape *s, const ray_answer *first, const ray_query *ray, const ray_answer *second)
{
    if (second->object != first->object) return false;
    dvec3 direction = unpacked(ray->direction);
    return s->radius == 0 || v3_dot(direction, unpacked(first->front)) > 0 ||
           v3_dot(direction, unpacked(second->front)) < 0;
}

static void check_spawning(spawn_case c)
{
    ref_random random = {9};
    probe p = open_rays(scene_for(c, &random));
    assert_int_equal((p.tracer.packed.features & FEATURE_INSTANCES) != 0, c.are_instances);
    shape_list shapes = list_shapes(p.scene);
    ray_query *rays = allocate(RAYS, sizeof *rays);
    aim_rays(c, &shapes, &random, rays);
    ray_answer *first = probe_run(&p, rays, RAYS);
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = (ray_query){.origin = first[i].exit, .direction = rays[i].onward, .far = FAR};
    ray_answer *second = probe_run(&p, rays, RAYS);

    size_t spawned = 0, self_hits = 0;
    double gap = 0;
    for (size_t i = 0; i < RAYS; i++) {
        if (first[i].object == NONE) continue;
        const shape *s = &shapes.items[first[i].object];
        dvec3 exit = unpacked(first[i].exit);
        spawned++, self_hits += meets_own_surface(s, &first[i], &rays[i], &second[i]);
        gap = fmax(gap, fabs(v3_dot(v3_sub(exit, s->corners[0]), shape_normal(s, exit)) - s->radius));
    }
    print_message("%zu of %zu meet their own surface; the largest gap is %.2g\n", self_hits, spawned, gap);
    assert_in_range(spawned, RAYS / 4, RAYS);
    assert_int_equal(self_hits, 0);
    assert_true(gap <= c.largest_gap);
    free(second);
    free(first);
    free(rays);
    free(shapes.items);
    probe_close(&p);
}

TEST(from_ordinary_and_tiny_triangles)
{
    check_spawning((spawn_case){1, 1, 10, 1e-3, 1e3, .largest_gap = 2e-5});
    check_spawning((spawn_case){1e-5, 1, 1e-4, 1e-8, 1e-2, .largest_gap = 2e-10});
}

TEST(from_slivers)
{
    check_spawning((spawn_case){10, 1e-2, 10, 1e-3, 10, .largest_gap = 1e-3});
    check_spawning((spawn_case){10, 1e-4, 10, 1e-3, 10, .largest_gap = 0.1});
}

TEST(from_huge_floors)
{
    check_spawning((spawn_case){1e6, 1, 1, 1e-3, 10, .largest_gap = 1e-3, .are_level = true});
    check_spawning((spawn_case){1e5, 1, 1e5, 1e-1, 1e3, .largest_gap = 0.3});
}

TEST(far_from_the_origin)
{
    check_spawning((spawn_case){10, 1, 1e5, 1, 1e3, .largest_gap = 0.2});
}

TEST(from_stretched_and_mirrored_instances)
{
    check_spawning((spawn_case){1, 1, 10, 1e-3, 1e3, .largest_gap = 2e-4, .are_instances = true});
    check_spawning((spawn_case){1, 1e-3, 1, 1e-3, 10, .largest_gap = 0.02, .are_instances = true});
    check_spawning((spawn_case){10, 1, 1e5, 1, 1e3, .largest_gap = 0.3, .are_instances = true});
}

TEST(from_spheres)
{
    check_spawning((spawn_case){1, 1, 10, 1e-3, 1e3, .largest_gap = 2e-5, .are_spheres = true});
    check_spawning((spawn_case){1e5, 1, 1e6, 1, 1e3, .largest_gap = 2, .are_spheres = true});
    check_spawning((spawn_case){1, 1, 1e4, 1e-1, 1e3, .largest_gap = 0.02, .are_spheres = true});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_ordinary_and_tiny_triangles),
        cmocka_unit_test(from_slivers),
        cmocka_unit_test(from_huge_floors),
        cmocka_unit_test(far_from_the_origin),
        cmocka_unit_test(from_stretched_and_mirrored_instances),
        cmocka_unit_test(from_spheres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
