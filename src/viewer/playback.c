/* Playing and scrubbing an animation. A scene opens as the still that `render` shows, and is read again with its
   animation at the first of these keys. */
#include "viewer/state.h"

#include "base/vector.h"

enum { TIMELINE_MARKS = 30 };

static double last_frame(const viewer *app)
{
    return glint_scene_last_frame(app->open.scene, GLINT_DEFAULT_FPS);
}

bool playback_has_animation(const viewer *app)
{
    return app->open.scene && glint_scene_duration(app->open.scene) > 0;
}

/* Past either end, it goes round. */
static void go_to(viewer *app, double frame)
{
    double count = last_frame(app) + 1;
    uint32_t wanted = (uint32_t)(frame - count * floor(frame / count));
    if (wanted != app->play.frame) picture_invalidate(app);
    app->play.frame = wanted;
}

static void start_clock(playback *play)
{
    play->start_time = glint_seconds() - (double)play->frame / GLINT_DEFAULT_FPS;
}

void playback_press_key(viewer *app, int key)
{
    bool is_digit = key >= '0' && key <= '9';
    if (!app->open.scene || !(is_digit || key == ' ' || key == KEY_LEFT || key == KEY_RIGHT)) return;
    playback *play = &app->play;
    if (!playback_has_animation(app)) {
        if (app->open.options.is_animated || glint_scene_describe(app->open.scene).animations == 0) {
            overlay_say(app, TO_WINDOW, "The scene has no animation");
        } else {
            app->wants_reload |= !play->waiting_key;
            play->waiting_key = key;
        }
        return;
    }
    if (is_digit) go_to(app, round((key - '0') * last_frame(app) / 10));
    if (key == KEY_LEFT || key == KEY_RIGHT) go_to(app, play->frame + (key == KEY_LEFT ? -1.0 : 1.0));
    if (!is_digit) play->is_playing = key == ' ' && !play->is_playing;
    start_clock(play);
}

void playback_take_scene(viewer *app)
{
    playback *play = &app->play;
    int key = app->is_reloading ? play->waiting_key : 0;
    if (!app->is_reloading || !playback_has_animation(app)) *play = (playback){.adopted = play->adopted};
    play->waiting_key = 0, play->posed_frame = UINT32_MAX;
    go_to(app, play->frame);
    playback_press_key(app, key);
}

void playback_update(viewer *app)
{
    if (app->play.is_playing) go_to(app, (glint_seconds() - app->play.start_time) * GLINT_DEFAULT_FPS);
}

static bool is_same_point(dvec3 a, dvec3 b)
{
    return v3_length(v3_sub(a, b)) == 0;
}

/* The view rides with an animated camera until the user moves it. */
static void follow_camera(viewer *app)
{
    glint_camera *view = &app->view.camera, followed = *view;
    if (!is_same_point(view->eye, app->play.adopted.eye) || !is_same_point(view->target, app->play.adopted.target))
        return;
    glint_options options = app->open.options;
    char index[16];
    snprintf(index, sizeof index, "%u", app->camera_index);
    if (app->camera_index != UINT32_MAX) options.camera = index;
    glint_scene_follow_camera(app->open.scene, &options, &followed);
    if (is_same_point(view->eye, followed.eye) && is_same_point(view->target, followed.target) &&
        is_same_point(view->up, followed.up))
        return;
    followed.aperture = view->aperture, followed.focus_distance = view->focus_distance;
    controls_adopt_camera(app, followed);
}

bool playback_pose(viewer *app)
{
    playback *play = &app->play;
    if (!playback_has_animation(app) || play->frame == play->posed_frame) return false;
    play->posed_frame = play->frame;
    glint_report report = {0};
    if (glint_scene_pose(app->open.scene, (double)play->frame / GLINT_DEFAULT_FPS, &report) != GLINT_OK) {
        play->is_playing = false;
        overlay_show_error(app, report.error);
    }
    follow_camera(app);
    return true;
}

void playback_print_status(const viewer *app, FILE *stream)
{
    if (!playback_has_animation(app)) {
        if (glint_scene_describe(app->open.scene).animations > 0) fputs("\nSpace plays the animation", stream);
        return;
    }
    double last = last_frame(app);
    int place = (int)round((TIMELINE_MARKS - 1) * app->play.frame / fmax(last, 1));
    fputs("\n[", stream);
    for (int i = 0; i < TIMELINE_MARKS; i++)
        fputc(i == place ? '|' : i < place ? '=' : '-', stream);
    fprintf(stream, "] frame %u of %.0f", app->play.frame, last);
}
