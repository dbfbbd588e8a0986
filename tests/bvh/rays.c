#include "inspect.h"

#include "scenes.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct ray {
    dvec3 start, direction;
} ray;

typedef struct trace {
    const bvh *tree;
    double nearest;
    uint64_t visits;
} trace;

static double triangle_distance(ray r, dvec3 a, dvec3 b, dvec3 c)
{
    a = v3_sub(a, r.start), b = v3_sub(b, r.start), c = v3_sub(c, r.start);
    dvec3 sides = v3(v3_dot(r.direction, v3_cross(a, b)), v3_dot(r.direction, v3_cross(b, c)),
                     v3_dot(r.direction, v3_cross(c, a)));
    if ((sides.x < 0 || sides.y < 0 || sides.z < 0) && (sides.x > 0 || sides.y > 0 || sides.z > 0)) return INFINITY;
    dvec3 normal = v3_cross(v3_sub(b, a), v3_sub(c, a));
    double distance = v3_dot(normal, a) / v3_dot(normal, r.direction);
    return distance > 0 ? distance : INFINITY;
}

static double sphere_distance(ray r, dvec3 center, double radius)
{
    double middle = v3_dot(v3_sub(center, r.start), r.direction);
    dvec3 miss = v3_sub(v3_add_scaled(r.start, r.direction, middle), center);
    double half = sqrt(radius * radius - v3_dot(miss, miss));
    return middle - half > 0 ? middle - half : middle + half > 0 ? middle + half : INFINITY;
}

static double entry_distance(ray r, tree_slot slot)
{
    dvec3 inverse = v3(1 / r.direction.x, 1 / r.direction.y, 1 / r.direction.z);
    dvec3 a = v3_mul(v3_sub(slot.lower, r.start), inverse), b = v3_mul(v3_sub(slot.upper, r.start), inverse);
    double entry = fmax(v3_largest(v3_min(a, b)), 0), exit = v3_smallest(v3_max(a, b));
    return entry <= exit ? entry : INFINITY;
}

static void visit(trace *t, ray r, uint32_t reference);

static void visit_children(trace *t, ray r, const tree_node *node)
{
    tree_slot slots[4];
    double entries[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int i = 0, count = read_slots(node, slots); i < count; i++)
        entries[i] = entry_distance(r, slots[i]);
    for (;;) {
        int next = 0;
        for (int i = 1; i < 4; i++)
            if (entries[i] < entries[next]) next = i;
        if (!(entries[next] < t->nearest)) return;
        entries[next] = INFINITY;
        visit(t, r, slots[next].reference);
    }
}

static void visit(trace *t, ray r, uint32_t reference)
{
    const bvh_record *record = &t->tree->records[reference >> 2];
    const tree_detail *detail = &t->tree->details[reference >> 2];
    t->visits++;
    if (reference % 4 == KIND_NODE) {
        visit_children(t, r, &record->node);
    } else if (reference % 4 != KIND_OBJECT) {
        for (int k = 1; k < 3; k++)
            t->nearest =
                fmin(t->nearest, triangle_distance(r, pair_corner(&record->pair, 0), pair_corner(&record->pair, k),
                                                   pair_corner(&record->pair, k + 1)));
    } else if (detail->flags & DETAIL_SPHERE) {
        vec4 sphere = record->object.rows[0];
        t->nearest = fmin(t->nearest, sphere_distance(r, v3(sphere.x, sphere.y, sphere.z), sphere.w));
    } else {
        affine to_mesh = object_transform(&record->object);
        visit(t, (ray){affine_point(&to_mesh, r.start), affine_vector(&to_mesh, r.direction)}, detail->vertices[0]);
    }
}

typedef ARRAY_OF(dvec3) corner_list;

static corner_list every_corner(const glint_scene *scene)
{
    corner_list corners = {0};
    for (uint32_t i = 0; i < scene->instances.count; i++) {
        const scene_mesh *mesh = &scene->meshes.items[scene->instances.items[i].mesh];
        for (uint32_t k = 0; k < 3 * mesh->triangle_count; k++)
            assert_true(array_push(&corners, placed_vertex(scene, i, mesh->indices[k])));
    }
    return corners;
}

static double brute_force(const glint_scene *scene, corner_list corners, ray r)
{
    double nearest = INFINITY;
    for (const dvec3 *c = corners.items; c < corners.items + corners.count; c += 3)
        nearest = fmin(nearest, triangle_distance(r, c[0], c[1], c[2]));
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        nearest = fmin(nearest, sphere_distance(r, v3_sub(sphere->center, scene->origin), sphere->radius));
    }
    return nearest;
}

double check_rays(const glint_scene *scene, const bvh *tree, int count, double reach)
{
    corner_list corners = every_corner(scene);
    if (!corners.items) test_stop("there is no triangle to aim at");
    trace t = {.tree = tree};
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        const dvec3 *c = &corners.items[3 * (size_t)random_between(&seed, 0, (double)corners.count / 3)];
        dvec3 aim = v3_add_scaled(v3_add_scaled(v3_scale(c[0], 0.2), c[1], 0.3), c[2], 0.5);
        dvec3 offset = random_point(&seed, reach);
        ray r = {v3_sub(aim, offset), v3_normalize(i % 2 ? offset : random_point(&seed, 1))};
        t.nearest = INFINITY;
        visit(&t, r, KIND_NODE);
        /* The tree's coordinates are rounded to floats, which a grazing ray magnifies. */
        double expected = brute_force(scene, corners, r);
        if (t.nearest != expected) assert_near(t.nearest, expected, 1e-4 * (reach + fmin(t.nearest, expected)));
    }
    free(corners.items);
    return (double)t.visits / count;
}
