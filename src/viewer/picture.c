/* Keeps the renderer in step with the view, within the frame-time budget. */
#include "viewer/state.h"

#include "base/vector.h"

glint_settings viewer_settings(const viewer *app)
{
    glint_settings settings = app->settings;
    settings.camera = app->view.camera;
    settings.width = app->shape.size.width;
    settings.height = app->shape.size.height;
    return settings;
}

void picture_invalidate(viewer *app)
{
    app->needs_restart = true;
    pacing_note_move(&app->pace, glint_seconds());
}

static bool is_current(const viewer *app, VkExtent2D size)
{
    return !app->needs_restart && app->film.width == size.width && app->film.height == size.height;
}

bool picture_has_all_samples(const viewer *app)
{
    return app->progress.samples >= app->settings.samples ||
           (app->settings.seconds > 0 && app->progress.seconds >= app->settings.seconds);
}

bool picture_is_finished(const viewer *app)
{
    return !app->open.renderer || (is_current(app, app->shape.size) && picture_has_all_samples(app));
}

/* Restarts the renderer, unless it already has the view at this size. */
static glint_result catch_up(viewer *app, VkExtent2D size)
{
    if (is_current(app, size)) return GLINT_OK;
    glint_settings settings = viewer_settings(app);
    settings.width = size.width, settings.height = size.height;
    app->needs_restart = false;
    app->film = size;
    app->progress = (glint_progress){0};
    return glint_renderer_restart(app->open.renderer, &settings, app->report);
}

static glint_result add_samples(viewer *app, double seconds)
{
    glint_progress before = app->progress;
    TRY(glint_renderer_advance(app->open.renderer, app->settings.samples - before.samples, seconds, app->report));
    app->progress = glint_renderer_progress(app->open.renderer);
    double pixel_samples = (double)app->film.width * app->film.height * (app->progress.samples - before.samples);
    pacing_note_work(&app->pace, pixel_samples, app->progress.seconds - before.seconds);
    app->rates.rays += (double)(app->progress.rays - before.rays);
    app->needs_picture = true;
    return GLINT_OK;
}

glint_result picture_advance(viewer *app)
{
    if (!app->open.renderer) return GLINT_OK;
    if (!picture_is_finished(app)) {
        double now = glint_seconds();
        /* A move is shown at the moving resolution, however late its frame comes. */
        if (app->needs_restart && app->pace.moving_until > 0) pacing_note_move(&app->pace, now);
        frame_plan plan = pacing_plan(&app->pace, app->shape.size.width, app->shape.size.height, now);
        TRY(catch_up(app, (VkExtent2D){plan.width, plan.height}));
        if (!picture_has_all_samples(app)) TRY(add_samples(app, plan.seconds));
    }
    if (!app->needs_picture) return GLINT_OK;
    app->needs_picture = false;
    app->needs_frame = true;
    VkBuffer pixels;
    TRY(glint_renderer_display(app->open.renderer, app->settings.look, app->report, &pixels));
    return presenter_set_picture(app->screen, pixels, app->film, app->report);
}

glint_result picture_pick(viewer *app, double x, double y, glint_pick *out)
{
    TRY(catch_up(app, app->shape.size));
    uint32_t column = (uint32_t)clamp(x * app->film.width, 0, app->film.width - 1);
    uint32_t row = (uint32_t)clamp(y * app->film.height, 0, app->film.height - 1);
    return glint_renderer_pick(app->open.renderer, column, row, app->report, out);
}

glint_result picture_read(viewer *app, glint_image *out)
{
    TRY(catch_up(app, app->shape.size));
    if (app->progress.samples == 0) TRY(add_samples(app, 0));
    return glint_renderer_read(app->open.renderer, app->report, out);
}
