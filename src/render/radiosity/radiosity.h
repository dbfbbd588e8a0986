/* The `radiosity` integrator's solution, which outlasts restarts (docs/radiosity.md). */
#ifndef GLINT_RENDER_RADIOSITY_H
#define GLINT_RENDER_RADIOSITY_H

#include "render/kernels.h"
#include "render/pack/pack.h"

struct tracer;

typedef enum radiosity_buffer {
    RADIOSITY_FIRST_GRIDS,
    RADIOSITY_GRIDS,
    RADIOSITY_NODES,
    RADIOSITY_IS_WALLED, /* this and the rest are cleared for a solve */
    RADIOSITY_DIRECT,
    RADIOSITY_GATHERED,
    RADIOSITY_EVEN_LIGHT,
    RADIOSITY_ODD_LIGHT,
    RADIOSITY_TOTALS,
    RADIOSITY_BUFFER_COUNT
} radiosity_buffer;

typedef enum radiosity_stage {
    STAGE_CLEARING,
    STAGE_SURVEYING,
    STAGE_SPREADING, /* until further bounces add nothing */
    STAGE_AVERAGING,
    STAGE_SMOOTHING,
    STAGE_SOLVED, /* constants.last has the light */
} radiosity_stage;

/* How far a solve has come, so that it can go on after it was cancelled. All zeros begins one. */
typedef struct radiosity_progress {
    radiosity_stage stage;
    uint32_t surveyed_sides, iterations, spreading_iterations, smoothing_passes;
    uint32_t next_site, sites_per_submission;
    bool is_stable;
    double first_light; /* of all sites, in the first iteration */
    double seconds, next_note;
} radiosity_progress;

typedef struct radiosity {
    radiosity_constants constants;
    gpu_buffer buffers[RADIOSITY_BUFFER_COUNT];
    uint32_t default_patches;
    uint32_t asked_patches; /* 0 unless the buffers hold the patches of the scene as it is now */
    uint32_t patch_count, grid_count;
    uint32_t rays;           /* of each site, once the light is stable */
    uint32_t iteration_rays; /* and in one iteration */
    float environment_turns; /* that the solve is for */
    radiosity_progress progress;
} radiosity;

/* Makes the patches, unless it has them. Only what changes the light drops the solution. */
glint_result radiosity_restart(struct tracer *owner, const glint_settings *settings, glint_report *report);
void radiosity_destroy(radiosity *self, gpu *device);

/* solve.c. Runs a kernel on the sites from progress.next_site to the last, in short submissions. It stops early if the
   driver cuts a loop short, and says so. */
glint_result radiosity_sweep(struct tracer *owner, kernel which, glint_report *report, bool *was_cut_short);

static inline uint32_t radiosity_group_count(const radiosity *self)
{
    return (2 * self->constants.node_count + GROUP_SIZE - 1) / GROUP_SIZE;
}

#endif
