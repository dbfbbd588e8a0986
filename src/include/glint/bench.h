/* What a renderer cost to set up, and a fixed workload for comparing traversal (docs/performance.md). */
#ifndef GLINT_BENCH_H
#define GLINT_BENCH_H

#include "glint/render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glint_costs {
    double decode_seconds; /* of textures, while the scene loaded */
    double build_seconds, upload_seconds, compile_seconds;
    uint64_t scene_bytes, work_bytes; /* on a Vulkan device: the scene; the rays in flight and the film */
} glint_costs;

glint_costs glint_renderer_costs(const glint_renderer *renderer);

typedef struct glint_workload {
    double rays_per_second;
    double rays_per_sample, mean; /* show that two programs did the same work */
} glint_workload;

typedef struct glint_yardstick {
    glint_workload camera; /* camera rays alone */
    glint_workload paths;  /* up to five diffuse hits, with a shadow ray to a sun at each */
} glint_yardstick;

/* Takes the camera and the size from the settings, and every surface as opaque and grey. Each rate is the median of
   `runs` runs of `samples` samples a pixel, after one more to warm up. Needs a Vulkan device. */
glint_result glint_yardstick_run(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                                 uint32_t runs, uint32_t samples, glint_report *report, glint_yardstick *out);

#ifdef __cplusplus
}
#endif
#endif
