/* Rendering to the settings' limits. */
#include "render/renderer.h"

/* How long the caller may have to wait for its turn. */
#define SLICE_SECONDS 0.25

double glint_renderer_fraction(const glint_renderer *renderer)
{
    const glint_settings *settings = &renderer->settings;
    double of_time = settings->seconds > 0 ? renderer->progress.seconds / settings->seconds : 0;
    double of_samples = (double)renderer->progress.samples / settings->samples;
    return fmin(1, fmax(fmax(of_samples, of_time), renderer->adaptive.fraction));
}

glint_result glint_renderer_run(glint_renderer *renderer, bool (*go_on)(void *user, glint_renderer *renderer),
                                void *user, glint_report *report)
{
    const glint_settings *settings = &renderer->settings;
    const glint_progress *progress = &renderer->progress;
    for (bool is_first = true; glint_renderer_fraction(renderer) < 1; is_first = false) {
        if (!is_first && go_on && !go_on(user, renderer)) return report_fail(report, GLINT_CANCELLED, "cancelled");
        double seconds_left = settings->seconds > 0 ? settings->seconds - progress->seconds : INFINITY;
        TRY(glint_renderer_advance(renderer, settings->samples - progress->samples, fmin(seconds_left, SLICE_SECONDS),
                                   report));
    }
    return GLINT_OK;
}
