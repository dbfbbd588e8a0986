/* What the panels and the title bar say. */
#include "viewer/command.h"
#include "viewer/state.h"

#include <stdarg.h>

static const double message_seconds = 4;
enum { FULL_STATUS_WIDTH = 480 }; /* pixels; in a narrower window the figures would hide the picture */

static void pass_note(const viewer *app, const char *text)
{
    if (app->report->note) app->report->note(app->report->user, text);
}

void overlay_say(viewer *app, audience heard_by, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->message, sizeof app->message, format, arguments);
    va_end(arguments);
    glint_make_printable(app->message);
    app->message_until = glint_seconds() + message_seconds;
    app->needs_frame = true;
    if (heard_by == TO_TERMINAL_TOO) pass_note(app, app->message);
}

void overlay_show_error(viewer *app, const char *error)
{
    snprintf(app->error, sizeof app->error, "error: %s", error);
    app->needs_frame = true;
    pass_note(app, app->error);
}

static void print_status(const viewer *app, FILE *stream)
{
    const glint_settings *settings = &app->settings;
    fprintf(stream, "%u", app->progress.samples);
    if (app->shape.size.width < FULL_STATUS_WIDTH) {
        fputs(" samples", stream);
        return;
    }
    if (settings->samples < GLINT_MAX_SAMPLES) fprintf(stream, " of %u", settings->samples);
    fprintf(stream, " samples at %ux%u", app->film.width, app->film.height);
    if (app->view_index > 0 || app->shows_raw_samples)
        fprintf(stream, ", %s", app->view_index > 0 ? picture_view_name(app) : "raw");
    if (picture_is_finished(app))
        fprintf(stream, ", done in %.1f s", app->progress.seconds);
    else if (app->rates.frames_per_second > 0)
        fprintf(stream, ", %.1f fps, %.2f Mrays/s", app->rates.frames_per_second, app->rates.rays_per_second / 1e6);
    fprintf(stream, "\n%s, depth %u, %s, %s %+.3g EV\n%s  -  H for help", glint_integrator_name(settings->integrator),
            settings->max_depth, glint_fresnel_name(settings->fresnel), glint_tone_name(settings->look.tone),
            settings->look.exposure, app->device_info.name);
    playback_print_status(app, stream);
}

static void print_middle(const viewer *app, FILE *stream)
{
    if (app->shows_help)
        controls_print_help(stream);
    else
        fputs("Drop a scene or a model here:\nGlint JSON, glTF, GLB, OBJ, PLY or STL.\n\n"
              "An HDR or EXR panorama lights it.\nH shows the keys.",
              stream);
}

static void add_panel(viewer *app, panel_place place, void (*print)(const viewer *, FILE *))
{
    char text[2048] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (!stream) return;
    print(app, stream);
    fclose(stream);
    sheet_add(&app->page, place, PANEL_PLAIN, text);
}

void overlay_draw(viewer *app)
{
    bool is_loading = app->job.step != LOADER_IDLE;
    sheet_begin(&app->page, app->shape.size.width, app->shape.size.height, app->shape.density);
    if (app->open.scene && app->shows_status && !app->shows_help) add_panel(app, PANEL_TOP_LEFT, print_status);
    if (app->shows_help || (!app->open.scene && !is_loading)) add_panel(app, PANEL_MIDDLE, print_middle);
    if (is_loading) {
        char text[512];
        loader_describe(&app->job, text, sizeof text);
        sheet_add(&app->page, app->open.scene ? PANEL_BOTTOM_LEFT : PANEL_MIDDLE, PANEL_PLAIN, text);
    } else if (app->error[0]) {
        sheet_add(&app->page, PANEL_BOTTOM_LEFT, PANEL_ERROR, app->error);
    } else if (app->message[0] && app->shows_status) {
        sheet_add(&app->page, PANEL_BOTTOM_LEFT, PANEL_PLAIN, app->message);
    }
}

void overlay_update(viewer *app)
{
    if (app->message[0] && glint_seconds() > app->message_until) {
        app->message[0] = 0;
        app->needs_frame = true;
    }
    bool is_loading = app->job.step != LOADER_IDLE;
    const char *path = is_loading ? app->job.loaded.path : app->open.path;
    const char *doing = is_loading                 ? "loading"
                        : picture_is_finished(app) ? "done"
                        : app->shape.is_hidden     ? "paused"
                                                   : "rendering";
    char title[400] = "Glint";
    if (path) snprintf(title, sizeof title, "%.300s (%s) - Glint", file_name(path), doing);
    glint_make_printable(title);
    window_set_title(app->frame, title);
}
