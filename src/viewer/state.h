/* The running viewer, and the parts that act on it. */
#ifndef GLINT_VIEWER_STATE_H
#define GLINT_VIEWER_STATE_H

#include "glint/animation.h"
#include "viewer/live_shaders.h"
#include "viewer/loader.h"
#include "viewer/navigation.h"
#include "viewer/pacing.h"
#include "viewer/presenter.h"
#include "viewer/viewer.h"
#include "viewer/window.h"

/* Rates over about the last half second of rendering. */
typedef struct meter {
    double frames, rays, seconds;
    double frames_per_second, rays_per_second;
} meter;

typedef struct playback {
    bool is_playing;
    uint32_t frame, posed_frame; /* the wanted one, and the one that the scene is at */
    double start_time;           /* glint_seconds at frame 0, while playing */
    int waiting_key;             /* pressed before the animation was read, or 0 */
    glint_camera adopted;        /* the last view that the user did not steer to */
} playback;

typedef struct viewer {
    const viewer_desc *desc;
    glint_report *report;
    glint_device *device;
    glint_device_info device_info;
    window *frame;
    presenter *screen;
    window_state shape;

    document open;
    loader job;
    char *wanted_scene, *dropped_environment; /* to load when the loader is free */
    bool wants_reload, is_reloading, wants_scene_size;
    double next_watch_time;
    live_shaders shaders;

    navigation view;
    glint_settings settings; /* as the controls have left them; viewer_settings adds the camera and the size */
    double last_flight_time; /* 0 unless flying */
    uint32_t camera_index;   /* UINT32_MAX unless one of the scene's was the last taken */

    playback play;
    pacing pace;
    VkExtent2D film;     /* the renderer's size */
    bool is_film_moving; /* its random numbers are not `render`'s */
    bool shows_raw_samples;
    uint32_t view_index; /* see picture_view_name */
    glint_progress progress;
    bool needs_pivot, needs_restart, needs_picture, needs_frame;
    meter rates;
    uint32_t frames_shown; /* with the first scene open, if there is one */

    sheet page;
    bool shows_status, shows_help, wants_save, wants_exit;
    char message[1024], error[1200]; /* an error stays until a load succeeds or it is dismissed */
    double message_until;
} viewer;

/* viewer.c */

/* Draws the latest picture and the overlay, if the window is to be seen and they have changed. */
glint_result viewer_show_frame(viewer *app);

/* Takes input and redraws the overlay in the middle of a slow sample. */
glint_result viewer_stay_responsive(viewer *app);

/* picture.c */

/* The settings of the view at the window's full size. */
glint_settings viewer_settings(const viewer *app);

/* Drops the samples, and lets the resolution fall for a moment if the device is slow. */
void picture_invalidate(viewer *app);

/* The window shows one of these: 0 is the picture, and the rest are passes. */
enum { PICTURE_VIEWS = 5 };
const char *picture_view_name(const viewer *app);

/* The first holds at any resolution; the second only for the present view at full size, or with no scene. */
bool picture_has_all_samples(const viewer *app);
bool picture_is_finished(const viewer *app);

/* Renders for one frame's budget if there is anything to do, and hands the result to the presenter. */
glint_result picture_advance(viewer *app);

/* What lies at these fractions of the window's width and height. */
glint_result picture_pick(viewer *app, double x, double y, glint_pick *out);

/* The picture so far, at the window's full size. */
glint_result picture_read(viewer *app, glint_image *out);

/* opening.c */

void opening_drop(viewer *app, char *path); /* takes the path over */

/* Starts the loads that are due, and takes in those that have ended. */
glint_result opening_update(viewer *app);

/* Whether the loader's thread has the device, so that nothing else may use it. */
bool opening_holds_device(const viewer *app);

/* controls.c */

glint_result controls_update(viewer *app);

/* Follows input up to the first that needs the renderer: a click or a save. */
void controls_update_while_busy(viewer *app);

void controls_adopt_camera(viewer *app, glint_camera camera);
void controls_print_help(FILE *stream);

/* playback.c */

bool playback_has_animation(const viewer *app); /* that has been read */
void playback_press_key(viewer *app, int key);
void playback_take_scene(viewer *app); /* one that has just been opened or reloaded */
void playback_update(viewer *app);

/* Brings the scene and the view to the wanted frame. True if the renderer then needs an update. */
bool playback_pose(viewer *app);

/* A further line for the figures, if there is anything to say. */
void playback_print_status(const viewer *app, FILE *stream);

/* overlay.c */

typedef enum audience { TO_WINDOW, TO_TERMINAL_TOO } audience;

/* Shows a message for a few seconds. */
void overlay_say(viewer *app, audience heard_by, const char *format, ...) PRINTF_LIKE(3);

void overlay_show_error(viewer *app, const char *error);

/* Lays the panels out on the sheet. */
void overlay_draw(viewer *app);

/* Retires an old message, and keeps the title true. */
void overlay_update(viewer *app);

/* saving.c */

/* Writes a PNG and an EXR under a new name in the current folder. Only a device's failure is an error. */
glint_result saving_save_pictures(viewer *app);
void saving_print_command(viewer *app);
glint_result saving_write_screenshot(viewer *app, const char *path);

#endif
