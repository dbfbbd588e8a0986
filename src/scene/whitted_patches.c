/* Grouping emitter samples into patches: the group that one patch fits worst is halved, until there are enough. */
#include "base/report.h"
#include "scene/whitted.h"

enum { FEATURES = 6 }; /* position, then normal */

typedef struct group {
    emitter_sample *samples;
    size_t count;
    dvec3 intensity;
    double area;
    double mean[FEATURES], variance[FEATURES]; /* weighted by luminance */
} group;

static double feature(const emitter_sample *sample, int k)
{
    return k < 3 ? v3_at(sample->position, k) : v3_at(sample->normal, k - 3);
}

static group make_group(emitter_sample *samples, size_t count)
{
    group g = {.samples = samples, .count = count};
    for (size_t i = 0; i < count; i++) {
        g.intensity = v3_add(g.intensity, samples[i].intensity);
        g.area += samples[i].area;
    }
    for (int k = 0; k < FEATURES; k++) {
        double first = feature(samples, k), sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            double share = luminance(samples[i].intensity) / luminance(g.intensity),
                   offset = feature(&samples[i], k) - first;
            sum += share * offset;
            squares += share * offset * offset;
        }
        g.mean[k] = first + sum;
        g.variance[k] = fmax(0, squares - sum * sum);
    }
    return g;
}

static double squared_spread(const group *g)
{
    return g->variance[0] + g->variance[1] + g->variance[2];
}

/* How much a squared difference in a feature counts. `spread` is the squared length that matches a radian. */
static double weight_of(int k, double spread)
{
    return k < 3 ? 1 : spread;
}

static bool split_worst(group *groups, size_t count, double spread)
{
    group *worst = NULL;
    int axis = 0;
    double worst_error = 0;
    for (group *g = groups; g < groups + count; g++) {
        for (int k = 0; k < FEATURES; k++) {
            double error = luminance(g->intensity) * g->variance[k] * weight_of(k, spread);
            if (error > worst_error) worst = g, axis = k, worst_error = error;
        }
    }
    if (!worst) return false;
    size_t below = 0;
    for (size_t i = 0; i < worst->count; i++) {
        emitter_sample sample = worst->samples[i];
        if (feature(&sample, axis) >= worst->mean[axis]) continue;
        worst->samples[i] = worst->samples[below];
        worst->samples[below++] = sample;
    }
    if (below == 0 || below == worst->count) return false;
    groups[count] = make_group(worst->samples + below, worst->count - below);
    *worst = make_group(worst->samples, below);
    return true;
}

/* A patch sits at its most typical sample: the mean may lie inside a curved emitter, whose surface would shadow it. */
static scene_light make_patch(const group *g)
{
    const emitter_sample *typical = g->samples;
    double least = INFINITY, spread = squared_spread(g);
    for (const emitter_sample *sample = g->samples; sample < g->samples + g->count; sample++) {
        double error = 0;
        for (int k = 0; k < FEATURES; k++)
            error += weight_of(k, spread) * (feature(sample, k) - g->mean[k]) * (feature(sample, k) - g->mean[k]);
        if (error < least) typical = sample, least = error;
    }
    scene_light patch = {
        .type = SCENE_LIGHT_PATCH,
        .position = typical->position,
        .direction = typical->normal,
        .radius = (float)sqrt(fmax(g->area / M_PI, 2 * spread)), /* of a disc with that area or that spread */
        .is_visible = true,
    };
    v3_store(g->intensity, patch.intensity);
    return patch;
}

glint_result whitted_add_patches(emitter_samples *samples, scene_whitted_lighting *lighting, glint_report *report)
{
    if (!samples->count) return GLINT_OK;
    group groups[WHITTED_MAX_PATCHES] = {make_group(samples->items, samples->count)};
    double spread = squared_spread(groups) / 4;
    size_t count = 1;
    while (count < WHITTED_MAX_PATCHES && split_worst(groups, count, spread))
        count++;
    for (size_t i = 0; i < count; i++)
        if (!array_push(&lighting->lights, make_patch(&groups[i]))) return report_no_memory(report);
    return GLINT_OK;
}
