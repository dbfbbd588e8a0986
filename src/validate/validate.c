/* Rendering both sides, for the comparison that suits the integrator. */
#include "base/report.h"
#include "validate/envelope.h"
#include "validate/tally.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH_SAMPLES = 8,
    LEAST_BATCHES = 32,
    WHITTED_SAMPLES = 4,
    LEAST_NUDGES = 4,
    MOST_NUDGES = 32,
};
#define NUDGE_PIXELS (1.0 / 64)
#define GOLDEN_ANGLE (M_PI * (3 - sqrt(5)))

typedef struct comparison {
    glint_renderer *device, *reference;
    glint_validation_desc desc;
    glint_validation *out;
    glint_report *report;
} comparison;

/* Replaces the image. */
static glint_result render_anew(const comparison *run, glint_renderer *renderer, const glint_settings *settings,
                                glint_image *image)
{
    TRY(glint_renderer_restart(renderer, settings, run->report));
    for (uint32_t done = 0; done < settings->samples; done = glint_renderer_progress(renderer).samples)
        TRY(glint_renderer_advance(renderer, settings->samples - done, INFINITY, run->report));
    if (renderer == run->device) run->out->rejected += glint_renderer_progress(renderer).rejected;
    glint_image_destroy(image);
    return glint_renderer_read(renderer, run->report, image);
}

/* Moves the view by a fraction of a pixel. */
static glint_settings nudged(glint_settings settings, double angle)
{
    glint_camera *camera = &settings.camera;
    dvec3 view = v3_sub(camera->target, camera->eye), across = v3_normalize(v3_cross(view, camera->up));
    bool is_orthographic = camera->orthographic_height > 0;
    double height =
        is_orthographic ? camera->orthographic_height : 2 * v3_length(view) * tan(to_radians(camera->fov) / 2);
    dvec3 shift = v3_add_scaled(v3_scale(across, cos(angle)), v3_cross(across, v3_normalize(view)), sin(angle));
    shift = v3_scale(shift, NUDGE_PIXELS * height / settings.height);
    camera->target = v3_add(camera->target, shift);
    if (is_orthographic) camera->eye = v3_add(camera->eye, shift);
    return settings;
}

static glint_result compare_rays(const comparison *run)
{
    glint_validation *out = run->out;
    out->settings.samples = run->desc.max_samples < WHITTED_SAMPLES ? run->desc.max_samples : WHITTED_SAMPLES;
    TRY(render_anew(run, run->device, &out->settings, &out->device_image));
    TRY(render_anew(run, run->reference, &out->settings, &out->reference_image));

    envelope range;
    TRY(envelope_create(&out->reference_image, run->report, &range));
    glint_image image = {0};
    glint_result result = GLINT_OK;
    for (int i = 0; i < MOST_NUDGES && result == GLINT_OK; i++) {
        if (i >= LEAST_NUDGES && envelope_holds(&range, &out->device_image)) break;
        glint_settings moved = nudged(out->settings, i * GOLDEN_ANGLE);
        result = render_anew(run, run->reference, &moved, &image);
        if (result == GLINT_OK) envelope_add(&range, &image);
    }
    if (result == GLINT_OK) result = envelope_judge(&range, run->report, out);
    glint_image_destroy(&image);
    free(range.spans);
    return result;
}

/* Every batch of either side has a seed of its own, far from those that neighbouring seeds lead to. */
static glint_result add_batch(const comparison *run, tally *counts)
{
    glint_validation *out = run->out;
    glint_settings settings = out->settings;
    settings.samples = counts->batch_samples;
    settings.seed = settings.seed * 0x9e3779b1 + 2 * counts->batches;
    TRY(render_anew(run, run->device, &settings, &out->device_image));
    settings.seed++;
    TRY(render_anew(run, run->reference, &settings, &out->reference_image));
    tally_add(counts, &out->device_image, &out->reference_image);
    return GLINT_OK;
}

/* Reaches 1 when it is time to stop. Short of a sure failure it ignores the difference, so as not to skew the test. */
static double fraction_done(const comparison *run, const tally *counts, double seconds)
{
    if (tally_runaway_excess(counts) > 1) return 1;
    double detectable = tally_detectable_bias(counts);
    double sharpness =
        isfinite(detectable) ? pow(run->desc.bias / detectable, 2) : 1; /* more will not help a black picture */
    uint32_t most_batches = run->desc.max_samples / counts->batch_samples;
    double of_work =
        fmax(fmin(sharpness, (double)counts->batches / LEAST_BATCHES), (double)counts->batches / most_batches);
    return run->desc.seconds > 0 ? fmax(of_work, seconds / run->desc.seconds) : of_work;
}

static glint_result compare_batches(const comparison *run)
{
    glint_validation *out = run->out;
    uint32_t batch_samples = (uint32_t)clamp((double)run->desc.max_samples / LEAST_BATCHES, 1, BATCH_SAMPLES);
    tally counts;
    glint_result result = tally_create(out->settings.width, out->settings.height, batch_samples,
                                       run->desc.false_alarm_rate, run->report, &counts);
    double start = glint_seconds(), fraction = 0;
    while (result == GLINT_OK && fraction < 1) {
        result = add_batch(run, &counts);
        out->settings.samples = counts.batches * batch_samples;
        fraction = fraction_done(run, &counts, glint_seconds() - start);
        if (run->desc.progress) run->desc.progress(run->desc.user, fmin(fraction, 1), out->settings.samples);
    }
    if (result == GLINT_OK) tally_judge(&counts, out);
    tally_destroy(&counts);
    return result;
}

static glint_validation_desc with_defaults(glint_validation_desc desc)
{
    if (!desc.name) desc.name = "scene";
    if (desc.bias == 0) desc.bias = GLINT_VALIDATION_BIAS;
    if (desc.false_alarm_rate == 0) desc.false_alarm_rate = GLINT_VALIDATION_FALSE_ALARM_RATE;
    if (desc.max_samples == 0) desc.max_samples = GLINT_VALIDATION_MAX_SAMPLES;
    return desc;
}

static glint_result check_request(const glint_settings *settings, const glint_validation_desc *desc,
                                  glint_report *report)
{
    if (settings->integrator == GLINT_INTEGRATOR_RADIOSITY)
        return report_bad_input(report, "the CPU reference has no radiosity to validate it against; give --integrator "
                                        "path, or use 'glint compare' on a picture from each");
    if ((uint64_t)settings->width * settings->height > GLINT_VALIDATION_MAX_PIXELS)
        return report_bad_input(report, "%ux%u is too large to validate: the limit is %d pixels", settings->width,
                                settings->height, GLINT_VALIDATION_MAX_PIXELS);
    if (!(desc->bias > VALIDATE_ROUNDING))
        return report_bad_input(report, "a bias of %g would be lost in rounding", desc->bias);
    if (!(desc->false_alarm_rate > 0 && desc->false_alarm_rate < 1))
        return report_bad_input(report, "the false-alarm rate must be between 0 and 1");
    return GLINT_OK;
}

glint_result glint_validate(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                            const glint_validation_desc *desc, glint_report *report, glint_validation *out)
{
    comparison run = {.desc = with_defaults(*desc), .out = out, .report = report};
    *out = (glint_validation){.settings = *settings};
    out->settings.crop = (glint_rectangle){0}, out->settings.first_sample = 0;
    snprintf(out->name, sizeof out->name, "%s", run.desc.name);
    snprintf(out->device, sizeof out->device, "%s", glint_device_describe(device).name);
    glint_make_printable(out->name);
    glint_make_printable(out->device);
    TRY(check_request(settings, &run.desc, report));
    TRY(findings_create(out, report));

    double start = glint_seconds();
    glint_device *cpu;
    TRY(glint_device_open(&(glint_device_desc){.selector = "cpu"}, report, &cpu));
    glint_result result = glint_renderer_create(device, scene, settings, report, &run.device);
    if (result == GLINT_OK) result = glint_renderer_create(cpu, scene, settings, report, &run.reference);
    if (result == GLINT_OK)
        result = settings->integrator == GLINT_INTEGRATOR_WHITTED ? compare_rays(&run) : compare_batches(&run);
    if (result == GLINT_OK) findings_conclude(out, run.desc.bias);
    out->settings.seconds = glint_seconds() - start;
    glint_renderer_destroy(run.reference);
    glint_renderer_destroy(run.device);
    glint_result closed = glint_device_close(cpu, report);
    return result == GLINT_OK ? closed : result;
}
