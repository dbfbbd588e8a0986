/* Rendering on a Vulkan device: a packed scene, the queues between its kernels, and the film. */
#ifndef GLINT_RENDER_TRACER_H
#define GLINT_RENDER_TRACER_H

#include "render/kernels.h"
#include "render/pack/pack.h"
#include "render/radiosity/radiosity.h"

#define SUBMISSION_SECONDS 0.02

/* The one uniform buffer. */
typedef struct all_constants {
    scene_constants scene;
    radiosity_constants radiosity;
    frame_constants frame;
    preview_constants preview;
    pass_constants passes;
} all_constants;

typedef enum tracer_buffer {
    BUFFER_QUEUE,
    BUFFER_PATHS, /* both rounds' paths, or the `whitted` workers' stacks */
    BUFFER_HITS,
    BUFFER_SHADOW_RAYS,
    BUFFER_SHEER_RAYS,
    BUFFER_JOB_RADIANCE,
    BUFFER_FILM_SUMS,
    BUFFER_FILM_ERRORS,
    BUFFER_FILM_SQUARES,
    BUFFER_DISPLAY,
    BUFFER_JOB_ROWS, /* this and the rest: pass_layout.h */
    BUFFER_PLANES,
    BUFFER_CENTRES,
    BUFFER_NOISE,
    BUFFER_ACTIVE_TILES,
    BUFFER_COUNT
} tracer_buffer;

typedef struct tracer {
    gpu *device;
    packed_scene packed;
    kernel_set kernels;
    kernel integrator;
    bool is_yardstick; /* shades with the benchmark's workload, and takes every surface as opaque */

    gpu_uniforms uniforms;
    gpu_buffer buffers[BUFFER_COUNT];
    frame_constants frame;
    preview_constants preview;
    pass_constants passes;
    radiosity radiosity;
    uint32_t job_capacity;
    uint32_t active_tiles; /* all of the film's, unless sampling is adaptive */

    /* What the last batch showed: its rounds, and how many of its first fit in a submission. */
    uint32_t expected_rounds, paced_jobs;
    double opening_pace;
} tracer;

/* `self` starts as all zeros. Destroy it even if this fails, and restart it before use. */
glint_result tracer_create(gpu *device, const glint_scene *scene, bool is_yardstick, glint_report *report,
                           tracer *self);
void tracer_destroy(tracer *self);

/* Takes in what has changed since the scene's counters were `seen`. Restart it afterwards. */
glint_result tracer_update(tracer *self, scene_changes seen, glint_report *report);

/* Clears the film. */
glint_result tracer_restart(tracer *self, const glint_settings *settings, glint_report *report);

/* Adds samples [first, first + count) of every active tile to the film, and its rays and rejected samples to
 * `progress`. */
glint_result tracer_render(tracer *self, uint32_t first, uint32_t count, glint_report *report,
                           glint_progress *progress);

/* The error for a kernel that the driver has cut short at a single ray a thread. */
glint_result tracer_refuse_long_rays(const tracer *self, glint_report *report);

/* `scale` takes in the exposure and the number of samples. */
glint_result tracer_display(tracer *self, float scale, glint_tone tone, glint_report *report);

/* Sets the status's picked_ members. */
glint_result tracer_pick(tracer *self, uint32_t x, uint32_t y, glint_report *report, queue_status *out);

/* Buffers only grow, so that a window can change its size freely. One that does loses its contents. */
glint_result tracer_reserve(tracer *self, gpu_buffer *buffer, uint64_t bytes, glint_report *report, uint64_t *address);

/* Starts recording, with the current constants bound. */
glint_result tracer_begin(tracer *self, glint_report *report);

/* Records what the next dispatch runs. */
void tracer_bind(tracer *self, kernel which, step_constants step);

/* view.c: the camera and the other settings. */
void frame_set_view(frame_constants *frame, const glint_scene *scene, const glint_settings *settings);

#endif
