/* The embedded compute shaders, compiled on demand for one scene's features. */
#ifndef GLINT_RENDER_KERNELS_H
#define GLINT_RENDER_KERNELS_H

#include "gpu/gpu.h"

typedef enum kernel {
    KERNEL_PATH,
    KERNEL_WHITTED,
    KERNEL_SHEER,
    KERNEL_YARDSTICK,
    KERNEL_CAMERA,
    KERNEL_BOUNCE,
    KERNEL_SHADOW,
    KERNEL_PICK,
    KERNEL_SCHEDULE,
    KERNEL_ACCUMULATE,
    KERNEL_DISPLAY,
    KERNEL_COUNT
} kernel;

typedef struct kernel_set {
    uint32_t features, texture_slots; /* shaders/layout.h */
    VkPipeline pipelines[KERNEL_COUNT];
    double compile_seconds;
} kernel_set;

/* Compiles, side by side, those of the kernels that are still missing. `wanted` has a bit for each. */
glint_result kernels_require(const gpu *device, kernel_set *kernels, uint32_t wanted, glint_report *report);
void kernels_destroy(const gpu *device, kernel_set *kernels);

#endif
