/* Taking the view away: as files, or as a command. */
#include "viewer/command.h"
#include "viewer/state.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PNG, EXR, FORMATS };
enum { LONGEST_STEM = 200 };

typedef struct names {
    char of[FORMATS][LONGEST_STEM + 32];
} names;

/* The first of SCENE-001, SCENE-002 and so on that is free in both formats. */
static names unused_names(const char *scene)
{
    const char *name = file_name(scene), *dot = strrchr(name, '.');
    int length = (int)fmin(dot ? (double)(dot - name) : (double)strlen(name), LONGEST_STEM);
    names found;
    struct stat status;
    unsigned number = 0;
    do {
        number++;
        snprintf(found.of[PNG], sizeof found.of[PNG], "%.*s-%03u.png", length, name, number);
        snprintf(found.of[EXR], sizeof found.of[EXR], "%.*s-%03u.exr", length, name, number);
    } while (lstat(found.of[PNG], &status) == 0 || lstat(found.of[EXR], &status) == 0);
    return found;
}

/* Claims the name first, in case another viewer has chosen it too. */
static glint_result write_new(const glint_image *image, glint_look look, const char *path, glint_report *report)
{
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0) return viewer_fail(report, GLINT_ERROR_OUTPUT, "%s: %s", path, strerror(errno));
    close(claim);
    glint_result result = glint_image_write(image, look, path, report);
    if (result != GLINT_OK) unlink(path);
    return result;
}

glint_result saving_save_pictures(viewer *app)
{
    glint_image image;
    TRY(picture_read(app, &image));
    names files = unused_names(app->open.path);
    glint_result result = GLINT_OK;
    for (int format = 0; format < FORMATS && result == GLINT_OK; format++)
        result = write_new(&image, app->settings.look, files.of[format], app->report);
    glint_image_destroy(&image);
    if (result == GLINT_OK)
        overlay_say(app, TO_TERMINAL_TOO, "saved %s and %s with %u samples", files.of[PNG], files.of[EXR],
                    app->progress.samples);
    else
        overlay_show_error(app, app->report->error);
    return GLINT_OK;
}

void saving_print_command(viewer *app)
{
    glint_settings settings = viewer_settings(app);
    names files = unused_names(app->open.path);
    /* The built-in lights were chosen for the first view, and `render` might choose others for this one. */
    glint_options options = app->open.options;
    glint_scene_info info = glint_scene_describe(app->open.scene);
    options.daylight = info.has_daylight      ? GLINT_DAYLIGHT_ON
                       : info.has_environment ? GLINT_DAYLIGHT_AUTO
                                              : GLINT_DAYLIGHT_OFF;
    options.has_sun = info.has_daylight;
    options.sun = info.sun;
    options.has_lamp = info.has_lamp;
    options.lamp = info.lamp;
    command_print(stdout, app->open.path, &options, &settings, &app->desc->device, files.of[PNG], app->play.frame);
    fflush(stdout);
    overlay_say(app, TO_WINDOW, "The command is in the terminal");
}

/* With no scene there is only the overlay to show. */
static glint_result read_empty_window(viewer *app, glint_image *out)
{
    overlay_draw(app);
    TRY(glint_image_create(app->shape.size.width, app->shape.size.height, app->report, out));
    const sheet *page = &app->page;
    for (const panel *area = page->panels; area < page->panels + page->panel_count; area++)
        for (int y = 0; y < area->height * area->scale; y++)
            for (int x = 0; x < area->width * area->scale; x++) {
                const uint8_t *encoded = page->rgba[area->row + y / area->scale][x / area->scale];
                float *pixel = out->rgb + 3 * ((size_t)(area->y + y) * out->width + area->x + x);
                for (int channel = 0; channel < 3; channel++)
                    pixel[channel] = powf(encoded[channel] / 255.0f, 2.2f); /* near enough to sRGB for text */
            }
    return GLINT_OK;
}

glint_result saving_write_screenshot(viewer *app, const char *path)
{
    glint_image image;
    bool has_scene = app->open.renderer != NULL;
    TRY(has_scene ? picture_read(app, &image) : read_empty_window(app, &image));
    glint_look look = has_scene ? app->settings.look : (glint_look){.tone = GLINT_TONE_NONE};
    glint_result result = glint_image_write(&image, look, path, app->report);
    glint_image_destroy(&image);
    return result;
}
