/* Iterates the exchange of light between the patches. */
#include "render/renderer.h"

#include "glint/radiosity.h"

#include <stdlib.h>

/* The light is stable when its longest paths add no more than this share of it. */
#define STABLE_SHARE 0.0005

enum {
    FEWEST_RAYS = 4, /* of a site, in an iteration */
    MOST_RAYS = 16,
    FEWEST_AVERAGED = 16, /* iterations, if there are rays enough */
    MOST_BOUNCES = 256,
    FIRST_SUBMISSION = 8 * GROUP_SIZE,
    LARGEST_SUBMISSION = 65535 * GROUP_SIZE,
};

glint_result radiosity_sweep(tracer *owner, kernel which, glint_report *report, bool *was_cut_short)
{
    gpu *device = owner->device;
    radiosity_progress *progress = &owner->radiosity.progress;
    uint32_t sites = radiosity_group_count(&owner->radiosity) * GROUP_SIZE;
    queue_status status = {0};
    while (progress->next_site < sites && !status.was_cut_short) {
        if (report->should_cancel && report->should_cancel(report->user))
            return report_fail(report, GLINT_CANCELLED, "cancelled");
        double start = glint_seconds(), most = fmax(progress->sites_per_submission, FIRST_SUBMISSION);
        uint32_t groups = (uint32_t)fmin(sites - progress->next_site, most) / GROUP_SIZE;
        owner->radiosity.constants.first_site = progress->next_site;
        TRY(tracer_begin(owner, report));
        device->vk.vkCmdFillBuffer(device->commands, owner->buffers[BUFFER_QUEUE].handle, 0, sizeof status, 0);
        gpu_barrier(device);
        tracer_bind(owner, which, (step_constants){0});
        device->vk.vkCmdDispatch(device->commands, groups, 1, 1);
        TRY(gpu_download(device, &owner->buffers[BUFFER_QUEUE], &status, sizeof status, report));
        progress->next_site += groups * GROUP_SIZE;

        /* A sweep's short remainder would understate the pace. */
        double seconds = glint_seconds() - start, fitting = groups * GROUP_SIZE * SUBMISSION_SECONDS / seconds;
        if (fitting > most || seconds > SUBMISSION_SECONDS)
            progress->sites_per_submission = (uint32_t)fmin(fitting, fmin(4 * most, LARGEST_SUBMISSION));
        progress->seconds += seconds;
    }
    progress->next_site = 0;
    *was_cut_short = status.was_cut_short;
    return GLINT_OK;
}

static uint32_t rays_per_iteration(const tracer *owner)
{
    if (owner->frame.ray_allowance == 1) return 1;
    uint32_t rays = MOST_RAYS;
    while (rays > FEWEST_RAYS && rays * FEWEST_AVERAGED > owner->radiosity.rays)
        rays /= 2;
    return rays;
}

static glint_result clear(tracer *owner, glint_report *report)
{
    gpu *device = owner->device;
    TRY(gpu_begin(device, report));
    for (int i = RADIOSITY_IS_WALLED; i < RADIOSITY_BUFFER_COUNT; i++)
        device->vk.vkCmdFillBuffer(device->commands, owner->radiosity.buffers[i].handle, 0, VK_WHOLE_SIZE, 0);
    owner->radiosity.iteration_rays = rays_per_iteration(owner);
    owner->radiosity.progress.stage = STAGE_SURVEYING;
    return gpu_finish(device, report);
}

static glint_result survey(tracer *owner, glint_report *report)
{
    bool was_cut_short;
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_SURVEY, report, &was_cut_short));
    if (was_cut_short) return tracer_refuse_long_rays(owner, report);
    owner->radiosity.progress.stage = STAGE_SPREADING;
    owner->radiosity.progress.sites_per_submission = 0;
    return GLINT_OK;
}

static glint_result review_spreading(tracer *owner, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    uint32_t groups = radiosity_group_count(self);
    vec2 *totals = malloc(groups * sizeof *totals);
    if (!totals) return report_no_memory(report);
    glint_result result =
        gpu_download(owner->device, &self->buffers[RADIOSITY_TOTALS], totals, groups * sizeof *totals, report);
    double light = 0, added = 0;
    for (uint32_t i = 0; result == GLINT_OK && i < groups; i++)
        light += totals[i].x, added += totals[i].y;
    free(totals);
    TRY(result);
    self->progress.is_stable = added <= STABLE_SHARE * light;
    self->progress.spreading_iterations = self->progress.iterations;
    if (self->progress.is_stable || self->progress.iterations >= MOST_BOUNCES) self->progress.stage = STAGE_AVERAGING;
    return GLINT_OK;
}

/* Every iteration has fresh rays. Those that are averaged take the sequence's start, where it is best stratified. */
static glint_result iterate(tracer *owner, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    radiosity_progress *progress = &self->progress;
    radiosity_constants *constants = &self->constants;
    bool is_spreading = progress->stage == STAGE_SPREADING;
    uint32_t rays = self->iteration_rays, done = progress->iterations;
    uint32_t to_average = (self->rays + rays - 1) / rays, averaged = done - progress->spreading_iterations;
    constants->last = self->buffers[RADIOSITY_EVEN_LIGHT + done % 2].address;
    constants->next = self->buffers[RADIOSITY_ODD_LIGHT - done % 2].address;
    constants->ray_count = rays;
    constants->first_ray = rays * (is_spreading ? to_average + done : averaged);
    constants->direct_share = 1.0f / (float)(done + 1);
    constants->bounced_share = 1.0f / (float)(averaged + 1);

    bool was_cut_short;
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_GATHER, report, &was_cut_short));
    if (was_cut_short) {
        *progress = (radiosity_progress){.seconds = progress->seconds};
        owner->frame.ray_allowance = 1;
        return rays > 1 ? GLINT_OK : tracer_refuse_long_rays(owner, report);
    }
    progress->iterations++;
    if (is_spreading) return review_spreading(owner, report);
    if (averaged + 1 >= to_average) progress->stage = STAGE_SOLVED;
    return GLINT_OK;
}

static void note_outcome(const radiosity *self, glint_report *report)
{
    const radiosity_progress *progress = &self->progress;
    report_note(report, "radiosity: %s after %u iterations, and averaged over %u more, in %.3g s",
                progress->is_stable ? "stable" : "not stable", progress->spreading_iterations,
                progress->iterations - progress->spreading_iterations, progress->seconds);
    if (!progress->is_stable)
        report_note(report, "radiosity: the light kept growing, as it does in a closed room whose walls absorb none");
}

glint_result glint_renderer_solve(glint_renderer *renderer, glint_report *report)
{
    TRY(renderer_check_ready(renderer, report));
    if (renderer->settings.integrator != GLINT_INTEGRATOR_RADIOSITY) return GLINT_OK;
    radiosity *self = &renderer->tracer.radiosity;
    if (self->progress.stage == STAGE_SOLVED || self->constants.node_count == 0) return GLINT_OK;
    report_note(report, "radiosity: solving %u patches with %u rays a corner (--patches and --patch-rays set them)",
                self->patch_count, self->rays);
    while (self->progress.stage != STAGE_SOLVED) {
        radiosity_stage stage = self->progress.stage;
        TRY((stage == STAGE_CLEARING ? clear : stage == STAGE_SURVEYING ? survey : iterate)(&renderer->tracer, report));
    }
    note_outcome(self, report);
    return GLINT_OK;
}
