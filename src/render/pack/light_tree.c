#include "render/pack/light_tree.h"

#include <float.h>

enum { BINS = 12, DEEPEST_UNEVEN_SPLIT = 48, LIGHTS_WORTH_A_TASK = 4096 };

/* What a split is judged by. The sum of the normals stands in for their cone, which is costly to merge. */
typedef struct cluster {
    scene_box box;
    dvec3 normal_sum; /* weighted by intensity */
    double intensity;
} cluster;

#define EMPTY_CLUSTER ((cluster){.box = SCENE_EMPTY_BOX})

static cluster cluster_union(cluster a, cluster b)
{
    return (cluster){scene_box_union(a.box, b.box), v3_add(a.normal_sum, b.normal_sum), a.intensity + b.intensity};
}

static double cluster_cost(cluster c)
{
    dvec3 size = v3_sub(c.box.upper, c.box.lower);
    return v3_dot(size, size) * (4 * c.intensity - 3 * v3_length(c.normal_sum));
}

static dvec3 box_center(scene_box box)
{
    return v3_scale(v3_add(box.lower, box.upper), 0.5);
}

static int bin_of(const light_bounds *light, scene_box centers, int axis)
{
    double lower = v3_at(centers.lower, axis), upper = v3_at(centers.upper, axis);
    return (int)fmin((v3_at(box_center(light->box), axis) - lower) / (upper - lower) * BINS, BINS - 1);
}

typedef struct split {
    int axis, bin; /* the first bin of the second half */
    double cost;
} split;

/* The first and the last bin are never empty, so neither is either half. */
static split best_split_along(const light_bounds *lights, uint32_t count, scene_box centers, int axis, split best)
{
    cluster bins[BINS], after[BINS], before = EMPTY_CLUSTER;
    for (int i = 0; i < BINS; i++)
        bins[i] = EMPTY_CLUSTER;
    for (const light_bounds *light = lights; light < lights + count; light++) {
        cluster *bin = &bins[bin_of(light, centers, axis)];
        dvec3 normal = v3_scale(light->axis, light->spread < M_PI ? light->intensity : 0);
        *bin = cluster_union(*bin, (cluster){light->box, normal, light->intensity});
    }
    after[BINS - 1] = bins[BINS - 1];
    for (int i = BINS - 2; i > 0; i--)
        after[i] = cluster_union(bins[i], after[i + 1]);
    for (int i = 1; i < BINS; i++) {
        before = cluster_union(before, bins[i - 1]);
        double cost = cluster_cost(before) + cluster_cost(after[i]);
        if (cost < best.cost) best = (split){axis, i, cost};
    }
    return best;
}

/* Moves the first half's lights to the front, and gives their number. */
static uint32_t divide(light_bounds *lights, uint32_t count, int depth)
{
    if (count == 2 || depth > DEEPEST_UNEVEN_SPLIT) return count / 2;
    scene_box centers = SCENE_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        centers = scene_box_with(centers, box_center(lights[i].box));
    split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        if (v3_at(centers.upper, axis) > v3_at(centers.lower, axis))
            best = best_split_along(lights, count, centers, axis, best);
    if (best.bin == 0) return count / 2;

    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(&lights[i], centers, best.axis) >= best.bin) continue;
        light_bounds moved = lights[front];
        lights[front++] = lights[i];
        lights[i] = moved;
    }
    return front;
}

static light_bounds bounds_union(light_bounds wide, light_bounds narrow)
{
    if (narrow.spread > wide.spread) return bounds_union(narrow, wide);
    light_bounds both = {scene_box_union(wide.box, narrow.box), wide.axis, wide.spread,
                         wide.intensity + narrow.intensity, 0};
    dvec3 aside = v3_add_scaled(narrow.axis, wide.axis, -v3_dot(wide.axis, narrow.axis));
    double between = atan2(v3_length(aside), v3_dot(wide.axis, narrow.axis));
    if (between + narrow.spread <= wide.spread || wide.spread >= M_PI) return both;
    if (v3_length(aside) < 1e-6) {
        both.spread = fmin(M_PI, between + narrow.spread);
        return both;
    }
    both.spread = fmin(M_PI, (wide.spread + between + narrow.spread) / 2);
    double turn = both.spread - wide.spread;
    both.axis = v3_add_scaled(v3_scale(wide.axis, cos(turn)), v3_normalize(aside), sin(turn));
    return both;
}

static gpu_light_node node_of(light_bounds bounds)
{
    dvec3 center = box_center(bounds.box);
    double radius = v3_length(v3_sub(bounds.box.upper, center));
    return (gpu_light_node){.center = pack_vector(center),
                            .radius = (float)(radius + 4 * FLT_EPSILON * (radius + v3_length(center))),
                            .axis = pack_direction(bounds.axis),
                            .cos_spread = (float)cos(bounds.spread),
                            .intensity = (float)clamp(bounds.intensity, 1e-30, 1e30),
                            .link = bounds.link};
}

/* The node's descendants go from `first_free` on. */
static light_bounds build(light_bounds *lights, uint32_t count, gpu_light_node *nodes, uint32_t node,
                          uint32_t first_free, int depth)
{
    light_bounds bounds = lights[0];
    if (count > 1) {
        uint32_t front = divide(lights, count, depth);
        light_bounds first;
#pragma omp task shared(first) if (front > LIGHTS_WORTH_A_TASK)
        first = build(lights, front, nodes, first_free, first_free + 2, depth + 1);
        light_bounds second =
            build(lights + front, count - front, nodes, first_free + 1, first_free + 2 * front, depth + 1);
#pragma omp taskwait
        bounds = bounds_union(first, second);
        bounds.link = first_free;
    }
    nodes[node] = node_of(bounds);
    return bounds;
}

void light_tree_build(light_bounds *lights, uint32_t count, gpu_light_node *nodes)
{
#pragma omp parallel if (count > 2 * LIGHTS_WORTH_A_TASK)
#pragma omp single
    build(lights, count, nodes, 0, 1, 0);
}
