/* What stands behind the public handles. */
#ifndef GLINT_RENDER_RENDERER_H
#define GLINT_RENDER_RENDERER_H

#include "reference/reference.h"
#include "render/passes/passes.h"
#include "render/preview/preview.h"
#include "render/tracer.h"

struct glint_device {
    bool is_reference;
    gpu vulkan;
};

struct glint_renderer {
    glint_device *device;
    const glint_scene *scene;
    scene_changes seen;    /* the scene's counters when it was last taken in */
    uint64_t still_digest; /* the scene's, once a snapshot has needed it; otherwise 0 */
    glint_settings settings;
    bool is_ready; /* the last restart succeeded, and no failure has spoilt the film since */
    glint_progress progress;
    double seconds_per_sample; /* as last measured; 0 before that */

    preview preview;
    adaptive adaptive;

    /* One or the other. */
    tracer tracer;
    reference *reference;
    double *reference_sums;
};

/* glint_renderer_create, with the choice of tracer_create. */
glint_result renderer_create(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                             bool is_yardstick, glint_report *report, glint_renderer **out);

/* Refuses a renderer whose film has been spoilt. */
glint_result renderer_check_ready(const glint_renderer *renderer, glint_report *report);

/* A film with the renderer's attributes, and no layers yet. Destroy it whatever the result. */
glint_result renderer_start_film(const glint_renderer *renderer, glint_report *report, glint_film *out);

/* Fails unless the renderer is ready, and on a Vulkan device. */
glint_result renderer_check_vulkan(const glint_renderer *renderer, glint_report *report);

#endif
