/* Starting up, the main loop, and shutting down. */
#include "viewer/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Seconds. */
static const double idle_wait = 0.1;     /* between looks at the files and the loader */
static const double moving_wait = 0.01;  /* between frames that take no time */
static const double first_load_wait = 1; /* for the scene's size, before the window opens without it */
static const double meter_period = 0.5;
static const VkExtent2D default_size = {1280, 720};

static glint_result open_device(viewer *app, glint_device_desc *wanted, context *gpu)
{
    TRY(glint_device_open(wanted, app->report, &app->device));
    app->device_info = glint_device_describe(app->device);
    gpu->vulkan = glint_device_vulkan(app->device);
    if (!gpu->vulkan.device)
        return viewer_fail(app->report, GLINT_ERROR_INPUT,
                           "a window needs a Vulkan device; `glint render --device cpu` runs the reference renderer");
    volkLoadDeviceTable(&gpu->vk, gpu->vulkan.device);
    return GLINT_OK;
}

/* As the options say, or else as the scene does if it is read in time. */
static glint_result choose_size(viewer *app, VkExtent2D *size)
{
    const glint_options *options = &app->desc->options;
    loader *job = &app->job;
    *size = options->width ? (VkExtent2D){options->width, options->height} : default_size;
    if (job->step == LOADER_IDLE) return GLINT_OK;
    while (!loader_has_finished(job) && glint_seconds() < job->started + first_load_wait)
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    if (job->is_running) {
        app->wants_scene_size = !options->width;
        return GLINT_OK;
    }
    if (job->result != GLINT_OK) return viewer_fail(app->report, job->result, "%s", job->report.error);
    *size = (VkExtent2D){job->loaded.settings.width, job->loaded.settings.height};
    return GLINT_OK;
}

static glint_result attach_window(viewer *app, const context *gpu)
{
    VkSurfaceKHR surface;
    TRY(window_create_surface(app->frame, gpu->vulkan.instance, app->report, &surface));
    return presenter_create(gpu, surface, app->report, &app->screen);
}

/* The best GPU may not reach the display, as on a remote desktop. Tries the other GPUs, and then software devices. */
static bool attach_another_device(viewer *app, glint_device_desc wanted)
{
    glint_device_info devices[16];
    uint32_t count;
    if (glint_device_list(devices, sizeof devices / sizeof *devices, app->report, &count) != GLINT_OK) return false;
    for (uint32_t turn = 0; turn < 2 * count; turn++) {
        uint32_t place = turn < count ? turn : turn - count;
        const glint_device_info *info = &devices[place];
        if (info->is_default || info->unusable || (strcmp(info->kind, "software") == 0) != (turn >= count)) continue;
        char index[16];
        snprintf(index, sizeof index, "%u", place);
        wanted.selector = index;
        context gpu;
        glint_device_close(app->device, app->report);
        if (open_device(app, &wanted, &gpu) == GLINT_OK && attach_window(app, &gpu) == GLINT_OK) return true;
    }
    return false;
}

static glint_result start_up(viewer *app)
{
    const viewer_desc *desc = app->desc;
    glint_device_desc wanted = desc->device;
    context gpu;
    if (desc->screenshot) TRY(glint_image_check_output(desc->screenshot, app->report));
    if (desc->shaders) TRY(live_shaders_check(desc->shaders, app->report));
    app->shaders.folder = desc->shaders;
    TRY(window_system_open(&wanted, app->report));
    if (desc->scene) loader_read(&app->job, desc->scene, &desc->options, app->report);
    TRY(open_device(app, &wanted, &gpu));
    TRY(choose_size(app, &app->shape.size));
    TRY(window_create(app->shape.size, desc->options.width != 0, app->report, &app->frame));
    glint_result result = attach_window(app, &gpu);
    if (result != GLINT_ERROR_DEVICE || wanted.selector || !attach_another_device(app, wanted)) return result;
    if (app->report->note)
        app->report->note(app->report->user, "device: the best one cannot draw on this display, so another is in use");
    return GLINT_OK;
}

static void follow_window(viewer *app)
{
    window_state before = app->shape, now = window_describe(app->frame);
    if (now.is_hidden) now.size = before.size; /* so that the samples survive */
    app->shape = now;
    bool is_resized = now.size.width != before.size.width || now.size.height != before.size.height;
    if (is_resized && app->film.width > 0) picture_invalidate(app);
    app->needs_frame |= window_take_damage(app->frame) || is_resized || now.is_hidden != before.is_hidden ||
                        now.density != before.density;
    app->wants_exit |= now.is_closing;
}

static bool is_counting_frames(const viewer *app)
{
    return app->desc->exit_after && (app->open.scene || !app->desc->scene);
}

glint_result viewer_show_frame(viewer *app)
{
    if (app->shape.is_hidden || !app->needs_frame) return GLINT_OK;
    bool is_shown;
    overlay_draw(app);
    TRY(presenter_show(app->screen, &app->page, app->report, &is_shown));
    app->needs_frame = !is_shown;
    app->rates.frames += is_shown;
    if (is_shown && is_counting_frames(app) && ++app->frames_shown >= app->desc->exit_after) app->wants_exit = true;
    return GLINT_OK;
}

glint_result viewer_stay_responsive(viewer *app)
{
    window_system_wait(0);
    follow_window(app);
    controls_update_while_busy(app);
    overlay_update(app);
    return app->needs_restart ? GLINT_OK : viewer_show_frame(app);
}

static void update_meter(meter *rates, double seconds)
{
    rates->seconds += seconds;
    if (rates->seconds < meter_period) return;
    *rates =
        (meter){.frames_per_second = rates->frames / rates->seconds, .rays_per_second = rates->rays / rates->seconds};
}

static glint_result run_frame(viewer *app)
{
    double start = glint_seconds();
    follow_window(app);
    if (app->wants_exit) return GLINT_OK;
    if (!opening_holds_device(app)) TRY(controls_update(app));
    TRY(opening_update(app));
    playback_update(app);
    if (!opening_holds_device(app) && !app->shape.is_hidden) {
        bool is_rendering = !picture_is_finished(app);
        meter before = app->rates;
        app->needs_frame |= is_counting_frames(app);
        TRY(picture_advance(app));
        TRY(viewer_show_frame(app));
        if (is_rendering)
            update_meter(&app->rates, glint_seconds() - start);
        else
            app->rates = before;
    }
    overlay_update(app);
    return GLINT_OK;
}

/* How long the loop may sleep if no input comes. */
static double time_to_spare(const viewer *app)
{
    if (app->shape.is_hidden || opening_holds_device(app)) return idle_wait;
    if (is_counting_frames(app)) return 0;
    bool is_moving = pacing_is_moving(&app->pace, glint_seconds());
    if (!picture_is_finished(app) && !(is_moving && picture_has_all_samples(app))) return 0;
    return is_moving || app->needs_frame || app->play.is_playing ? moving_wait : idle_wait;
}

static glint_result run(viewer *app)
{
    TRY(start_up(app));
    while (!app->wants_exit) {
        TRY(run_frame(app));
        window_system_wait(app->wants_exit ? 0 : time_to_spare(app));
    }
    loader_reset(&app->job);
    return app->desc->screenshot ? saving_write_screenshot(app, app->desc->screenshot) : GLINT_OK;
}

glint_result viewer_run(const viewer_desc *desc, glint_report *report)
{
    viewer *app = calloc(1, sizeof *app);
    if (!app) return viewer_no_memory(report);
    app->desc = desc;
    app->report = report;
    app->shows_status = app->needs_frame = true;
    glint_result result = run(app);

    loader_reset(&app->job);
    presenter_destroy(app->screen);
    document_close(&app->open);
    live_shaders_close(&app->shaders);
    window_destroy(app->frame);
    glint_report after_failure = {0};
    glint_result closed = glint_device_close(app->device, result == GLINT_OK ? report : &after_failure);
    window_system_close();
    free(app->wanted_scene);
    free(app->dropped_environment);
    free(app);
    return result == GLINT_OK ? closed : result;
}
