/* Opening, dropping and reloading scenes. The open scene stays until another is wholly ready. */
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const double watch_interval = 0.15; /* seconds */

static bool is_environment(const char *path)
{
    const char *dot = strrchr(file_name(path), '.');
    return dot && (strcasecmp(dot, ".hdr") == 0 || strcasecmp(dot, ".exr") == 0 || strcasecmp(dot, ".pfm") == 0);
}

void opening_drop(viewer *app, char *path)
{
    char **wanted = is_environment(path) ? &app->dropped_environment : &app->wanted_scene;
    free(*wanted);
    *wanted = path;
    if (!app->open.scene && !app->wanted_scene)
        overlay_say(app, TO_WINDOW, "%s will light the next model", file_name(path));
}

bool opening_holds_device(const viewer *app)
{
    return app->job.step == LOADER_BUILDING;
}

/* The command line's camera, variant and axis were meant for the scene that it named. */
static glint_options options_for_another_scene(glint_options options)
{
    options.camera = options.variant = options.animation = NULL;
    options.has_eye = options.has_target = options.has_camera_up = options.has_aperture = options.has_lamp = false;
    options.fov = options.orthographic_height = options.focus_distance = 0;
    options.up = GLINT_UP_DEFAULT;
    return options;
}

static void start_due_load(viewer *app)
{
    bool has_scene = app->open.scene != NULL;
    if (!app->wanted_scene && !(has_scene && (app->wants_reload || app->dropped_environment))) return;
    glint_options options = has_scene ? app->open.options : app->desc->options;
    if (app->wanted_scene && app->desc->scene) options = options_for_another_scene(options);
    if (app->dropped_environment) options.environment = app->dropped_environment;
    app->is_reloading = !app->wanted_scene;
    options.is_animated = app->is_reloading && (options.is_animated || app->play.waiting_key);
    loader_read(&app->job, app->is_reloading ? app->open.path : app->wanted_scene, &options, app->report);
    free(app->wanted_scene);
    free(app->dropped_environment);
    app->wanted_scene = app->dropped_environment = NULL;
    app->wants_reload &= !app->is_reloading;
}

/* The new scene's settings. A reload keeps those that the user has changed. */
static glint_settings next_settings(const viewer *app)
{
    glint_settings next = app->job.loaded.settings;
    next.seconds = app->desc->options.seconds; /* a file's time limit is for `render` */
    if (!app->is_reloading) return next;
    const glint_settings *live = &app->settings, *loaded = &app->open.settings;
    if (live->integrator != loaded->integrator || live->max_depth != loaded->max_depth) {
        next.integrator = live->integrator;
        next.max_depth = live->max_depth;
    }
    if (live->samples != loaded->samples) next.samples = live->samples;
    if (live->fresnel != loaded->fresnel) next.fresnel = live->fresnel;
    if (live->environment_rotation != loaded->environment_rotation)
        next.environment_rotation = live->environment_rotation;
    if (live->look.exposure != loaded->look.exposure) next.look.exposure = live->look.exposure;
    if (live->look.tone != loaded->look.tone) next.look.tone = live->look.tone;
    return next;
}

static void start_building(viewer *app)
{
    glint_settings settings = next_settings(app);
    if (app->wants_scene_size) window_resize(app->frame, (VkExtent2D){settings.width, settings.height});
    app->wants_scene_size = false;
    settings.width = app->shape.size.width, settings.height = app->shape.size.height;
    loader_build(&app->job, app->device, &settings);
}

/* The window waits for this, as it does while a scene is built. */
static void compile_shaders(viewer *app)
{
    if (live_shaders_compile(&app->shaders, app->open.renderer, app->report) != GLINT_OK) {
        overlay_show_error(app, app->report->error);
        return;
    }
    app->error[0] = 0;
    app->needs_restart = true;
    overlay_say(app, TO_TERMINAL_TOO, "compiled the shaders in %s", app->shaders.folder);
}

/* A new renderer starts with the built-in kernels. If the files are broken now, it gets the last good ones. */
static void carry_shaders_over(viewer *app)
{
    if (app->shaders.kernels)
        glint_renderer_replace_kernels(app->open.renderer, app->shaders.kernels, &(glint_report){0});
    compile_shaders(app);
}

static void take_loaded(viewer *app)
{
    app->settings = next_settings(app);
    document_close(&app->open);
    app->open = app->job.loaded;
    app->job.loaded = (document){0};
    loader_reset(&app->job);

    glint_scene_info info = glint_scene_describe(app->open.scene);
    app->view.lower = app->open.lower, app->view.upper = app->open.upper;
    app->error[0] = 0;
    if (app->is_reloading) {
        overlay_say(app, TO_TERMINAL_TOO, "reloaded %s", file_name(app->open.path));
    } else {
        app->camera_index = info.cameras > 0 && !app->open.options.camera ? 0 : UINT32_MAX;
        controls_adopt_camera(app, app->open.settings.camera);
    }
    playback_take_scene(app);
    app->progress = (glint_progress){0};
    picture_invalidate(app);
    /* Counted frames are all at full size, so that N of them hold at least N samples. */
    if (app->desc->exit_after) app->pace.moving_until = 0;
    if (app->shaders.folder) carry_shaders_over(app);
}

static glint_result take_failure(viewer *app)
{
    loader *job = &app->job;
    if (app->desc->scene && !app->open.scene) return viewer_fail(app->report, job->result, "%s", job->report.error);
    /* The mend may be to a file that only the broken version names. */
    if (app->is_reloading) watch_take(&app->open.files, &job->loaded.files);
    overlay_show_error(app, job->report.error);
    app->play.waiting_key = 0;
    loader_reset(job);
    return GLINT_OK;
}

glint_result opening_update(viewer *app)
{
    loader *job = &app->job;
    if (job->step == LOADER_IDLE) {
        if (glint_seconds() >= app->next_watch_time) {
            app->wants_reload |= watch_poll(&app->open.files);
            if (live_shaders_poll(&app->shaders)) compile_shaders(app);
            app->next_watch_time = glint_seconds() + watch_interval;
        }
        start_due_load(app);
        return GLINT_OK;
    }
    app->needs_frame = true;
    if (!loader_has_finished(job)) return GLINT_OK;
    if (job->result != GLINT_OK) return take_failure(app);
    if (job->step == LOADER_BUILDING) {
        take_loaded(app);
        return GLINT_OK;
    }
    /* Nothing can be drawn during the next step, so first say what it is. */
    TRY(viewer_show_frame(app));
    start_building(app);
    return GLINT_OK;
}
