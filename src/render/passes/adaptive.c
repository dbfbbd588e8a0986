/* Adaptive sampling. All active tiles have the same samples, and at fixed counts of those the clean ones stop for good,
   so the picture depends on neither the clock nor the limit on samples. */
#include "render/renderer.h"

#include <stdlib.h>

enum {
    FIRST_LOOK = 16,
    FEWEST_SAMPLES = 64,
    NEIGHBOURHOOD = 2, /* tiles each way */
    LOOKED_TILES = 65535 * GROUP_SIZE,
};

void adaptive_destroy(adaptive *self)
{
    free(self->tiles);
    free(self->active_tiles);
    *self = (adaptive){0};
}

/* Looks lie a power of two apart, where Sobol's points are best stratified, and add at most a quarter from 64 on. */
static uint32_t look_spacing(uint32_t samples)
{
    uint32_t spacing = FIRST_LOOK;
    while (spacing <= samples / 8)
        spacing *= 2;
    return spacing;
}

/* The last at or before so many samples. */
static uint32_t last_look(uint32_t samples)
{
    return samples - samples % look_spacing(samples);
}

/* Lists the active tiles, and gives both the list and the tiles to the device. */
static glint_result publish(glint_renderer *renderer, glint_report *report)
{
    adaptive *self = &renderer->adaptive;
    tracer *to = &renderer->tracer;
    to->active_tiles = 0;
    for (uint32_t i = 0; i < self->tile_count; i++)
        if (self->tiles[i].end == NONE) self->active_tiles[to->active_tiles++] = i;
    TRY(gpu_upload(to->device, &to->buffers[BUFFER_NOISE], 0, self->tiles, self->tile_count * sizeof *self->tiles,
                   report));
    TRY(gpu_upload(to->device, &to->buffers[BUFFER_ACTIVE_TILES], 0, self->active_tiles,
                   self->tile_count * sizeof *self->active_tiles, report));
    return gpu_finish(to->device, report);
}

glint_result adaptive_restart(glint_renderer *renderer, glint_report *report)
{
    adaptive *self = &renderer->adaptive;
    adaptive_destroy(self);
    if (renderer->settings.noise == 0) return GLINT_OK;
    tracer *source = &renderer->tracer;
    uint32_t count = source->active_tiles;
    self->tiles = calloc(count, sizeof *self->tiles);
    self->active_tiles = calloc(count, sizeof *self->active_tiles);
    if (!self->tiles || !self->active_tiles) {
        adaptive_destroy(self);
        return report_no_memory(report);
    }
    for (self->tile_count = 0; self->tile_count < count; self->tile_count++)
        self->tiles[self->tile_count].end = NONE;

    pass_constants *constants = &source->passes;
    TRY(tracer_reserve(source, &source->buffers[BUFFER_ACTIVE_TILES], count * sizeof(uint), report,
                       &constants->active_tiles));
    TRY(passes_clear(source, BUFFER_NOISE, NOISE_PLANES, report, &constants->tiles));
    constants->looked_sums = constants->tiles + passes_plane_bytes(source);
    constants->scatter = constants->looked_sums + passes_plane_bytes(source);
    constants->samples = 0;
    constants->first_look = FIRST_LOOK;
    constants->exposure = exp2f(renderer->settings.look.exposure);
    return publish(renderer, report);
}

uint32_t adaptive_allowance(const glint_renderer *renderer, uint32_t wanted)
{
    if (!renderer->adaptive.tiles) return wanted;
    if (renderer->tracer.active_tiles == 0) return 0;
    uint32_t samples = renderer->progress.samples, room = last_look(samples) + look_spacing(samples) - samples;
    return wanted < room ? wanted : room;
}

/* A tile can look clean by luck, having missed the rare paths that light it. Its neighbours will have met some, so it
   counts as noisy as the worst of the squares around it. */
static double pooled_variance(const adaptive *self, uint32_t across, uint32_t tile)
{
    int x = (int)(tile % across), y = (int)(tile / across), down = (int)(self->tile_count / across);
    double sums[NEIGHBOURHOOD + 1] = {0}, counts[NEIGHBOURHOOD + 1] = {0};
    for (int row = y - NEIGHBOURHOOD; row <= y + NEIGHBOURHOOD; row++) {
        for (int column = x - NEIGHBOURHOOD; column <= x + NEIGHBOURHOOD; column++) {
            if (row < 0 || row >= down || column < 0 || column >= (int)across) continue;
            int ring = abs(row - y) > abs(column - x) ? abs(row - y) : abs(column - x);
            sums[ring] += self->tiles[(size_t)row * across + column].variance, counts[ring]++;
        }
    }
    double worst = sums[0], sum = sums[0], count = 1;
    for (int ring = 1; ring <= NEIGHBOURHOOD; ring++) {
        sum += sums[ring], count += counts[ring];
        if (sum > worst * count) worst = sum / count;
    }
    return worst;
}

/* Stops the tiles that were clean at the look, and estimates the work that the others need. */
static void stop_clean_tiles(glint_renderer *renderer, uint32_t look)
{
    adaptive *self = &renderer->adaptive;
    double level = renderer->settings.noise, fewest = fmax(FEWEST_SAMPLES, 1 / level), done = 0, needed = 0;
    double limit = renderer->settings.samples;
#pragma omp parallel for schedule(static, 64) reduction(+ : done, needed) if (self->tile_count > 1 << 12)
    for (uint32_t i = 0; i < self->tile_count; i++) {
        tile_noise *tile = &self->tiles[i];
        double wanted = tile->end;
        if (tile->end == NONE) {
            wanted = look * pooled_variance(self, renderer->tracer.frame.tiles_across, i) / (level * level);
            if (wanted < fewest) wanted = fewest;
            if (wanted <= look) wanted = tile->end = look;
        }
        done += tile->end == NONE ? look : tile->end;
        needed += wanted < limit ? wanted : limit;
    }
    self->fraction = look > FIRST_LOOK ? done / needed : 0;
}

glint_result adaptive_resume(glint_renderer *renderer, glint_report *report)
{
    adaptive *self = &renderer->adaptive;
    if (!self->tiles) return GLINT_OK;
    tracer *source = &renderer->tracer;
    source->passes.samples = renderer->progress.samples;
    TRY(gpu_download(source->device, &source->buffers[BUFFER_NOISE], self->tiles,
                     self->tile_count * sizeof *self->tiles, report));
    stop_clean_tiles(renderer, last_look(renderer->progress.samples));
    return publish(renderer, report);
}

glint_result adaptive_review(glint_renderer *renderer, glint_report *report)
{
    if (!renderer->adaptive.tiles) return GLINT_OK;
    tracer *source = &renderer->tracer;
    uint32_t samples = source->passes.samples = renderer->progress.samples;
    if (samples != last_look(samples)) return GLINT_OK;
    source->passes.looked_samples = last_look(samples - 1);
    frame_constants *frame = &source->frame;
    for (frame->first_tile = 0; frame->first_tile < source->active_tiles; frame->first_tile += LOOKED_TILES) {
        frame->tile_count = (uint32_t)fmin(source->active_tiles - frame->first_tile, LOOKED_TILES);
        TRY(tracer_begin(source, report));
        tracer_bind(source, KERNEL_NOISE, (step_constants){0});
        source->device->vk.vkCmdDispatch(source->device->commands, (frame->tile_count + GROUP_SIZE - 1) / GROUP_SIZE, 1,
                                         1);
    }
    return adaptive_resume(renderer, report);
}

uint32_t adaptive_pixel_samples(const glint_renderer *renderer, uint32_t x, uint32_t y)
{
    const tile_noise *tiles = renderer->adaptive.tiles;
    uint32_t end = tiles ? tiles[y / TILE_HEIGHT * renderer->tracer.frame.tiles_across + x / TILE_WIDTH].end : NONE;
    return end == NONE ? renderer->progress.samples : end;
}

void adaptive_divide(const glint_renderer *renderer, float *plane)
{
    uint32_t width = renderer->tracer.frame.width, height = renderer->tracer.frame.height;
#pragma omp parallel for if ((size_t)width * height > 1 << 18)
    for (uint32_t y = 0; y < height; y++) {
        float *value = plane + 3 * (size_t)y * width;
        for (uint32_t x = 0; x < width; x++) {
            uint32_t samples = adaptive_pixel_samples(renderer, x, y);
            for (int channel = 0; channel < 3; channel++, value++)
                *value = (float)(*value / (double)(samples ? samples : 1));
        }
    }
}

glint_noise glint_renderer_noise(const glint_renderer *renderer)
{
    const adaptive *self = &renderer->adaptive;
    if (!self->tiles) return (glint_noise){.mean_samples = renderer->progress.samples, .unfinished = 1};
    const frame_constants *frame = &renderer->tracer.frame;
    double samples = 0, variance = 0;
    for (uint32_t i = 0; i < self->tile_count; i++) {
        uint32_t x = i % frame->tiles_across * TILE_WIDTH, y = i / frame->tiles_across * TILE_HEIGHT;
        samples += adaptive_pixel_samples(renderer, x, y) * fmin(frame->width - x, TILE_WIDTH) *
                   fmin(frame->height - y, TILE_HEIGHT);
        variance = fmax(variance, self->tiles[i].variance);
    }
    return (glint_noise){samples / frame->width / frame->height, sqrt(variance),
                         (double)renderer->tracer.active_tiles / self->tile_count};
}
