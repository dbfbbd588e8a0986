/* The window's frames along a camera path, without the window: their times, and what the filter gains. */
#include "cli/bench.h"

#include "base/array.h"
#include "base/report.h"
#include "base/vector.h"
#include "glint/vulkan.h"

#include <stdlib.h>

enum {
    PATH_FRAMES = 240, /* four seconds at 60 Hz, in two shots */
    SLOW_FRAMES = 32,
    WARMING_FRAMES = 8,
    FIVE_HITS = 6, /* segments */
    REFERENCE_SAMPLES = 128,
};

/* The frames that are compared with converged ones. */
typedef enum checkpoint { BEFORE_CUT, AT_CUT, AT_END, CHECKPOINTS } checkpoint;

typedef struct flight {
    glint_renderer *renderer;
    glint_settings settings; /* with the camera at the start */
    double reach;            /* to what that camera shows in the middle */
    uint32_t frames;
    double milliseconds[PATH_FRAMES];
    glint_image raw[CHECKPOINTS], filtered[CHECKPOINTS], without_history; /* the last at the cut */
} flight;

static uint32_t frame_of(const flight *trip, checkpoint which)
{
    return which == AT_END ? trip->frames - 1 : trip->frames / 2 - (which == BEFORE_CUT);
}

/* Goes forwards, swaying and looking from side to side. After a cut, it backs away from further on. */
static glint_settings settings_at(const flight *trip, uint32_t frame)
{
    uint32_t cut = frame_of(trip, AT_CUT);
    double way = frame < cut ? (double)frame / PATH_FRAMES : 0.75 - (double)(frame - cut) / PATH_FRAMES;
    glint_settings settings = trip->settings;
    glint_camera *camera = &settings.camera;
    dvec3 forward = v3_normalize(v3_sub(camera->target, camera->eye));
    dvec3 right = v3_normalize(v3_cross(forward, camera->up));
    double sway = sin(2 * M_PI * way), turn = 0.3 * to_radians(camera->fov) * sway;
    camera->eye =
        v3_add_scaled(camera->eye, v3_add_scaled(v3_scale(forward, way), right, -0.1 * sway), trip->reach / 3);
    camera->target = v3_add_scaled(camera->eye, v3_add_scaled(forward, right, tan(turn)), trip->reach);
    return settings;
}

/* The calls that the window makes for a moving frame of one sample. */
static glint_result draw_frame(flight *trip, uint32_t frame, glint_report *report)
{
    glint_settings settings = settings_at(trip, frame);
    double start = glint_seconds();
    VkBuffer pixels;
    TRY(glint_renderer_move(trip->renderer, &settings, report));
    TRY(glint_renderer_advance(trip->renderer, 1, 0, report));
    TRY(glint_renderer_display_preview(trip->renderer, settings.look, report, &pixels));
    trip->milliseconds[frame] = 1e3 * (glint_seconds() - start);
    return GLINT_OK;
}

static glint_result keep_pictures(flight *trip, checkpoint which, glint_report *report)
{
    TRY(glint_renderer_read(trip->renderer, report, &trip->raw[which]));
    if (which == AT_CUT) TRY(glint_renderer_denoise(trip->renderer, report, &trip->without_history));
    return glint_renderer_read_preview(trip->renderer, report, &trip->filtered[which]);
}

static glint_result fly(flight *trip, bool keeps_pictures, glint_report *report)
{
    for (uint32_t i = 0; i < WARMING_FRAMES; i++)
        TRY(draw_frame(trip, 0, report));
    for (uint32_t frame = 0; frame < trip->frames; frame++) {
        TRY(draw_frame(trip, frame, report));
        for (checkpoint which = 0; keeps_pictures && which < CHECKPOINTS; which++)
            if (frame == frame_of(trip, which)) TRY(keep_pictures(trip, which, report));
    }
    return GLINT_OK;
}

static void record_times(flight *trip, const char *integrator, bench_sheet *sheet)
{
    double sum = 0;
    for (uint32_t i = 0; i < trip->frames; i++)
        sum += trip->milliseconds[i];
    sort_doubles(trip->milliseconds, trip->frames);
    bench_record_for(sheet, integrator, "frame_mean_milliseconds", "frame, mean", sum / trip->frames, "ms");
    bench_record_for(sheet, integrator, "frame_p99_milliseconds", "frame, 99th percentile",
                     trip->milliseconds[(99 * trip->frames - 1) / 100], "ms");
}

typedef struct errors {
    glint_difference raw, filtered, without_history;
} errors;

static glint_result measure_errors(flight *trip, checkpoint which, glint_report *report, errors *out)
{
    glint_settings settings = settings_at(trip, frame_of(trip, which));
    glint_image converged;
    TRY(glint_renderer_restart(trip->renderer, &settings, report));
    TRY(glint_renderer_advance(trip->renderer, settings.samples, INFINITY, report));
    TRY(glint_renderer_read(trip->renderer, report, &converged));
    glint_result result = glint_image_compare(&trip->raw[which], &converged, report, &out->raw);
    if (result == GLINT_OK) result = glint_image_compare(&trip->filtered[which], &converged, report, &out->filtered);
    if (result == GLINT_OK && which == AT_CUT)
        result = glint_image_compare(&trip->without_history, &converged, report, &out->without_history);
    glint_image_destroy(&converged);
    return result;
}

/* Pictures with no noise at all have equal errors. */
static double ratio(double error, double other_error)
{
    return other_error > 0 ? error / other_error : 1;
}

static glint_result record_errors(flight *trip, bench_sheet *sheet, glint_report *report)
{
    errors found[CHECKPOINTS] = {0};
    double raw = 0, filtered = 0;
    for (checkpoint which = 0; which < CHECKPOINTS; which++) {
        TRY(measure_errors(trip, which, report, &found[which]));
        raw += found[which].raw.relative_mse / CHECKPOINTS;
        filtered += found[which].filtered.relative_mse / CHECKPOINTS;
    }
    double at_cut = found[AT_CUT].filtered.relative_mse;
    bench_record(sheet, "raw_relative_mse", "relative MSE: raw", raw, "");
    bench_record(sheet, "filtered_relative_mse", "relative MSE: filtered", filtered, "");
    bench_record(sheet, "error_ratio", "filtered over raw", ratio(filtered, raw), "");
    bench_record(sheet, "cut_error_ratio", "  at the cut", ratio(at_cut, found[AT_CUT].raw.relative_mse), "");
    bench_record(sheet, "cut_ghost_ratio", "  there, over having no history",
                 ratio(at_cut, found[AT_CUT].without_history.relative_mse), "");
    return GLINT_OK;
}

static glint_result time_unfiltered(flight *trip, glint_integrator integrator, bench_sheet *sheet, glint_report *report)
{
    trip->settings.integrator = integrator;
    TRY(fly(trip, false, report));
    record_times(trip, glint_integrator_name(integrator), sheet);
    return GLINT_OK;
}

static glint_result measure(flight *trip, uint32_t whitted_depth, bench_sheet *sheet, glint_report *report)
{
    glint_settings *settings = &trip->settings;
    glint_pick middle;
    TRY(glint_renderer_pick(trip->renderer, settings->width / 2, settings->height / 2, report, &middle));
    trip->reach = v3_length(v3_sub(middle.hit ? middle.position : settings->camera.target, settings->camera.eye));
    TRY(fly(trip, true, report));
    record_times(trip, "path", sheet);
    TRY(record_errors(trip, sheet, report));

    settings->max_depth = whitted_depth;
    return time_unfiltered(trip, GLINT_INTEGRATOR_WHITTED, sheet, report);
}

glint_result bench_preview(const cli_job *job, const glint_options *options, bool is_slow, bench_sheet *sheet,
                           glint_report *report)
{
    flight trip = {.settings = job->settings, .frames = is_slow ? SLOW_FRAMES : PATH_FRAMES};
    trip.settings.integrator = GLINT_INTEGRATOR_PATH;
    trip.settings.max_depth = options->max_depth ? options->max_depth : FIVE_HITS;
    trip.settings.samples = options->samples ? options->samples : REFERENCE_SAMPLES;
    uint32_t whitted_depth =
        options->max_depth ? (uint32_t)fmin(options->max_depth, GLINT_MAX_WHITTED_DEPTH) : GLINT_DEFAULT_WHITTED_DEPTH;
    TRY(glint_renderer_create(job->device, job->scene, &trip.settings, report, &trip.renderer));
    glint_result result = measure(&trip, whitted_depth, sheet, report);
    if (result == GLINT_OK && job->settings.integrator == GLINT_INTEGRATOR_RADIOSITY)
        result = time_unfiltered(&trip, GLINT_INTEGRATOR_RADIOSITY, sheet, report);
    for (checkpoint which = 0; which < CHECKPOINTS; which++) {
        glint_image_destroy(&trip.raw[which]);
        glint_image_destroy(&trip.filtered[which]);
    }
    glint_image_destroy(&trip.without_history);
    glint_renderer_destroy(trip.renderer);
    return result;
}
