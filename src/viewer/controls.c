/* What the mouse and the keys do. */
#include "viewer/command.h"
#include "viewer/state.h"

#include "base/array.h"
#include "base/vector.h"

#include <stdlib.h>

static const double first_flight = 1.0 / 60, longest_flight = 0.25; /* seconds, in one frame */
static const double exposure_step = 0.5, rotation_step = 15;

void controls_adopt_camera(viewer *app, glint_camera camera)
{
    navigation_adopt(&app->view, camera, NULL);
    app->needs_pivot = true;
    app->play.adopted = camera;
}

/* Each action gets +1 or -1, for the first or the second of its keys. */

static void frame_all(viewer *app, int step)
{
    (void)step;
    navigation_frame_all(&app->view, (double)app->shape.size.width / app->shape.size.height);
}

static void step_camera(viewer *app, int step)
{
    uint32_t count = glint_scene_describe(app->open.scene).cameras, index = app->camera_index;
    if (count == 0) {
        overlay_say(app, TO_WINDOW, "The scene has no cameras: back to the first view");
        controls_adopt_camera(app, app->open.settings.camera);
        return;
    }
    index = app->camera_index = index < count ? (index + count + step) % count : step > 0 ? 0 : count - 1;
    overlay_say(app, TO_TERMINAL_TOO, "camera %u: %s", index, glint_scene_camera_name(app->open.scene, index));
    controls_adopt_camera(app, glint_scene_camera(app->open.scene, index));
}

static void step_exposure(viewer *app, int step)
{
    float *exposure = &app->settings.look.exposure;
    *exposure = (float)clamp(*exposure + step * exposure_step, -GLINT_MAX_EXPOSURE, GLINT_MAX_EXPOSURE);
    overlay_say(app, TO_WINDOW, "Exposure %+.3g", *exposure);
}

static void step_tone(viewer *app, int step)
{
    enum { TONES = GLINT_TONE_NONE + 1 };
    glint_tone *tone = &app->settings.look.tone;
    *tone = (glint_tone)(((int)*tone + TONES + step) % TONES);
    overlay_say(app, TO_WINDOW, "Tone curve: %s", glint_tone_name(*tone));
}

static uint32_t deepest(glint_integrator integrator)
{
    return integrator == GLINT_INTEGRATOR_WHITTED ? GLINT_MAX_WHITTED_DEPTH : GLINT_MAX_DEPTH;
}

/* A depth or a sample count that was one integrator's default becomes the next one's. */
static void switch_integrator(viewer *app, int step)
{
    static const uint32_t depths[] = {GLINT_DEFAULT_PATH_DEPTH, GLINT_DEFAULT_WHITTED_DEPTH, GLINT_DEFAULT_PATH_DEPTH};
    static const uint32_t samples[] = {GLINT_DEFAULT_PATH_SAMPLES, GLINT_DEFAULT_WHITTED_SAMPLES,
                                       GLINT_DEFAULT_WHITTED_SAMPLES};
    glint_settings *settings = &app->settings;
    int count = COUNT_OF(depths), last = (int)settings->integrator - GLINT_INTEGRATOR_PATH;
    int next = (last + count + step) % count;
    settings->integrator = (glint_integrator)(GLINT_INTEGRATOR_PATH + next);
    if (settings->max_depth == depths[last] || settings->max_depth > deepest(settings->integrator))
        settings->max_depth = depths[next];
    if (settings->samples == samples[last] && !app->desc->options.samples) settings->samples = samples[next];
    overlay_say(app, TO_WINDOW, "Integrator: %s", glint_integrator_name(settings->integrator));
}

/* By ones while each bounce shows, and then by doubling. */
static void step_depth(viewer *app, int step)
{
    uint32_t *depth = &app->settings.max_depth;
    double next =
        step > 0 ? (*depth < 8 ? *depth + 1 : *depth * 2) : (*depth <= 8 ? *depth - 1 : fmax(*depth / 2.0, 8));
    *depth = (uint32_t)clamp(next, 1, deepest(app->settings.integrator));
    overlay_say(app, TO_WINDOW, "Depth %u", *depth);
}

static void switch_fresnel(viewer *app, int step)
{
    (void)step;
    glint_fresnel *fresnel = &app->settings.fresnel;
    *fresnel = *fresnel == GLINT_FRESNEL_EXACT ? GLINT_FRESNEL_SCHLICK : GLINT_FRESNEL_EXACT;
    overlay_say(app, TO_WINDOW, "Fresnel: %s", glint_fresnel_name(*fresnel));
}

static void step_aperture(viewer *app, int step)
{
    navigation_change_aperture(&app->view, step);
    overlay_say(app, TO_WINDOW, "Aperture %.3g", app->view.camera.aperture);
}

static void turn_environment(viewer *app, int step)
{
    double *rotation = &app->settings.environment_rotation;
    *rotation = fmod(*rotation + 360 + step * rotation_step, 360);
    overlay_say(app, TO_WINDOW, "Environment at %g degrees", *rotation);
}

static void switch_filter(viewer *app, int step)
{
    (void)step;
    app->shows_raw_samples = !app->shows_raw_samples;
    overlay_say(app, TO_WINDOW, app->shows_raw_samples ? "Raw samples" : "Filtered");
}

static void step_view(viewer *app, int step)
{
    app->view_index = (app->view_index + PICTURE_VIEWS + step) % PICTURE_VIEWS;
    overlay_say(app, TO_WINDOW, "View: %s", picture_view_name(app));
}

static void save(viewer *app, int step)
{
    (void)step;
    app->wants_save = true;
}

static void print_command(viewer *app, int step)
{
    (void)step;
    saving_print_command(app);
}

static void reload(viewer *app, int step)
{
    (void)step;
    app->wants_reload = true;
}

typedef enum effect { CHANGES_NOTHING, CHANGES_LOOK, CHANGES_SAMPLES } effect;

/* The keys that need a scene. */
static const struct binding {
    int keys[2];
    void (*act)(viewer *app, int step);
    effect changes;
    const char *help;
} bindings[] = {
    {{'f', 'F'}, frame_all, CHANGES_SAMPLES, "F\tFrame everything"},
    {{'c', 'C'}, step_camera, CHANGES_SAMPLES, "C\tNext camera (Shift: previous)"},
    {{'+', '-'}, step_exposure, CHANGES_LOOK, "- +\tExposure"},
    {{'=', '_'}, step_exposure, CHANGES_LOOK, NULL},
    {{'t', 'T'}, step_tone, CHANGES_LOOK, "T\tTone curve"},
    {{'x', 'X'}, switch_filter, CHANGES_LOOK, "X\tRaw samples, or filtered"},
    {{'v', 'V'}, step_view, CHANGES_LOOK, "V\tView albedo, normals, depth or cost"},
    {{'i', 'I'}, switch_integrator, CHANGES_SAMPLES, "I\tIntegrator: path, whitted or radiosity"},
    {{']', '['}, step_depth, CHANGES_SAMPLES, "[ ]\tDepth"},
    {{'n', 'N'}, switch_fresnel, CHANGES_SAMPLES, "N\tFresnel: Schlick or exact"},
    {{'.', ','}, step_aperture, CHANGES_SAMPLES, ", .\tAperture"},
    {{'r', 'R'}, turn_environment, CHANGES_SAMPLES, "R\tTurn the environment (Shift: back)"},
    {{'p', 'P'}, save, CHANGES_NOTHING, "P\tSave a PNG and an EXR"},
    {{'l', 'L'}, print_command, CHANGES_NOTHING, "L\tPrint the 'glint render' command line"},
    {{KEY_F5, KEY_F5}, reload, CHANGES_NOTHING, "F5\tReload"},
};

void controls_print_help(FILE *stream)
{
    fputs("Drag\tOrbit (Ctrl: look around)\n"
          "Right or Shift drag\tPan\n"
          "Wheel\tZoom\n"
          "Click\tName the object and its material\n"
          "Double click\tSet the pivot and the focus\n"
          "W A S D, Q E\tFly, down and up (Shift: faster)\n"
          "Space, arrows, 0-9\tPlay the animation, scrub, jump\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].help) fprintf(stream, "%s\n", bindings[i].help);
    fputs("Tab\tShow or hide the figures\n"
          "H, F1\tThis page\n"
          "Esc\tClose this page or an error, or else quit",
          stream);
}

static void close_topmost(viewer *app)
{
    if (app->shows_help)
        app->shows_help = false;
    else if (app->error[0])
        app->error[0] = 0;
    else
        app->wants_exit = true;
}

static void press_key(viewer *app, int key)
{
    app->needs_frame = true;
    if (key == KEY_ESCAPE) close_topmost(app);
    if (key == KEY_TAB) app->shows_status = !app->shows_status;
    if (key == KEY_F1 || key == 'h' || key == 'H' || key == '?') app->shows_help = !app->shows_help;
    playback_press_key(app, key);
    for (const struct binding *bound = bindings; app->open.renderer && bound < bindings + COUNT_OF(bindings); bound++) {
        if (key != bound->keys[0] && key != bound->keys[1]) continue;
        bound->act(app, key == bound->keys[0] ? 1 : -1);
        if (bound->changes == CHANGES_SAMPLES) picture_invalidate(app);
        if (bound->changes == CHANGES_LOOK) app->needs_picture = true;
    }
}

static const char *name_or_none(const char *name)
{
    return name && *name ? name : "(unnamed)";
}

static glint_result click(viewer *app, const gesture *input)
{
    glint_pick found;
    TRY(picture_pick(app, input->x, input->y, &found));
    if (!found.hit) {
        overlay_say(app, TO_WINDOW, "Nothing there");
    } else if (input->kind == GESTURE_CLICK) {
        overlay_say(app, TO_TERMINAL_TOO, "object: %s, material: %s", name_or_none(found.object),
                    name_or_none(found.material));
    } else {
        navigation_focus(&app->view, found.position);
        overlay_say(app, TO_TERMINAL_TOO, "pivot and focus at %.4g, %.4g, %.4g", found.position.x, found.position.y,
                    found.position.z);
        app->needs_pivot = false;
        if (app->view.camera.aperture > 0) picture_invalidate(app);
    }
    return GLINT_OK;
}

static bool is_click(const gesture *input)
{
    return input->kind == GESTURE_CLICK || input->kind == GESTURE_DOUBLE_CLICK;
}

static void move_camera(viewer *app, const gesture *input)
{
    if (input->kind == GESTURE_ORBIT) navigation_orbit(&app->view, input->x, input->y);
    if (input->kind == GESTURE_PAN) navigation_pan(&app->view, input->x, input->y);
    if (input->kind == GESTURE_LOOK_AROUND) navigation_look_around(&app->view, input->x, input->y);
    if (input->kind == GESTURE_ZOOM) navigation_zoom(&app->view, input->y);
    picture_invalidate(app);
}

static void fly(viewer *app)
{
    dvec3 flight = window_take_flight(app->frame);
    double now = glint_seconds(), seconds = app->last_flight_time > 0 ? now - app->last_flight_time : first_flight;
    bool is_flying = app->open.renderer && v3_length(flight) > 0;
    app->last_flight_time = is_flying ? now : 0;
    if (!is_flying) return;
    navigation_fly(&app->view, flight, fmin(seconds, longest_flight));
    picture_invalidate(app);
}

void controls_update_while_busy(viewer *app)
{
    for (const gesture *next; (next = window_peek_gesture(app->frame)) && !is_click(next) && !app->wants_save;) {
        gesture input;
        window_take_gesture(app->frame, &input);
        if (input.kind == GESTURE_KEY)
            press_key(app, input.key);
        else if (input.kind == GESTURE_DROP)
            opening_drop(app, input.path);
        else if (app->open.renderer)
            move_camera(app, &input);
    }
    fly(app);
}

glint_result controls_update(viewer *app)
{
    for (gesture input;;) {
        controls_update_while_busy(app);
        if (app->wants_save) {
            app->wants_save = false;
            TRY(saving_save_pictures(app));
        } else if (!window_take_gesture(app->frame, &input)) {
            return GLINT_OK;
        } else if (app->open.renderer) {
            TRY(click(app, &input));
        }
    }
}
