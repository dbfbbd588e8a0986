/* The public calls: which picture to give, and how strongly to filter it. */
#include "glint/vulkan.h"
#include "render/renderer.h"

enum { LAST_FILTERED_SAMPLE = 1024 };
static const double fading_share = 0.75; /* of the samples up to there */

glint_result glint_renderer_move(glint_renderer *renderer, const glint_settings *settings, glint_report *report)
{
    glint_settings fresh = *settings;
    /* Only `path` has noise to vary. The others' pictures would shake. */
    if (settings->integrator == GLINT_INTEGRATOR_PATH) fresh.seed += ++renderer->preview.moves * 0x9e3779b9u;
    TRY(glint_renderer_restart(renderer, &fresh, report));
    renderer->preview.is_moving = true;
    return GLINT_OK;
}

static bool has_noise(const glint_renderer *renderer)
{
    return renderer->progress.samples > 0 && renderer->settings.integrator == GLINT_INTEGRATOR_PATH;
}

static filter_desc preview_desc(const glint_renderer *renderer, glint_look look)
{
    uint32_t samples = renderer->progress.samples;
    double left = 1 - samples / fmin(renderer->settings.samples, LAST_FILTERED_SAMPLE);
    double strength = !has_noise(renderer) ? 0 : renderer->preview.is_moving ? 1 : clamp(left / fading_share, 0, 1);
    return (filter_desc){.samples = samples, .strength = (float)strength, .uses_history = true, .look = look};
}

glint_result glint_renderer_display_preview(glint_renderer *renderer, glint_look look, glint_report *report,
                                            VkBuffer *out)
{
    TRY(renderer_check_vulkan(renderer, report));
    filter_desc desc = preview_desc(renderer, look);
    if (desc.strength == 0) return glint_renderer_display(renderer, look, report, out);
    TRY(preview_filter(&renderer->preview, &renderer->tracer, desc, report, NULL));
    *out = renderer->tracer.buffers[BUFFER_DISPLAY].handle;
    return GLINT_OK;
}

static glint_result read_filtered(glint_renderer *renderer, filter_desc desc, glint_report *report, glint_image *out)
{
    *out = (glint_image){0};
    TRY(renderer_check_vulkan(renderer, report));
    if (desc.strength == 0) return glint_renderer_read(renderer, report, out);
    return preview_filter(&renderer->preview, &renderer->tracer, desc, report, out);
}

glint_result glint_renderer_read_preview(glint_renderer *renderer, glint_report *report, glint_image *out)
{
    return read_filtered(renderer, preview_desc(renderer, renderer->settings.look), report, out);
}

glint_result glint_renderer_denoise(glint_renderer *renderer, glint_report *report, glint_image *out)
{
    filter_desc desc = {
        .samples = renderer->progress.samples, .strength = has_noise(renderer), .look = renderer->settings.look};
    return read_filtered(renderer, desc, report, out);
}

static glint_result make_pass(glint_renderer *renderer, glint_pass pass, glint_report *report, glint_image *out)
{
    TRY(renderer_check_vulkan(renderer, report));
    if ((unsigned)pass >= GLINT_PASS_COUNT) return report_bad_input(report, "there is no pass %d", (int)pass);
    return preview_pass(&renderer->preview, &renderer->tracer, renderer->progress.samples, pass, report, out);
}

glint_result glint_renderer_read_pass(glint_renderer *renderer, glint_pass pass, glint_report *report, glint_image *out)
{
    *out = (glint_image){0};
    return make_pass(renderer, pass, report, out);
}

glint_result glint_renderer_display_pass(glint_renderer *renderer, glint_pass pass, double grey_depth,
                                         glint_report *report, VkBuffer *out)
{
    renderer->tracer.preview.grey_depth = (float)grey_depth;
    TRY(make_pass(renderer, pass, report, NULL));
    *out = renderer->tracer.buffers[BUFFER_DISPLAY].handle;
    return GLINT_OK;
}
