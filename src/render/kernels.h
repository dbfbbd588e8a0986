/* The embedded compute shaders, compiled on demand for one scene's features. */
#ifndef GLINT_RENDER_KERNELS_H
#define GLINT_RENDER_KERNELS_H

#include "glint/vulkan.h"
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
    KERNEL_PLANES,
    KERNEL_CENTRE,
    KERNEL_NOISE,
    KERNEL_GUIDE,
    KERNEL_REPROJECT,
    KERNEL_BLUR,
    KERNEL_RESOLVE,
    KERNEL_PASS,
    KERNEL_RADIOSITY_SURVEY,
    KERNEL_RADIOSITY_GATHER,
    KERNEL_RADIOSITY_SMOOTH,
    KERNEL_RADIOSITY_SHOW,
    KERNEL_RADIOSITY_BAKE,
    KERNEL_COUNT
} kernel;

typedef struct kernel_set {
    uint32_t features, texture_slots; /* shaders/layout.h */
    const glint_kernel *replacements; /* for all of the embedded code, or NULL */
    VkPipeline pipelines[KERNEL_COUNT];
    double compile_seconds;
} kernel_set;

glint_kernel kernels_describe(const kernel_set *kernels, kernel which);

/* Compiles, side by side, those of the kernels that are still missing. `wanted` has a bit for each. */
glint_result kernels_require(const gpu *device, kernel_set *kernels, uint32_t wanted, glint_report *report);

/* Compiles the replacements of the kernels in use, and on success destroys those. The device must be idle. */
glint_result kernels_replace(const gpu *device, kernel_set *kernels, const glint_kernel *replacements,
                             glint_report *report);

/* Drops the kernels that read a feature that changes. The device must be idle. */
void kernels_set_features(const gpu *device, kernel_set *kernels, uint32_t features);
void kernels_destroy(const gpu *device, kernel_set *kernels);

#endif
