#include "film/record.h"

#include "film/attribute.h"
#include "film/film.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Not all 17 digits: the last may differ between machines' maths libraries. */
#define REAL "%.15g"

static glint_result record_point(glint_film *film, const char *name, glint_vec3 point, glint_report *report)
{
    return film_print_attribute(film, name, report, REAL "," REAL "," REAL, point.x, point.y, point.z);
}

static glint_result record_numbers(glint_film *film, const glint_settings *settings, glint_report *report)
{
    const struct {
        const char *name;
        double value;
    } numbers[] = {
        {"fov", settings->camera.fov},
        {"orthographic", settings->camera.orthographic_height},
        {"aperture", settings->camera.aperture},
        {"focus", settings->camera.focus_distance},
        {"env-rotation", settings->environment_rotation},
        {"seed", settings->seed},
        {"max-depth", settings->max_depth},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        TRY(film_print_attribute(film, numbers[i].name, report, REAL, numbers[i].value));
    return GLINT_OK;
}

/* A plain render records none of these. */
static glint_result record_extras(glint_film *film, const glint_settings *settings, glint_report *report)
{
    if (settings->has_passes) TRY(glint_film_set_attribute(film, "passes", "all", report));
    if (settings->has_passes || settings->is_transparent)
        TRY(glint_film_set_attribute(film, "background", settings->is_transparent ? "transparent" : "opaque", report));
    if (settings->noise == 0) return GLINT_OK;
    TRY(film_print_attribute(film, "noise", report, REAL, settings->noise));
    return film_print_attribute(film, "noise-exposure", report, "%.9g", settings->look.exposure);
}

glint_result record_settings(const glint_settings *settings, uint64_t scene_digest, bool is_reference,
                             glint_report *report, glint_film *out)
{
    *out =
        (glint_film){.width = settings->width, .height = settings->height, .window = glint_settings_window(settings)};
    TRY(glint_film_set_attribute(out, "version", glint_version(), report));
    TRY(glint_film_set_attribute(out, "renderer", is_reference ? "reference" : "vulkan", report));
    TRY(film_print_attribute(out, "scene", report, "%016" PRIx64, scene_digest));
    TRY(glint_film_set_attribute(out, "integrator", glint_integrator_name(settings->integrator), report));
    TRY(glint_film_set_attribute(out, "fresnel", glint_fresnel_name(settings->fresnel), report));
    TRY(record_point(out, "eye", settings->camera.eye, report));
    TRY(record_point(out, "target", settings->camera.target, report));
    TRY(record_point(out, "camera-up", settings->camera.up, report));
    TRY(record_numbers(out, settings, report));
    TRY(record_extras(out, settings, report));
    return glint_film_set_look(out, settings->look, report);
}

static glint_result record_ranges(glint_film *film, const sample_range *ranges, size_t count, glint_report *report)
{
    enum { RANGE_BYTES = sizeof ",4294967295-4294967295" };
    char *text = calloc(count + 1, RANGE_BYTES), *end = text;
    if (!text) return report_no_memory(report);
    for (const sample_range *range = ranges; range < ranges + count; range++)
        if (range->count)
            end += snprintf(end, RANGE_BYTES, "%s%u-%u", end > text ? "," : "", range->first,
                            range->first + range->count - 1);
    glint_result result = glint_film_set_attribute(film, "samples", text, report);
    free(text);
    return result;
}

glint_result record_progress(glint_film *film, glint_progress progress, const sample_range *ranges, size_t range_count,
                             glint_report *report)
{
    TRY(film_print_attribute(film, "spp", report, "%u", progress.samples));
    TRY(film_print_attribute(film, "rejected", report, "%" PRIu64, progress.rejected));
    return record_ranges(film, ranges, range_count, report);
}

/* Moves `*text` past a sample's index and the separator, if one follows. */
static bool read_index(const char **text, char separator, uint32_t *out)
{
    if (!isdigit((unsigned char)**text)) return false;
    char *end;
    unsigned long long index = strtoull(*text, &end, 10);
    *out = (uint32_t)index;
    *text = end + (*end == separator);
    return index < GLINT_MAX_SAMPLES;
}

glint_result record_read_progress(const glint_film *film, glint_report *report, glint_progress *progress,
                                  sample_ranges *ranges)
{
    const char *text = glint_film_attribute(film, "samples");
    if (!text) return report_bad_input(report, "not a render of Glint's: it does not record its samples");
    *progress = (glint_progress){.rejected = (uint64_t)film_number(film, "rejected", 0, 0x1p63)};
    for (uint32_t next = 0, first, last; *text; next = last + 1) {
        if (!read_index(&text, '-', &first) || !read_index(&text, ',', &last) || first < next || last < first)
            return report_bad_input(report, "its record of its samples is damaged");
        if (!array_push(ranges, (sample_range){first, last - first + 1})) return report_no_memory(report);
        progress->samples += last - first + 1;
    }
    return GLINT_OK;
}

/* Whether the attribute may differ between shares of one render. */
static bool is_incidental(const char *name)
{
    return word_index(name, WORDS("spp", "samples", "rejected", "exposure", "tone", "device")) >= 0 ||
           film_is_checkpoint_data(name);
}

static glint_result check_attribute(const glint_film *film, const glint_film *model, const char *name,
                                    glint_report *report)
{
    const char *text = glint_film_attribute(film, name), *expected = glint_film_attribute(model, name);
    if (is_incidental(name) || (text && expected ? strcmp(text, expected) == 0 : text == expected)) return GLINT_OK;
    if (strcmp(name, "scene") == 0) return report_bad_input(report, "it is of another scene, or other lighting");
    return report_bad_input(report, "its %s is %s, not %s", name, text ? text : "absent",
                            expected ? expected : "absent");
}

glint_result record_check_same_render(const glint_film *film, const glint_film *model, glint_report *report)
{
    const glint_rectangle *window = &film->window, *expected = &model->window;
    if (film->width != model->width || film->height != model->height)
        return report_bad_input(report, "its size is %ux%u, not %ux%u", film->width, film->height, model->width,
                                model->height);
    if (memcmp(window, expected, sizeof *window) != 0)
        return report_bad_input(report, "its crop is %ux%u+%u+%u, not %ux%u+%u+%u", window->width, window->height,
                                window->x, window->y, expected->width, expected->height, expected->x, expected->y);
    TRY(check_attribute(film, model, "version", report));
    TRY(check_attribute(film, model, "scene", report));
    for (uint32_t i = 0; i < model->attribute_count; i++)
        TRY(check_attribute(film, model, model->attributes[i].name, report));
    for (uint32_t i = 0; i < film->attribute_count; i++)
        TRY(check_attribute(film, model, film->attributes[i].name, report));
    return GLINT_OK;
}
