#include "setup/settings.h"

#include "base/report.h"
#include "film/film.h"
#include "scene/check.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_SECONDS = 55,
};

const char *glint_integrator_name(glint_integrator integrator)
{
    static const char *const names[] = {NULL, "path", "whitted", "radiosity"};
    return (size_t)integrator < COUNT_OF(names) ? names[integrator] : NULL;
}

const char *glint_fresnel_name(glint_fresnel fresnel)
{
    return fresnel == GLINT_FRESNEL_SCHLICK ? "schlick" : fresnel == GLINT_FRESNEL_EXACT ? "exact" : NULL;
}

glint_rectangle glint_settings_window(const glint_settings *settings)
{
    glint_rectangle crop = settings->crop;
    bool is_cropped = crop.x || crop.y || crop.width || crop.height;
    return is_cropped ? crop : (glint_rectangle){0, 0, settings->width, settings->height};
}

static glint_result check_share(const glint_settings *settings, glint_report *report)
{
    if (settings->first_sample > GLINT_MAX_SAMPLES - settings->samples)
        return report_bad_input(report, "%u samples from sample %u on pass the limit of %d a pixel", settings->samples,
                                settings->first_sample, GLINT_MAX_SAMPLES);
    return film_check_window(settings->width, settings->height, glint_settings_window(settings), report);
}

static glint_result check_choices(const glint_settings *settings, glint_report *report)
{
    if (!glint_integrator_name(settings->integrator))
        return report_bad_input(report, "there is no integrator %d", (int)settings->integrator);
    if (!glint_fresnel_name(settings->fresnel))
        return report_bad_input(report, "there is no Fresnel mode %d", (int)settings->fresnel);
    if (!glint_tone_name(settings->look.tone))
        return report_bad_input(report, "there is no tone curve %d", (int)settings->look.tone);
    return GLINT_OK;
}

const char *settings_extra_asked_for(const glint_settings *settings)
{
    return settings->has_passes       ? "passes"
           : settings->is_transparent ? "a transparent background"
           : settings->noise > 0      ? "a noise target"
                                      : NULL;
}

static glint_result check_extras(const glint_settings *settings, glint_report *report)
{
    if (settings->noise != 0 && !(settings->noise >= GLINT_LOWEST_NOISE && settings->noise <= 1))
        return report_bad_input(report, "the noise target %g is outside the limits of %g to 1", settings->noise,
                                GLINT_LOWEST_NOISE);
    if (settings->noise > 0 && settings->first_sample)
        return report_bad_input(report, "a share of the samples cannot have a noise target");
    const char *extra = settings_extra_asked_for(settings);
    if (extra && settings->integrator != GLINT_INTEGRATOR_PATH)
        return report_bad_input(report, "the %s integrator cannot render with %s; --integrator path can",
                                glint_integrator_name(settings->integrator), extra);
    return GLINT_OK;
}

glint_result settings_check(const glint_settings *settings, glint_report *report)
{
    uint32_t width = settings->width, height = settings->height;
    if (!width || !height || width > GLINT_MAX_IMAGE_SIDE || height > GLINT_MAX_IMAGE_SIDE ||
        (uint64_t)width * height > GLINT_MAX_IMAGE_PIXELS)
        return report_bad_input(report, "the size %ux%u is outside the limits: 1 to %d pixels a side, and %d in all",
                                width, height, GLINT_MAX_IMAGE_SIDE, GLINT_MAX_IMAGE_PIXELS);
    if (!settings->samples || settings->samples > GLINT_MAX_SAMPLES)
        return report_bad_input(report, "%u samples a pixel are outside the limits of 1 to %d", settings->samples,
                                GLINT_MAX_SAMPLES);
    if (!(settings->seconds >= 0 && isfinite(settings->seconds)))
        return report_bad_input(report, "the time limit is %g seconds; it must be finite and not negative",
                                settings->seconds);
    TRY(check_share(settings, report));
    TRY(check_choices(settings, report));
    TRY(check_extras(settings, report));
    bool is_whitted = settings->integrator == GLINT_INTEGRATOR_WHITTED;
    uint32_t depth_limit = is_whitted ? GLINT_MAX_WHITTED_DEPTH : GLINT_MAX_DEPTH;
    if (!settings->max_depth || settings->max_depth > depth_limit)
        return report_bad_input(report, "the depth %u is outside the %s integrator's limits of 1 to %u",
                                settings->max_depth, glint_integrator_name(settings->integrator), depth_limit);
    if (settings->patches > GLINT_MAX_PATCHES || settings->patch_rays > GLINT_MAX_PATCH_RAYS)
        return report_bad_input(report, "%u patches of %u rays are outside the limits of %d and %d", settings->patches,
                                settings->patch_rays, GLINT_MAX_PATCHES, GLINT_MAX_PATCH_RAYS);
    if (!isfinite(settings->environment_rotation))
        return report_bad_input(report, "the environment's rotation is not finite");
    if (!(fabsf(settings->look.exposure) <= GLINT_MAX_EXPOSURE))
        return report_bad_input(report, "the exposure %g is outside the limits of -%d to %d stops",
                                settings->look.exposure, GLINT_MAX_EXPOSURE, GLINT_MAX_EXPOSURE);
    return scene_check_camera(&settings->camera, report);
}

glint_options settings_merge_wishes(const glint_options *options, const glint_options *wishes)
{
    glint_options merged = *options;
    if (!options->width && !options->height) merged.width = wishes->width, merged.height = wishes->height;
    /* Either says when to stop: the scene's time must not cut stated samples short, nor the reverse. */
    if (!options->samples && options->seconds == 0 && options->noise == 0)
        merged.samples = wishes->samples, merged.seconds = wishes->seconds;
    if (!options->has_seed) merged.seed = wishes->has_seed ? wishes->seed : 0;
    if (!options->integrator) merged.integrator = wishes->integrator;
    if (!options->fresnel) merged.fresnel = wishes->fresnel;
    if (!options->patches) merged.patches = wishes->patches;
    if (!options->patch_rays) merged.patch_rays = wishes->patch_rays;
    if (!options->max_depth) {
        /* A depth that the scene chose for paths is no reason to refuse another integrator. */
        bool is_too_deep =
            options->integrator == GLINT_INTEGRATOR_WHITTED && wishes->max_depth > GLINT_MAX_WHITTED_DEPTH;
        merged.max_depth = is_too_deep ? 0 : wishes->max_depth;
    }
    if (!options->exposure_mode) {
        merged.exposure_mode = wishes->exposure_mode;
        merged.look.exposure = wishes->look.exposure;
    }
    if (!options->has_tone) merged.look.tone = wishes->has_tone ? wishes->look.tone : GLINT_TONE_NEUTRAL;
    return merged;
}

static uint32_t whole_pixels(double length)
{
    return (uint32_t)clamp(round(length), 1, UINT32_MAX);
}

/* An unstated size has as many pixels as the default one, in the camera's shape. */
static void choose_size(glint_settings *settings, double camera_aspect, glint_report *report)
{
    if (settings->width && settings->height) return;
    double aspect = camera_aspect > 0 ? clamp(camera_aspect, 0.01, 100) : (double)DEFAULT_WIDTH / DEFAULT_HEIGHT;
    if (!settings->width && !settings->height)
        settings->height = 2 * whole_pixels(sqrt(DEFAULT_WIDTH * DEFAULT_HEIGHT / aspect) / 2);
    if (!settings->width) settings->width = whole_pixels(settings->height * aspect);
    if (!settings->height) settings->height = whole_pixels(settings->width / aspect);
    report_note(report, "size: %ux%u%s (--size sets it)", settings->width, settings->height,
                camera_aspect > 0 ? ", the camera's aspect ratio" : "");
}

glint_settings settings_from_options(const glint_options *options, double aspect, glint_report *report)
{
    bool is_whitted = options->integrator == GLINT_INTEGRATOR_WHITTED;
    glint_settings settings = {
        .width = options->width,
        .height = options->height,
        .samples = options->samples,
        .seconds = options->seconds,
        .seed = options->seed,
        .max_depth = options->max_depth,
        .integrator = options->integrator ? options->integrator : GLINT_INTEGRATOR_PATH,
        .fresnel = options->fresnel ? options->fresnel : GLINT_FRESNEL_SCHLICK,
        .patches = options->patches,
        .patch_rays = options->patch_rays,
        .look = {options->exposure_mode == GLINT_EXPOSURE_FIXED ? options->look.exposure : 0, options->look.tone},
        .has_passes = options->has_passes,
        .is_transparent = options->is_transparent,
        .noise = options->noise,
    };
    choose_size(&settings, aspect, report);
    if (!settings.max_depth) settings.max_depth = is_whitted ? GLINT_DEFAULT_WHITTED_DEPTH : GLINT_DEFAULT_PATH_DEPTH;
    if (!settings.samples && settings.noise > 0) settings.samples = GLINT_DEFAULT_NOISE_SAMPLES;
    if (!settings.samples && settings.seconds == 0) {
        settings.samples =
            settings.integrator == GLINT_INTEGRATOR_PATH ? GLINT_DEFAULT_PATH_SAMPLES : GLINT_DEFAULT_WHITTED_SAMPLES;
        settings.seconds = DEFAULT_SECONDS;
    }
    if (!settings.samples) settings.samples = GLINT_MAX_SAMPLES;
    return settings;
}
