/* The passes' planes on the device, and as a film's layers. */
#include "film/film.h"
#include "render/renderer.h"

#include <stdlib.h>

enum { CENTRE_PIXELS = 1 << 18 }; /* of a submission */

static const struct {
    const char *name, *channels;
} plane_layers[PASS_PLANES] = {
    [PLANE_DIFFUSE] = {GLINT_LAYER_DIFFUSE, "RGB"},
    [PLANE_SPECULAR] = {GLINT_LAYER_SPECULAR, "RGB"},
    [PLANE_TRANSMISSION] = {GLINT_LAYER_TRANSMISSION, "RGB"},
    [PLANE_EMISSION] = {GLINT_LAYER_EMISSION, "RGB"},
    [PLANE_ALBEDO] = {GLINT_LAYER_ALBEDO, "RGB"},
    [PLANE_NORMAL] = {GLINT_LAYER_NORMAL, "XYZ"},
};

uint32_t passes_features(const glint_settings *settings)
{
    return (settings->has_passes ? FEATURE_PASSES : 0) | (settings->is_transparent ? FEATURE_TRANSPARENT : 0) |
           (settings->noise > 0 ? FEATURE_ADAPTIVE : 0);
}

/* `all` with passes, and one with only a transparent background. */
static uint32_t kept_of(const tracer *source, uint32_t all)
{
    uint32_t features = source->kernels.features;
    return features & FEATURE_PASSES ? all : features & FEATURE_TRANSPARENT ? 1 : 0;
}

uint32_t passes_job_rows(const tracer *source)
{
    return kept_of(source, PASS_ROWS);
}

uint32_t passes_plane_count(const tracer *source)
{
    return 2 * kept_of(source, PASS_PLANES);
}

static size_t pixel_count(const tracer *source)
{
    return (size_t)source->frame.width * source->frame.height;
}

uint64_t passes_plane_bytes(const tracer *source)
{
    return pixel_count(source) * sizeof(vec3);
}

glint_result passes_clear(tracer *source, tracer_buffer which, uint32_t planes, glint_report *report, uint64_t *address)
{
    uint64_t bytes = planes * passes_plane_bytes(source);
    TRY(tracer_reserve(source, &source->buffers[which], bytes, report, address));
    TRY(gpu_begin(source->device, report));
    source->device->vk.vkCmdFillBuffer(source->device->commands, source->buffers[which].handle, 0, bytes, 0);
    return gpu_finish(source->device, report);
}

glint_result passes_restart(tracer *source, glint_report *report)
{
    if (!passes_plane_count(source)) return GLINT_OK;
    uint64_t bytes = (uint64_t)source->job_capacity * passes_job_rows(source) * sizeof(vec4);
    TRY(tracer_reserve(source, &source->buffers[BUFFER_JOB_ROWS], bytes, report, &source->passes.job_rows));
    return passes_clear(source, BUFFER_PLANES, passes_plane_count(source), report, &source->passes.planes);
}

static glint_result read_plane(glint_renderer *renderer, uint32_t plane, float *into, glint_report *report)
{
    tracer *source = &renderer->tracer;
    uint64_t bytes = passes_plane_bytes(source);
    TRY(gpu_download_at(source->device, &source->buffers[BUFFER_PLANES], 2 * bytes * plane, into, bytes, report));
    adaptive_divide(renderer, into);
    return GLINT_OK;
}

static glint_result add_alpha(glint_renderer *renderer, glint_layer *picture, glint_report *report)
{
    size_t count = pixel_count(&renderer->tracer);
    float *rgba = malloc(4 * count * sizeof *rgba);
    if (!rgba) return report_no_memory(report);
    float *rgb = picture->values;
    for (size_t i = 0; i < count; i++)
        memcpy(rgba + 4 * i, rgb + 3 * i, sizeof(vec3));
    *picture = (glint_layer){.channels = "RGBA", .values = rgba};
    glint_result result = read_plane(renderer, PLANE_ALPHA, rgb, report);
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = rgb[3 * i];
    free(rgb);
    return result;
}

static glint_result trace_centres(tracer *source, glint_report *report)
{
    gpu *device = source->device;
    uint32_t width = source->frame.width, height = source->frame.height, band = CENTRE_PIXELS / width;
    TRY(kernels_require(device, &source->kernels, 1u << KERNEL_CENTRE, report));
    TRY(tracer_reserve(source, &source->buffers[BUFFER_CENTRES], 2 * pixel_count(source) * sizeof(float), report,
                       &source->passes.centres));
    for (uint32_t row = 0; row < height; row += band) {
        TRY(tracer_begin(source, report));
        device->vk.vkCmdFillBuffer(device->commands, source->buffers[BUFFER_QUEUE].handle, 0, sizeof(queue_status), 0);
        gpu_barrier(device);
        tracer_bind(source, KERNEL_CENTRE, (step_constants){.first_row = row});
        device->vk.vkCmdDispatch(device->commands, (width + GROUP_SIZE - 1) / GROUP_SIZE,
                                 height - row < band ? height - row : band, 1);
        queue_status status;
        TRY(gpu_download(device, &source->buffers[BUFFER_QUEUE], &status, sizeof status, report));
        if (status.was_cut_short) return tracer_refuse_long_rays(source, report);
    }
    return GLINT_OK;
}

static glint_result add_centres(tracer *source, glint_film *film, glint_report *report)
{
    glint_layer *depth, *object;
    TRY(glint_film_add_layer(film, GLINT_LAYER_DEPTH, "Z", GLINT_VALUES_FLOAT, report, &depth));
    TRY(glint_film_add_layer(film, GLINT_LAYER_OBJECT, "X", GLINT_VALUES_FLOAT, report, &object));
    TRY(trace_centres(source, report));
    uint64_t bytes = pixel_count(source) * sizeof(float);
    TRY(gpu_download(source->device, &source->buffers[BUFFER_CENTRES], depth->values, bytes, report));
    return gpu_download_at(source->device, &source->buffers[BUFFER_CENTRES], bytes, object->values, bytes, report);
}

static glint_result add_samples(const glint_renderer *renderer, glint_film *film, glint_report *report)
{
    glint_layer *layer;
    TRY(glint_film_add_layer(film, GLINT_LAYER_SAMPLES, "X", GLINT_VALUES_FLOAT, report, &layer));
    float *next = layer->values;
    for (uint32_t y = 0; y < film->window.height; y++)
        for (uint32_t x = 0; x < film->window.width; x++)
            *next++ = (float)adaptive_pixel_samples(renderer, x, y);
    return GLINT_OK;
}

glint_result passes_read(glint_renderer *renderer, glint_film *film, glint_report *report)
{
    const glint_settings *settings = &renderer->settings;
    if (settings->has_passes || settings->is_transparent) TRY(add_alpha(renderer, &film->layers[0], report));
    if (!settings->has_passes) return GLINT_OK;
    for (uint32_t plane = PLANE_ALPHA + 1; plane < PASS_PLANES; plane++) {
        glint_layer *layer;
        TRY(glint_film_add_layer(film, plane_layers[plane].name, plane_layers[plane].channels, GLINT_VALUES_FLOAT,
                                 report, &layer));
        TRY(read_plane(renderer, plane, layer->values, report));
    }
    TRY(add_centres(&renderer->tracer, film, report));
    return settings->noise > 0 ? add_samples(renderer, film, report) : GLINT_OK;
}
