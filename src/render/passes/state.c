/* The planes of the passes and of the noise in a checkpoint: a layer of words each, under one checksum. */
#include "film/attribute.h"
#include "film/film.h"
#include "render/renderer.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#define CHECKSUM_NAME FILM_CHECKPOINT_PREFIX "planes"

typedef struct saved_plane {
    char name[GLINT_MAX_NAME + 1];
    const gpu_buffer *buffer;
    uint64_t offset;
} saved_plane;

static uint32_t saved_count(const glint_renderer *renderer)
{
    return passes_plane_count(&renderer->tracer) + (renderer->adaptive.tiles ? NOISE_PLANES : 0);
}

static saved_plane saved_at(const tracer *source, uint32_t index)
{
    bool is_noise = index >= passes_plane_count(source);
    if (is_noise) index -= passes_plane_count(source);
    saved_plane plane = {.buffer = &source->buffers[is_noise ? BUFFER_NOISE : BUFFER_PLANES],
                         .offset = index * passes_plane_bytes(source)};
    snprintf(plane.name, sizeof plane.name, FILM_CHECKPOINT_PREFIX "%s%u", is_noise ? "noise" : "plane", index);
    return plane;
}

static glint_result find_checksum(const glint_renderer *renderer, const glint_film *film, glint_report *report,
                                  char text[GLINT_MAX_NAME])
{
    uint64_t digest = 0;
    for (uint32_t i = 0; i < saved_count(renderer); i++) {
        saved_plane plane = saved_at(&renderer->tracer, i);
        const glint_layer *layer = glint_film_layer(film, plane.name);
        if (!layer || strcmp(layer->channels, "RGB") != 0)
            return report_bad_input(report, "it lacks the layer '%s'", plane.name);
        digest = XXH3_64bits_withSeed(layer->values, passes_plane_bytes(&renderer->tracer), digest);
    }
    snprintf(text, GLINT_MAX_NAME, "%016" PRIx64, digest);
    return GLINT_OK;
}

glint_result passes_save(glint_renderer *renderer, glint_film *film, glint_report *report)
{
    if (!saved_count(renderer)) return GLINT_OK;
    tracer *source = &renderer->tracer;
    for (uint32_t i = 0; i < saved_count(renderer); i++) {
        saved_plane plane = saved_at(source, i);
        glint_layer *layer;
        TRY(glint_film_add_layer(film, plane.name, "RGB", GLINT_VALUES_UINT32, report, &layer));
        TRY(gpu_download_at(source->device, plane.buffer, plane.offset, layer->values, passes_plane_bytes(source),
                            report));
    }
    char checksum[GLINT_MAX_NAME];
    TRY(find_checksum(renderer, film, report, checksum));
    return glint_film_set_attribute(film, CHECKSUM_NAME, checksum, report);
}

glint_result passes_check_saved(const glint_renderer *renderer, const glint_film *saved, glint_report *report)
{
    if (!saved_count(renderer)) return GLINT_OK;
    char checksum[GLINT_MAX_NAME];
    TRY(find_checksum(renderer, saved, report, checksum));
    const char *stated = glint_film_attribute(saved, CHECKSUM_NAME);
    if (stated && strcmp(stated, checksum) == 0) return GLINT_OK;
    return report_bad_input(report, "it is damaged: its passes or its noise do not match their checksum");
}

glint_result passes_restore(glint_renderer *renderer, const glint_film *saved, glint_report *report)
{
    if (!saved_count(renderer)) return GLINT_OK;
    tracer *to = &renderer->tracer;
    for (uint32_t i = 0; i < saved_count(renderer); i++) {
        saved_plane plane = saved_at(to, i);
        TRY(gpu_upload(to->device, plane.buffer, plane.offset, glint_film_layer(saved, plane.name)->values,
                       passes_plane_bytes(to), report));
    }
    TRY(gpu_finish(to->device, report));
    return adaptive_resume(renderer, report);
}
