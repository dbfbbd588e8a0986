#include "reference/trace.h"

#include <stdlib.h>

/* Triangles and boxes grow by this share, far more than rounding, so that no ray slips between neighbours. */
#define OVERLAP 1e-9

enum { TRIANGLES_A_LEAF = 4 };

static ref_box triangle_box(const void *mesh, uint32_t triangle)
{
    dvec3 a = ref_corner(mesh, triangle, 0), b = ref_corner(mesh, triangle, 1), c = ref_corner(mesh, triangle, 2);
    ref_box box;
    v3_store(v3_min(v3_min(a, b), c), box.lower);
    v3_store(v3_max(v3_max(a, b), c), box.upper);
    return box;
}

static ref_box box_around(dvec3 center, dvec3 reach)
{
    reach = v3_add_scaled(reach, v3_add(reach, each_of(center, fabs)), 0x1p-22); /* covers the rounding to float */
    ref_box box;
    v3_store(v3_sub(center, reach), box.lower);
    v3_store(v3_add(center, reach), box.upper);
    return box;
}

static ref_box object_box(const void *owner, uint32_t item)
{
    const ref_tracer *tracer = owner;
    const glint_scene *scene = tracer->scene;
    if (item >= scene->instances.count) {
        const scene_sphere *sphere = &scene->spheres.items[item - scene->instances.count];
        return box_around(sphere->center, grey(sphere->radius));
    }
    const scene_instance *instance = &scene->instances.items[item];
    const ref_box *box = &tracer->meshes[instance->mesh].nodes[0].box;
    dvec3 lower = v3_load(box->lower), half = v3_scale(v3_sub(v3_load(box->upper), lower), 0.5);
    return box_around(affine_point(&instance->to_world, v3_add(lower, half)), ref_reach(&instance->to_world, half));
}

/* Builds the top, and the trees of all meshes or only of those that deform. */
static bool build_trees(ref_tracer *tracer, bool all_meshes, bool deformed_meshes)
{
    const glint_scene *scene = tracer->scene;
    ref_tree_destroy(&tracer->top);
    bool built = true;
#pragma omp parallel if (scene->added_triangles + scene->instances.count > 4096)
    {
#pragma omp for nowait
        for (size_t i = 0; i < scene->instances.count; i++)
            tracer->to_object[i] = affine_inverse(&scene->instances.items[i].to_world);
#pragma omp for schedule(dynamic) reduction(&& : built)
        for (size_t i = 0; i < scene->meshes.count; i++) {
            const scene_mesh *mesh = &scene->meshes.items[i];
            if (!all_meshes && !(deformed_meshes && mesh->deformer)) continue;
            ref_tree_destroy(&tracer->meshes[i]);
            built =
                built && ref_tree_build(&tracer->meshes[i], mesh->triangle_count, TRIANGLES_A_LEAF, triangle_box, mesh);
        }
#pragma omp single
        built =
            built && ref_tree_build(&tracer->top, scene->instances.count + scene->spheres.count, 1, object_box, tracer);
    }
    return built;
}

bool ref_tracer_build(ref_tracer *tracer, const glint_scene *scene)
{
    tracer->scene = scene;
    tracer->meshes = calloc(scene->meshes.count + 1, sizeof *tracer->meshes);
    tracer->to_object = calloc(scene->instances.count + 1, sizeof *tracer->to_object);
    return tracer->meshes && tracer->to_object && build_trees(tracer, true, true);
}

bool ref_tracer_update(ref_tracer *tracer, bool has_deformed)
{
    return build_trees(tracer, false, has_deformed);
}

void ref_tracer_destroy(ref_tracer *tracer)
{
    for (size_t i = 0; tracer->meshes && i < tracer->scene->meshes.count; i++)
        ref_tree_destroy(&tracer->meshes[i]);
    ref_tree_destroy(&tracer->top);
    free(tracer->meshes);
    free(tracer->to_object);
}

/* A ray in the space of one tree. Distances are the world's in every space. */
typedef struct search {
    const ref_tracer *tracer;
    uint32_t instance; /* SCENE_NONE in the top tree */
    dvec3 origin, direction;
    double start;
    ref_hit *nearest;
} search;

static void offer(const search *ray, ref_hit hit)
{
    if (hit.distance > ray->start && hit.distance < ray->nearest->distance && !ref_is_masked(ray->tracer->scene, &hit))
        *ray->nearest = hit;
}

static void try_triangle(const search *ray, const scene_mesh *mesh, uint32_t triangle)
{
    dvec3 a = ref_corner(mesh, triangle, 0);
    dvec3 ab = v3_sub(ref_corner(mesh, triangle, 1), a), ac = v3_sub(ref_corner(mesh, triangle, 2), a);
    dvec3 normal = v3_cross(ab, ac), to_a = v3_sub(a, ray->origin), moment = v3_cross(to_a, ray->direction);
    double scale = 1 / v3_dot(normal, ray->direction);
    double u = v3_dot(moment, ac) * scale, v = -v3_dot(moment, ab) * scale;
    if (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP)
        offer(ray, (ref_hit){v3_dot(to_a, normal) * scale, ray->instance, triangle, v3(1 - u - v, u, v)});
}

static double finite_inverse(double x)
{
    return 1 / (fabs(x) < 1e-100 ? 1e-100 : x);
}

/* Offers each place in the field's box where its distance changes sign. Lengths are in bounding radii. */
static void march(const search *ray, uint32_t index)
{
    const scene_sphere *sphere = &ray->tracer->scene->spheres.items[index];
    dvec3 origin = v3_scale(v3_sub(ray->origin, sphere->center), 1 / sphere->radius);
    dvec3 slowness = each_of(ray->direction, finite_inverse), to_middle = v3_scale(v3_mul(origin, slowness), -1);
    dvec3 across = v3_mul(v3_add(sphere->field->reach, grey(FIELD_BOX_MARGIN)), each_of(slowness, fabs));
    double before = fmax(v3_largest(v3_sub(to_middle, across)), ray->start / sphere->radius);
    double exit = v3_smallest(v3_add(to_middle, across));
    if (!(before < exit)) return;

    double distance = field_distance(sphere->field, v3_add_scaled(origin, ray->direction, before)), fall = 1;
    for (int strides = 0; before < fmin(exit, ray->nearest->distance / sphere->radius); strides++) {
        bool was_inside = distance < 0;
        double gap = fabs(distance), to_zero = fall > 0 ? gap / fall : INFINITY;
        double grazing = FIELD_GRAZING_STRIDE + strides * FIELD_GRAZING_GROWTH;
        double next = before + fmax(gap, fmin(to_zero + FIELD_OVERSHOOT, grazing)), after = next;
        if (next == before) return; /* too far away to resolve */
        distance = field_distance(sphere->field, v3_add_scaled(origin, ray->direction, next));
        fall = (gap - fabs(distance)) / (next - before);
        if ((distance < 0) != was_inside) {
            while (after - before > 0x1p-30 * (1 + 0x1p-20 * after)) {
                double middle = (before + after) / 2;
                bool is_inside = field_distance(sphere->field, v3_add_scaled(origin, ray->direction, middle)) < 0;
                *(is_inside == was_inside ? &before : &after) = middle;
            }
            offer(ray,
                  (ref_hit){before * sphere->radius, SCENE_NONE, index, v3_add_scaled(origin, ray->direction, before)});
            fall = 0;
        }
        before = next;
    }
}

static void try_sphere(const search *ray, uint32_t index)
{
    const scene_sphere *sphere = &ray->tracer->scene->spheres.items[index];
    dvec3 from_center = v3_sub(ray->origin, sphere->center);
    double middle = -v3_dot(from_center, ray->direction);
    dvec3 closest = v3_add_scaled(from_center, ray->direction, middle);
    double half_chord = sqrt(square(sphere->radius) - v3_dot(closest, closest));
    for (int side = -1; side <= 1 && half_chord > 0; side += 2) {
        dvec3 normal = v3_normalize(v3_add_scaled(closest, ray->direction, side * half_chord));
        offer(ray, (ref_hit){middle + side * half_chord, SCENE_NONE, index, normal});
    }
}

static void walk(const search *ray, const ref_tree *tree);

static void try_item(const search *ray, uint32_t item)
{
    const glint_scene *scene = ray->tracer->scene;
    if (ray->instance != SCENE_NONE) {
        try_triangle(ray, &scene->meshes.items[scene->instances.items[ray->instance].mesh], item);
    } else if (item >= scene->instances.count) {
        uint32_t index = item - scene->instances.count;
        (scene->spheres.items[index].field ? march : try_sphere)(ray, index);
    } else {
        const scene_instance *instance = &scene->instances.items[item];
        search inner = *ray;
        inner.instance = item;
        inner.origin = affine_vector(&ray->tracer->to_object[item], v3_sub(ray->origin, instance->to_world.origin));
        inner.direction = affine_vector(&ray->tracer->to_object[item], ray->direction);
        walk(&inner, &ray->tracer->meshes[instance->mesh]);
    }
}

/* Where the ray enters the box, or infinity. */
static inline double entry_distance(const search *ray, dvec3 slowness, const ref_box *box)
{
    dvec3 a = v3_mul(v3_sub(v3_load(box->lower), ray->origin), slowness);
    dvec3 b = v3_mul(v3_sub(v3_load(box->upper), ray->origin), slowness);
    dvec3 in = v3_max(v3_min(a, b), grey(ray->start)), out = v3_min(v3_max(a, b), grey(ray->nearest->distance));
    double entry = in.x > in.y ? in.x : in.y, exit = out.x < out.y ? out.x : out.y;
    entry = entry > in.z ? entry : in.z, exit = exit < out.z ? exit : out.z;
    return entry <= exit * (1 + OVERLAP) ? entry : INFINITY;
}

static void walk(const search *ray, const ref_tree *tree)
{
    dvec3 slowness = each_of(ray->direction, finite_inverse);
    struct waiting {
        const ref_node *node;
        double entry;
    } stack[REF_TREE_MAX_DEPTH + 1];
    int waiting = 0;
    stack[waiting++] = (struct waiting){tree->nodes, ray->start};
    while (waiting > 0) {
        struct waiting next = stack[--waiting];
        while (next.entry < ray->nearest->distance && next.node->count == 0) {
            const ref_node *children = &tree->nodes[next.node->first];
            double entries[2] = {entry_distance(ray, slowness, &children[0].box),
                                 entry_distance(ray, slowness, &children[1].box)};
            int nearer = entries[1] < entries[0];
            next = (struct waiting){&children[nearer], entries[nearer]};
            stack[waiting] = (struct waiting){&children[!nearer], entries[!nearer]};
            waiting += entries[!nearer] < INFINITY;
        }
        if (next.entry >= ray->nearest->distance) continue;
        for (uint32_t i = 0; i < next.node->count; i++)
            try_item(ray, tree->items[next.node->first + i]);
    }
}

bool ref_trace(const ref_tracer *tracer, const ref_ray *ray, ref_hit *hit)
{
    *hit = (ref_hit){.distance = ray->end};
    bool is_finite = isfinite(v3_dot(ray->origin, ray->direction));
    if (tracer->top.nodes && is_finite)
        walk(&(search){tracer, SCENE_NONE, ray->origin, ray->direction, ray->start, hit}, &tracer->top);
    return hit->distance < ray->end;
}
