/* A checkpoint is the film so far, with the renderer's exact sums in more layers. */
#include "render/renderer.h"

#include "film/attribute.h"
#include "film/film.h"
#include "film/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#define FORMAT_VERSION "1"

enum { STATE_LAYERS = 3 };

typedef struct state_format {
    const char *names[STATE_LAYERS];
    glint_values type;
    int layers;
} state_format;

static const tracer_buffer state_buffers[STATE_LAYERS] = {BUFFER_FILM_SUMS, BUFFER_FILM_ERRORS, BUFFER_FILM_SQUARES};

/* The reference sums in double precision, which EXR lacks, so its sums are cut in two words. */
static state_format format_of(const glint_renderer *renderer)
{
    if (renderer->reference)
        return (state_format){{FILM_CHECKPOINT_PREFIX "high", FILM_CHECKPOINT_PREFIX "low"}, GLINT_VALUES_UINT32, 2};
    return (state_format){
        {FILM_CHECKPOINT_PREFIX "sum", FILM_CHECKPOINT_PREFIX "error", FILM_CHECKPOINT_PREFIX "squares"},
        GLINT_VALUES_FLOAT,
        STATE_LAYERS};
}

static glint_result read_state(glint_renderer *renderer, uint32_t *const words[], size_t count, glint_report *report)
{
    tracer *source = &renderer->tracer;
    for (int i = 0; i < STATE_LAYERS && !renderer->reference; i++)
        TRY(gpu_download(source->device, &source->buffers[state_buffers[i]], words[i], count * sizeof **words, report));
    for (size_t i = 0; i < count && renderer->reference; i++) {
        uint64_t bits;
        memcpy(&bits, &renderer->reference_sums[i], sizeof bits);
        words[0][i] = (uint32_t)(bits >> 32), words[1][i] = (uint32_t)bits;
    }
    return GLINT_OK;
}

static glint_result write_state(glint_renderer *renderer, uint32_t *const words[], size_t count, glint_report *report)
{
    if (renderer->reference) {
        for (size_t i = 0; i < count; i++)
            memcpy(&renderer->reference_sums[i], &(uint64_t){(uint64_t)words[0][i] << 32 | words[1][i]},
                   sizeof(double));
        return GLINT_OK;
    }
    tracer *to = &renderer->tracer;
    for (int i = 0; i < STATE_LAYERS; i++)
        TRY(gpu_upload(to->device, &to->buffers[state_buffers[i]], 0, words[i], count * sizeof **words, report));
    return gpu_finish(to->device, report);
}

typedef struct checksum {
    char text[17];
} checksum;

static checksum checksum_of(uint32_t *const words[], size_t count, uint32_t samples)
{
    uint64_t digest = samples;
    for (int i = 0; i < STATE_LAYERS && words[i]; i++)
        digest = XXH3_64bits_withSeed(words[i], count * sizeof **words, digest);
    checksum sum;
    snprintf(sum.text, sizeof sum.text, "%016" PRIx64, digest);
    return sum;
}

static glint_result add_state(glint_renderer *renderer, glint_film *film, glint_report *report)
{
    state_format format = format_of(renderer);
    uint32_t *words[STATE_LAYERS] = {0};
    glint_layer *layer = NULL;
    for (int i = 0; i < format.layers; i++) {
        TRY(glint_film_add_layer(film, format.names[i], "RGB", format.type, report, &layer));
        words[i] = layer->values;
    }
    size_t count = film_value_count(film, layer);
    TRY(read_state(renderer, words, count, report));
    glint_progress progress = renderer->progress;
    TRY(glint_film_set_attribute(film, FILM_CHECKPOINT_PREFIX "version", FORMAT_VERSION, report));
    TRY(film_print_attribute(film, FILM_CHECKPOINT_PREFIX "rays", report, "%" PRIu64, progress.rays));
    TRY(film_print_attribute(film, FILM_CHECKPOINT_PREFIX "seconds", report, "%.17g", progress.seconds));
    checksum sum = checksum_of(words, count, progress.samples);
    return glint_film_set_attribute(film, FILM_CHECKPOINT_PREFIX "checksum", sum.text, report);
}

glint_result glint_renderer_save(glint_renderer *renderer, const char *path, glint_report *report)
{
    glint_film film;
    glint_result result = glint_renderer_read_film(renderer, report, &film);
    if (result == GLINT_OK) result = add_state(renderer, &film, report);
    if (result == GLINT_OK) result = passes_save(renderer, &film, report);
    if (result == GLINT_OK) result = film_write_uncompressed(&film, path, report);
    glint_film_destroy(&film);
    return result;
}

static glint_result check_same_render(const glint_renderer *renderer, const glint_film *saved, glint_report *report)
{
    const char *version = glint_film_attribute(saved, FILM_CHECKPOINT_PREFIX "version");
    if (!version) return report_bad_input(report, "it is a picture, not a checkpoint");
    if (strcmp(version, FORMAT_VERSION) != 0)
        return report_bad_input(report, "its format is version %s, and this Glint reads " FORMAT_VERSION, version);
    glint_film model;
    glint_result result = renderer_start_film(renderer, report, &model);
    if (result == GLINT_OK) result = record_check_same_render(saved, &model, report);
    glint_film_destroy(&model);
    return result;
}

static glint_result read_progress(const glint_settings *settings, const glint_film *saved, glint_report *report,
                                  glint_progress *out)
{
    sample_ranges ranges = {0};
    glint_result result = record_read_progress(saved, report, out, &ranges);
    uint32_t first = ranges.count ? ranges.items[0].first : settings->first_sample;
    free(ranges.items);
    TRY(result);
    if (first != settings->first_sample)
        return report_bad_input(report, "its first sample is %u, not %u", first, settings->first_sample);
    if (out->samples > settings->samples)
        return report_bad_input(report, "it holds %u samples a pixel, more than the %u asked for", out->samples,
                                settings->samples);
    out->rays = (uint64_t)film_number(saved, FILM_CHECKPOINT_PREFIX "rays", 0, 0x1p63);
    out->seconds = film_number(saved, FILM_CHECKPOINT_PREFIX "seconds", 0, 1e12);
    return GLINT_OK;
}

static glint_result restore(glint_renderer *renderer, const glint_film *saved, glint_report *report)
{
    glint_progress progress;
    TRY(check_same_render(renderer, saved, report));
    TRY(read_progress(&renderer->settings, saved, report, &progress));
    state_format format = format_of(renderer);
    uint32_t *words[STATE_LAYERS] = {0};
    size_t count = 0;
    for (int i = 0; i < format.layers; i++) {
        const glint_layer *layer = glint_film_layer(saved, format.names[i]);
        if (!layer || strcmp(layer->channels, "RGB") != 0)
            return report_bad_input(report, "it lacks the layer '%s'", format.names[i]);
        words[i] = layer->values, count = film_value_count(saved, layer);
    }
    const char *stated = glint_film_attribute(saved, FILM_CHECKPOINT_PREFIX "checksum");
    if (!stated || strcmp(stated, checksum_of(words, count, progress.samples).text) != 0)
        return report_bad_input(report, "it is damaged: its sums do not match their checksum");
    TRY(passes_check_saved(renderer, saved, report));

    renderer->is_ready = false;
    TRY(write_state(renderer, words, count, report));
    renderer->progress = progress;
    TRY(passes_restore(renderer, saved, report));
    renderer->is_ready = true;
    const char *device = glint_film_attribute(saved, "device");
    if (device && strcmp(device, glint_device_describe(renderer->device).name) != 0)
        report_note(report, "note: the checkpoint was made on %s, whose rounding may differ", device);
    return GLINT_OK;
}

glint_result glint_renderer_resume(glint_renderer *renderer, const char *path, glint_report *report)
{
    TRY(renderer_check_ready(renderer, report));
    glint_film saved;
    glint_result result = glint_film_read(path, report, &saved);
    if (result == GLINT_OK) {
        result = restore(renderer, &saved, report);
        if (result != GLINT_OK) report_add_place(report, "%s", path);
    }
    if (result != GLINT_OK) report_add_place(report, "cannot resume");
    glint_film_destroy(&saved);
    return result;
}
