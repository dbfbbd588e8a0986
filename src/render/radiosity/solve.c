/* Iterates the exchange of light between the patches. */
#include "render/renderer.h"

#include "glint/radiosity.h"

#include <stdlib.h>

/* The light is stable when its longest paths add no more than the first share of it, and all longer ones the second. */
#define STABLE_SHARE 0.0005
#define STABLE_REMAINDER 0.002

/* Of solving: a note comes after the first, and then at doubling intervals of up to the second. */
#define FIRST_NOTE_SECONDS 5.0
#define LONGEST_SILENCE_SECONDS 600.0

enum {
    FEWEST_RAYS = 4, /* of a site, in an iteration; and enough while the light spreads */
    MOST_RAYS = 16,
    FEWEST_AVERAGED = 16, /* iterations, if there are rays enough */
    MOST_BOUNCES = 1024,
    SMOOTHING_PASSES = 3,
    PROBE_PAIRS = 4, /* of a site, in a pass */
    FIRST_SUBMISSION = 8 * GROUP_SIZE,
    LARGEST_SUBMISSION = 65535 * GROUP_SIZE,
};

static uint32_t iterations_to_average(const radiosity *self)
{
    return (self->rays + self->iteration_rays - 1) / self->iteration_rays;
}

static void note_progress(radiosity *self, glint_report *report)
{
    radiosity_progress *progress = &self->progress;
    if (progress->stage >= STAGE_SMOOTHING || progress->seconds < fmax(progress->next_note, FIRST_NOTE_SECONDS)) return;
    progress->next_note = progress->seconds + fmin(progress->seconds, LONGEST_SILENCE_SECONDS);
    if (progress->stage == STAGE_AVERAGING)
        report_note(report, "radiosity: averaging iteration %u of %u after %.0f s",
                    progress->iterations - progress->spreading_iterations + 1, iterations_to_average(self),
                    progress->seconds);
    else
        report_note(report, "radiosity: at bounce %u after %.0f s", progress->iterations + 1, progress->seconds);
}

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
        note_progress(&owner->radiosity, report);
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

/* For when the driver has cut a loop short. */
static glint_result begin_again_smaller(tracer *owner, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    self->progress = (radiosity_progress){.seconds = self->progress.seconds};
    owner->frame.ray_allowance = 1;
    return self->iteration_rays > 1 ? GLINT_OK : tracer_refuse_long_rays(owner, report);
}

static glint_result survey(tracer *owner, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    self->constants.first_ray = self->progress.surveyed_sides;
    self->constants.ray_count = self->iteration_rays > 1 ? NODE_NEIGHBOURS : 1;
    bool was_cut_short;
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_SURVEY, report, &was_cut_short));
    if (was_cut_short) return begin_again_smaller(owner, report);
    self->progress.surveyed_sides += self->constants.ray_count;
    if (self->progress.surveyed_sides < NODE_NEIGHBOURS) return GLINT_OK;
    self->progress.stage = STAGE_SPREADING;
    self->progress.sites_per_submission = 0;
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
    if (self->progress.iterations == 1) self->progress.first_light = light;
    double decay = pow(added / self->progress.first_light, 1.0 / fmax(1, self->progress.iterations - 1));
    self->progress.is_stable =
        added == 0 || (added <= STABLE_SHARE * light && added * decay <= STABLE_REMAINDER * light * (1 - decay));
    self->progress.spreading_iterations = self->progress.iterations;
    if (self->progress.is_stable || self->progress.iterations >= MOST_BOUNCES) self->progress.stage = STAGE_AVERAGING;
    return GLINT_OK;
}

/* Each step reads what the one before it wrote. */
static void alternate_buffers(radiosity *self, uint32_t step)
{
    self->constants.last = self->buffers[RADIOSITY_EVEN_LIGHT + step % 2].address;
    self->constants.next = self->buffers[RADIOSITY_ODD_LIGHT - step % 2].address;
}

/* Every iteration has fresh rays. Those that are averaged take the sequence's start, where it is best stratified. */
static glint_result iterate(tracer *owner, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    radiosity_progress *progress = &self->progress;
    radiosity_constants *constants = &self->constants;
    bool is_spreading = progress->stage == STAGE_SPREADING;
    uint32_t rays = self->iteration_rays, done = progress->iterations, spread = progress->spreading_iterations;
    uint32_t spreading_rays = rays < FEWEST_RAYS ? rays : FEWEST_RAYS, averaged = done - spread;
    alternate_buffers(self, done);
    constants->ray_count = is_spreading ? spreading_rays : rays;
    constants->first_ray = is_spreading ? rays * iterations_to_average(self) + spreading_rays * done : rays * averaged;
    constants->direct_share =
        (float)constants->ray_count / (float)(spreading_rays * spread + rays * averaged + constants->ray_count);
    constants->gathered_share = 1.0f / (float)(averaged + 1);

    bool was_cut_short;
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_GATHER, report, &was_cut_short));
    if (was_cut_short) return begin_again_smaller(owner, report);
    progress->iterations++;
    if (is_spreading) return review_spreading(owner, report);
    if (averaged + 1 >= iterations_to_average(self)) progress->stage = STAGE_SMOOTHING;
    return GLINT_OK;
}

/* The last pass adds the direct light, whose shadows stay sharp. */
static glint_result smooth(tracer *owner, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    radiosity_constants *constants = &self->constants;
    uint32_t pass = self->progress.smoothing_passes;
    bool is_last = pass + 1 == SMOOTHING_PASSES, was_cut_short;
    alternate_buffers(self, pass);
    if (pass == 0) constants->last = constants->gathered;
    constants->ray_count = self->iteration_rays > 1 ? PROBE_PAIRS : 1;
    constants->first_ray = pass * constants->ray_count;
    constants->direct_share = is_last;
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_SMOOTH, report, &was_cut_short));
    if (was_cut_short) return begin_again_smaller(owner, report);
    alternate_buffers(self, ++self->progress.smoothing_passes);
    if (is_last) self->progress.stage = STAGE_SOLVED;
    return GLINT_OK;
}

static void note_outcome(const radiosity *self, glint_report *report)
{
    const radiosity_progress *progress = &self->progress;
    report_note(report, "radiosity: %s after %u iterations, and averaged over %u more, in %.3g s",
                progress->is_stable ? "stable" : "not stable", progress->spreading_iterations,
                progress->iterations - progress->spreading_iterations, progress->seconds);
    if (!progress->is_stable)
        report_note(report,
                    "radiosity: the light kept growing, as it does in a closed room whose walls absorb almost none");
}

glint_result glint_renderer_solve(glint_renderer *renderer, glint_report *report)
{
    TRY(renderer_check_ready(renderer, report));
    if (renderer->settings.integrator != GLINT_INTEGRATOR_RADIOSITY) return GLINT_OK;
    radiosity *self = &renderer->tracer.radiosity;
    if (self->progress.stage == STAGE_SOLVED || self->constants.node_count == 0) return GLINT_OK;
    report_note(report, "radiosity: solving %u patches with %u rays a corner (--patches and --patch-rays set them)",
                self->patch_count, self->rays);
    static glint_result (*const steps[])(tracer *, glint_report *) = {
        [STAGE_CLEARING] = clear,    [STAGE_SURVEYING] = survey, [STAGE_SPREADING] = iterate,
        [STAGE_AVERAGING] = iterate, [STAGE_SMOOTHING] = smooth,
    };
    while (self->progress.stage != STAGE_SOLVED)
        TRY(steps[self->progress.stage](&renderer->tracer, report));
    note_outcome(self, report);
    return GLINT_OK;
}
