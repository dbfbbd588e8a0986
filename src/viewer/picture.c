/* Keeps the renderer in step with the view, within the frame-time budget. */
#include "viewer/state.h"

#include "base/vector.h"

static const double interlude_period = 0.02; /* seconds */

static const struct {
    const char *name;
    glint_pass pass;
} views[PICTURE_VIEWS] = {
    {"picture", GLINT_PASS_COUNT}, {"albedo", GLINT_PASS_ALBEDO},       {"normals", GLINT_PASS_NORMAL},
    {"depth", GLINT_PASS_DEPTH},   {"traversal cost", GLINT_PASS_COST},
};

const char *picture_view_name(const viewer *app)
{
    return views[app->view_index].name;
}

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

static bool is_current(const viewer *app, VkExtent2D size, bool is_moving)
{
    return !app->needs_restart && app->film.width == size.width && app->film.height == size.height &&
           app->is_film_moving == is_moving;
}

bool picture_has_all_samples(const viewer *app)
{
    return app->progress.samples >= app->settings.samples ||
           (app->settings.seconds > 0 && app->progress.seconds >= app->settings.seconds);
}

bool picture_is_finished(const viewer *app)
{
    return !app->open.renderer || (is_current(app, app->shape.size, false) && picture_has_all_samples(app));
}

/* Restarts the renderer, unless it already has the view at this size. */
static glint_result catch_up(viewer *app, VkExtent2D size, bool is_moving)
{
    if (is_current(app, size, is_moving)) return GLINT_OK;
    bool is_posed = playback_pose(app);
    glint_settings settings = viewer_settings(app);
    settings.width = size.width, settings.height = size.height;
    app->needs_restart = false;
    app->film = size;
    app->is_film_moving = is_moving;
    app->progress = (glint_progress){0};
    if (is_posed) TRY(glint_renderer_update(app->open.renderer, &settings, app->report));
    if (is_moving) return glint_renderer_move(app->open.renderer, &settings, app->report);
    return glint_renderer_restart(app->open.renderer, &settings, app->report);
}

static glint_result add_samples(viewer *app, double seconds, glint_report *report)
{
    glint_progress before = app->progress;
    TRY(glint_renderer_advance(app->open.renderer, app->settings.samples - before.samples, seconds, report));
    app->progress = glint_renderer_progress(app->open.renderer);
    app->rates.rays += (double)(app->progress.rays - before.rays);
    return GLINT_OK;
}

static glint_result display(viewer *app, glint_report *report, VkBuffer *pixels)
{
    glint_renderer *renderer = app->open.renderer;
    double pivot_distance = v3_length(v3_sub(app->view.pivot, app->view.camera.eye));
    if (app->view_index > 0)
        return glint_renderer_display_pass(renderer, views[app->view_index].pass, pivot_distance, report, pixels);
    /* A time limit ends the picture before the filter has faded. */
    if (app->shows_raw_samples || picture_is_finished(app))
        return glint_renderer_display(renderer, app->settings.look, report, pixels);
    return glint_renderer_display_preview(renderer, app->settings.look, report, pixels);
}

/* Adds samples for about `seconds` unless it has them all, and hands over the picture if that is due. */
static glint_result draw(viewer *app, double seconds, glint_report *report)
{
    glint_progress before = app->progress;
    double start = glint_seconds();
    if (!picture_has_all_samples(app)) {
        TRY(add_samples(app, seconds, report));
        app->needs_frame = true;
        app->needs_picture |= before.samples == 0 || picture_has_all_samples(app) ||
                              pacing_wants_picture(&app->pace, app->progress.seconds);
    }
    if (!app->needs_picture) return GLINT_OK;
    app->needs_picture = false;
    double rendered = glint_seconds();
    VkBuffer pixels;
    TRY(display(app, report, &pixels));
    double pixel_samples = (double)app->film.width * app->film.height * (app->progress.samples - before.samples);
    if (pixel_samples > 0) {
        pacing_note_work(&app->pace, pixel_samples, glint_seconds() - start);
        pacing_note_picture(&app->pace, app->progress.seconds, rendered - start, glint_seconds() - rendered);
    }
    app->needs_frame = true;
    return presenter_set_picture(app->screen, pixels, app->film, report);
}

typedef struct interlude {
    viewer *app;
    double due; /* glint_seconds */
    glint_result result;
} interlude;

static bool attend_to_window(void *user)
{
    interlude *pause = user;
    viewer *app = pause->app;
    if (glint_seconds() < pause->due) return false;
    pause->result = viewer_stay_responsive(app);
    pause->due = glint_seconds() + interlude_period;
    return pause->result != GLINT_OK || app->needs_restart || (app->wants_exit && !app->desc->screenshot);
}

/* One sample at full size can take a slow device seconds, so input goes on meanwhile, and a move abandons it. */
static glint_result draw_attentively(viewer *app, double seconds)
{
    interlude pause = {app, glint_seconds() + seconds, GLINT_OK};
    glint_report report = {.should_cancel = attend_to_window, .user = &pause};
    glint_result result = draw(app, seconds, &report);
    if (result == GLINT_OK) return GLINT_OK;
    if (result != GLINT_CANCELLED) return viewer_fail(app->report, result, "%s", report.error);
    app->needs_restart = true;
    app->needs_picture = false;
    return pause.result;
}

static glint_result pick(viewer *app, double x, double y, glint_pick *out)
{
    uint32_t column = (uint32_t)clamp(x * app->film.width, 0, app->film.width - 1);
    uint32_t row = (uint32_t)clamp(y * app->film.height, 0, app->film.height - 1);
    return glint_renderer_pick(app->open.renderer, column, row, app->report, out);
}

static glint_result find_pivot(viewer *app)
{
    glint_pick middle;
    TRY(pick(app, 0.5, 0.5, &middle));
    navigation_adopt(&app->view, app->view.camera, middle.hit ? &middle.position : NULL);
    app->needs_pivot = false;
    return GLINT_OK;
}

glint_result picture_advance(viewer *app)
{
    if (!app->open.renderer) return GLINT_OK;
    double now = glint_seconds();
    /* A move is shown at the moving resolution, however late its frame comes. */
    if (app->needs_restart && app->pace.moving_until > 0) pacing_note_move(&app->pace, now);
    bool is_moving = pacing_is_moving(&app->pace, now);
    frame_plan plan = pacing_plan(&app->pace, app->shape.size.width, app->shape.size.height, now);
    if (!picture_is_finished(app)) {
        TRY(catch_up(app, (VkExtent2D){plan.width, plan.height}, is_moving));
        if (app->needs_pivot) TRY(find_pivot(app));
    }
    /* Moving frames always finish, or a long drag would show nothing; counted ones must each add a sample. */
    if (is_moving || app->desc->exit_after) return draw(app, plan.seconds, app->report);
    return draw_attentively(app, plan.seconds);
}

glint_result picture_pick(viewer *app, double x, double y, glint_pick *out)
{
    TRY(catch_up(app, app->shape.size, false));
    return pick(app, x, y, out);
}

glint_result picture_read(viewer *app, glint_image *out)
{
    TRY(catch_up(app, app->shape.size, false));
    if (app->progress.samples == 0) {
        TRY(add_samples(app, 0, app->report));
        app->needs_picture = true;
    }
    return glint_renderer_read(app->open.renderer, app->report, out);
}
