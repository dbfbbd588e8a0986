#include "viewer/command.h"

#include <stdlib.h>
#include <string.h>

static bool is_printable(const char *text)
{
    char *copy = strdup(text);
    if (copy) glint_make_printable(copy);
    bool is_unchanged = copy && strcmp(copy, text) == 0;
    free(copy);
    return is_unchanged;
}

/* Bare where that is safe, else in single quotes, and as $'...' with octal escapes if a terminal would act on it. */
static void print_word(FILE *stream, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, stream);
        return;
    }
    bool needs_escapes = !is_printable(word);
    fputs(needs_escapes ? "$'" : "'", stream);
    for (; *word; word++) {
        if (needs_escapes && !strchr(plain, *word))
            fprintf(stream, "\\%03o", (unsigned char)*word);
        else if (*word == '\'')
            fputs("'\\''", stream);
        else
            fputc(*word, stream);
    }
    fputc('\'', stream);
}

static void print_text(FILE *stream, const char *option, const char *value)
{
    if (!value) return;
    fprintf(stream, " %s ", option);
    print_word(stream, value);
}

/* With digits enough to read back the same bits, and no more. */
static void print_number(FILE *stream, double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) break;
    }
    fputs(text, stream);
}

static void print_real(FILE *stream, const char *option, double value)
{
    fprintf(stream, " %s ", option);
    print_number(stream, value);
}

static void print_point(FILE *stream, const char *option, glint_vec3 point)
{
    print_real(stream, option, point.x);
    fputc(',', stream);
    print_number(stream, point.y);
    fputc(',', stream);
    print_number(stream, point.z);
}

static void print_camera(FILE *stream, const glint_camera *camera)
{
    print_point(stream, "--eye", camera->eye);
    print_point(stream, "--target", camera->target);
    print_point(stream, "--camera-up", camera->up);
    if (camera->orthographic_height > 0)
        print_real(stream, "--orthographic", camera->orthographic_height);
    else
        print_real(stream, "--fov", camera->fov);
    print_real(stream, "--aperture", camera->aperture);
    if (camera->aperture > 0) print_real(stream, "--focus", camera->focus_distance);
}

void command_print(FILE *stream, const char *scene, const glint_options *options, const glint_settings *settings,
                   const glint_device_desc *device, const char *output, uint32_t frame)
{
    fputs(scene[0] == '-' ? "glint render ./" : "glint render ", stream);
    print_word(stream, scene);
    print_text(stream, "-o", output);
    fprintf(stream, " --size %ux%u --spp %u", settings->width, settings->height, settings->samples);
    if (settings->seconds > 0) print_real(stream, "--time", settings->seconds);
    fprintf(stream, " --seed %u --integrator %s --max-depth %u --fresnel %s --exposure %.9g --tone %s", settings->seed,
            glint_integrator_name(settings->integrator), settings->max_depth, glint_fresnel_name(settings->fresnel),
            settings->look.exposure, glint_tone_name(settings->look.tone));
    if (settings->patches) fprintf(stream, " --patches %u", settings->patches);
    if (settings->patch_rays) fprintf(stream, " --patch-rays %u", settings->patch_rays);
    print_camera(stream, &settings->camera);
    print_text(stream, "--env", options->environment);
    if (options->daylight) print_text(stream, "--daylight", options->daylight == GLINT_DAYLIGHT_ON ? "on" : "off");
    if (options->has_sun) print_point(stream, "--sun", options->sun);
    if (options->has_lamp) print_point(stream, "--lamp", options->lamp);
    print_real(stream, "--env-rotation", settings->environment_rotation);
    print_text(stream, "--variant", options->variant);
    print_text(stream, "--animation", options->animation);
    if (options->is_animated || options->animation) fprintf(stream, " --frames %u", frame);
    if (options->up) print_text(stream, "--up", options->up == GLINT_UP_Z ? "z" : "y");
    print_text(stream, "--device", device->selector);
    if (device->traversal)
        print_text(stream, "--traversal", device->traversal == GLINT_TRAVERSAL_HARDWARE ? "hardware" : "software");
    fputc('\n', stream);
}
