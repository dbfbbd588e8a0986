/* Samples to batches, batches to short submissions, and submissions to rounds of kernels (docs/internals.md). */
#include "render/tracer.h"

enum {
    MOST_ROUNDS = 32,                                /* of a submission */
    MOST_TILES = 65535 * (GROUP_SIZE / TILE_PIXELS), /* of a batch, for one dispatch to cover */
    PREFERRED_SAMPLES = 64,
    MOST_SAMPLES = 4096, /* of a batch, which one thread a pixel adds up */
};

static void run(tracer *self, kernel which, int dispatch, step_constants step)
{
    tracer_bind(self, which, step);
    VkDeviceSize offset = offsetof(queue_state, dispatches) + dispatch * sizeof(queue_dispatch);
    self->device->vk.vkCmdDispatchIndirect(self->device->commands, self->buffers[BUFFER_QUEUE].handle, offset);
}

static void schedule(tracer *self)
{
    gpu_barrier(self->device);
    tracer_bind(self, KERNEL_SCHEDULE, (step_constants){0});
    self->device->vk.vkCmdDispatch(self->device->commands, 1, 1, 1);
    gpu_barrier(self->device);
}

static void record_round(tracer *self, uint32_t round)
{
    uint64_t paths = self->buffers[BUFFER_PATHS].address, half = sizeof(vec4) * PATH_ROWS * self->frame.pool_size;
    if (self->frame.is_whitted) {
        run(self, self->integrator, DISPATCH_WHITTED, (step_constants){.paths = paths});
    } else {
        step_constants step = {.paths = paths + round % 2 * half, .next_paths = paths + (round + 1) % 2 * half};
        /* With no barrier between them, each of these fills the others' tails. */
        run(self, KERNEL_BOUNCE, DISPATCH_BOUNCE, step);
        run(self, KERNEL_SHADOW, DISPATCH_SHADOW, step);
        run(self, KERNEL_CAMERA, DISPATCH_CAMERA, step);
        gpu_barrier(self->device);
        if (self->kernels.features & FEATURE_SHEER_SHADOWS) {
            run(self, KERNEL_SHEER, DISPATCH_SHEER, step);
            gpu_barrier(self->device);
        }
        run(self, self->integrator, DISPATCH_SHADE, step);
    }
    schedule(self);
}

static void record_start(tracer *self)
{
    gpu *device = self->device;
    device->vk.vkCmdFillBuffer(device->commands, self->buffers[BUFFER_QUEUE].handle, 0, sizeof(queue_state), 0);
    if (self->frame.is_whitted)
        device->vk.vkCmdFillBuffer(device->commands, self->buffers[BUFFER_PATHS].handle, 0,
                                   self->frame.pool_size * sizeof(vec4), 0);
    schedule(self);
}

/* Runs the frame's batch. It reaches the film whole, or not at all if `status` says that it was cut short. */
static glint_result run_batch(tracer *self, glint_report *report, glint_progress *progress, queue_status *status)
{
    *status = (queue_status){0};
    double pace = self->opening_pace * fmin(1, (double)self->paced_jobs / self->frame.job_count);
    for (uint32_t round = 0; status->rounds_to_finish == 0 && !status->was_cut_short;) {
        if (report->should_cancel && report->should_cancel(report->user))
            return report_fail(report, GLINT_CANCELLED, "cancelled");
        /* Rounds after the end run empty, but not for free, so it aims for where the last batch ended. */
        uint32_t first = round, expected = self->expected_rounds;
        uint32_t rounds =
            (uint32_t)clamp(pace, 1, fmin(MOST_ROUNDS, round < expected ? expected - round : 2 + round - expected));
        double start = glint_seconds();
        TRY(tracer_begin(self, report));
        if (first == 0) record_start(self);
        while (round < first + rounds)
            record_round(self, round++);
        run(self, KERNEL_ACCUMULATE, DISPATCH_FILM, (step_constants){0});
        if (self->kernels.features & (FEATURE_PASSES | FEATURE_TRANSPARENT))
            run(self, KERNEL_PLANES, DISPATCH_FILM, (step_constants){0});
        uint32_t rays_before = status->rays;
        TRY(gpu_download(self->device, &self->buffers[BUFFER_QUEUE], status, sizeof *status, report));
        progress->rays += status->rays - rays_before;

        /* Early rounds are the fullest, so they set the pace of the next batch's start. */
        pace = rounds * SUBMISSION_SECONDS / (glint_seconds() - start);
        if (first == 0) self->opening_pace = pace, self->paced_jobs = self->frame.job_count;
    }
    self->expected_rounds = status->rounds_to_finish;
    progress->rejected += status->rejected;
    return GLINT_OK;
}

static glint_result render_batch(tracer *self, glint_report *report, glint_progress *progress)
{
    queue_status status;
    TRY(run_batch(self, report, progress, &status));
    if (status.was_cut_short && self->frame.ray_allowance > 1) {
        self->frame.ray_allowance = 1;
        TRY(run_batch(self, report, progress, &status));
    }
    return status.was_cut_short ? tracer_refuse_long_rays(self, report) : GLINT_OK;
}

glint_result tracer_refuse_long_rays(const tracer *self, glint_report *report)
{
    return report_fail(report, GLINT_ERROR_DEVICE,
                       "a single ray of this scene takes more steps than %s allows a shader; use Mesa 25 or later, a "
                       "GPU or --device cpu",
                       self->device->info.driver);
}

/* The size of each of the fewest equal parts that hold at most `most`. */
static uint32_t even_part(uint32_t total, uint32_t most)
{
    uint32_t parts = (total + most - 1) / most;
    return (total + parts - 1) / parts;
}

glint_result tracer_render(tracer *self, uint32_t first, uint32_t count, glint_report *report, glint_progress *progress)
{
    frame_constants *frame = &self->frame;
    uint32_t tiles = self->active_tiles;
    uint32_t visits = self->job_capacity / TILE_PIXELS;
    uint32_t samples =
        even_part(count, (uint32_t)fmin(visits, clamp((double)visits / tiles, PREFERRED_SAMPLES, MOST_SAMPLES)));
    uint32_t span = even_part(tiles, (uint32_t)fmin((double)visits / samples, MOST_TILES));
    for (uint32_t done = 0; done < count; done += samples) {
        frame->first_sample = first + done;
        frame->sample_count = count - done < samples ? count - done : samples;
        for (frame->first_tile = 0; frame->first_tile < tiles; frame->first_tile += span) {
            frame->tile_count = tiles - frame->first_tile < span ? tiles - frame->first_tile : span;
            frame->job_count = frame->tile_count * frame->sample_count * TILE_PIXELS;
            TRY(render_batch(self, report, progress));
        }
    }
    return GLINT_OK;
}
