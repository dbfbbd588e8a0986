#include "setup/probe.h"

#include "base/report.h"

#include <stdlib.h>

enum { CELLS = 320, SAMPLES = 32, DEPTH = 8 };

void probe_destroy(probe *view)
{
    reference_destroy(view->renderer);
    view->renderer = NULL;
}

/* Of the user's settings, only those that say what is in view. */
static glint_settings probe_settings(const glint_settings *wanted, glint_integrator integrator, uint32_t depth)
{
    double aspect = clamp((double)wanted->width / wanted->height, 1.0 / 16, 16);
    return (glint_settings){
        .camera = wanted->camera,
        .width = (uint32_t)round(sqrt(CELLS * aspect)),
        .height = (uint32_t)round(sqrt(CELLS / aspect)),
        .samples = integrator == GLINT_INTEGRATOR_WHITTED ? SAMPLES / 8 : SAMPLES,
        .max_depth = depth,
        .integrator = integrator,
        .fresnel = GLINT_FRESNEL_SCHLICK,
        .environment_rotation = wanted->environment_rotation,
    };
}

static glint_result render(probe *view, const glint_settings *settings, glint_report *report, dvec3 *means)
{
    TRY(view->renderer ? reference_relight(view->renderer, report)
                       : reference_create(view->scene, report, &view->renderer));
    double sums[3 * PROBE_MAX_CELLS] = {0};
    reference_render(view->renderer, settings, 0, settings->samples, &(reference_film){.sums = sums});
    for (size_t i = 0; i < PROBE_MAX_CELLS; i++)
        means[i] = v3_scale(v3(sums[3 * i], sums[3 * i + 1], sums[3 * i + 2]), 1.0 / settings->samples);
    return GLINT_OK;
}

/* The share of each cell that shows a surface. Behind the scene goes a backdrop that outshines any emitter. */
static glint_result find_coverage(probe *view, glint_report *report, double *coverage)
{
    const float glare = 1000 * SCENE_MAX_INTENSITY;
    float backdrop[3] = {glare, glare, glare};
    glint_settings first_hits = probe_settings(view->settings, GLINT_INTEGRATOR_PATH, 1);
    dvec3 means[PROBE_MAX_CELLS];
    glint_image environment = view->scene->environment.radiance;
    view->scene->environment.radiance = (glint_image){1, 1, backdrop};
    glint_result result = render(view, &first_hits, report, means);
    view->scene->environment.radiance = environment;
    for (size_t i = 0; result == GLINT_OK && i < PROBE_MAX_CELLS; i++)
        coverage[i] = 1 - luminance(means[i]) / glare;
    return result;
}

static int compare_cells(const void *left, const void *right)
{
    const struct probe_cell *a = left, *b = right;
    return (a->luminance > b->luminance) - (a->luminance < b->luminance);
}

static void add_cell(probe_reading *reading, double luminance, double share)
{
    if (share > 0) reading->cells[reading->count++] = (struct probe_cell){luminance, share};
}

static void sort_cells(probe_reading *reading)
{
    double total = 0;
    for (size_t i = 0; i < reading->count; i++)
        total += reading->cells[i].share;
    for (size_t i = 0; i < reading->count; i++)
        reading->cells[i].share /= total;
    qsort(reading->cells, reading->count, sizeof *reading->cells, compare_cells);
}

glint_result probe_read(probe *view, glint_integrator integrator, glint_report *report, probe_reading *out)
{
    double coverage[PROBE_MAX_CELLS];
    TRY(find_coverage(view, report, coverage));
    glint_settings settings = probe_settings(view->settings, integrator, DEPTH);
    dvec3 means[PROBE_MAX_CELLS];
    TRY(render(view, &settings, report, means));

    probe_reading subject = {0};
    size_t cells = (size_t)settings.width * settings.height;
    out->count = 0, out->covered = 0;
    for (size_t i = 0; i < cells; i++) {
        out->covered += coverage[i] / cells;
        if (coverage[i] > 0.75) add_cell(&subject, luminance(means[i]), 1);
        if (view->scene->environment.radiance.rgb)
            add_cell(out, luminance(means[i]), 1);
        else if (coverage[i] > 0.5 / SAMPLES)
            add_cell(out, luminance(means[i]) / coverage[i], coverage[i]);
    }
    sort_cells(out);
    sort_cells(&subject);
    out->subject = probe_quantile(&subject, 0.5);
    return GLINT_OK;
}

glint_result probe_sunlight(probe *view, const scene_camera *camera, dvec3 towards_sun, glint_report *report,
                            double *sunlit)
{
    glint_settings wanted = {.camera = camera->view, .width = 16, .height = 9};
    if (camera->aspect > 0) wanted.width = (uint32_t)clamp(round(9 * camera->aspect), 1, 1000);
    glint_settings direct = probe_settings(&wanted, GLINT_INTEGRATOR_PATH, 2);
    direct.samples = SAMPLES / 8;
    scene_light sun = {
        .type = SCENE_LIGHT_DIRECTIONAL, .direction = v3_scale(towards_sun, -1), .intensity = {M_PI, M_PI, M_PI}};
    TRY(scene_add_light(view->scene, sun, report));
    dvec3 means[PROBE_MAX_CELLS];
    glint_result result = render(view, &direct, report, means);
    view->scene->lights.count--;
    *sunlit = 0;
    for (size_t i = 0; result == GLINT_OK && i < PROBE_MAX_CELLS; i++)
        *sunlit += fmin(luminance(means[i]), 1) / (direct.width * direct.height);
    return result;
}

double probe_quantile(const probe_reading *reading, double share)
{
    for (size_t i = 0; i < reading->count; i++) {
        share -= reading->cells[i].share;
        if (share <= 0 || i + 1 == reading->count) return reading->cells[i].luminance;
    }
    return 0;
}

double probe_mean(const probe_reading *reading)
{
    double mean = 0;
    for (size_t i = 0; i < reading->count; i++)
        mean += reading->cells[i].share * reading->cells[i].luminance;
    return mean;
}
