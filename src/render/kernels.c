#include "render/kernels.h"

#include "layout.h"

#include <string.h>

typedef struct embedded_kernel {
    const char *path;
    gpu_code code, ray_query_code;
} embedded_kernel;

#include "glint_kernels.inc"

/* Each kernel is given only the features that it reads, so that more scenes share a cached pipeline. */
#define SHADES ~0u, ~0u
#define TRACES FEATURES_OF_TRAVERSAL, 1u << SLOT_ALPHA
#define COUNTS FEATURE_LOOP_LIMIT, 0

static const struct {
    const char *path; /* under shaders/ */
    uint32_t features, texture_slots;
} sources[KERNEL_COUNT] = {
    [KERNEL_PATH] = {"integrator/path.comp", SHADES},
    [KERNEL_WHITTED] = {"integrator/whitted.comp", SHADES},
    [KERNEL_SHEER] = {"integrator/sheer.comp", SHADES},
    [KERNEL_YARDSTICK] = {"integrator/yardstick.comp", TRACES},
    [KERNEL_CAMERA] = {"trace/camera.comp", TRACES},
    [KERNEL_BOUNCE] = {"trace/bounce.comp", TRACES},
    [KERNEL_SHADOW] = {"trace/shadow.comp", TRACES},
    [KERNEL_PICK] = {"trace/pick.comp", TRACES},
    [KERNEL_SCHEDULE] = {"integrator/schedule.comp", COUNTS},
    [KERNEL_ACCUMULATE] = {"film/accumulate.comp", COUNTS},
    [KERNEL_DISPLAY] = {"film/display.comp", COUNTS},
};

static gpu_code embedded_code(const kernel_set *kernels, kernel which)
{
    const embedded_kernel *found = glint_kernels;
    while (strcmp(found->path, sources[which].path) != 0)
        found++;
    return kernels->features & FEATURE_HARDWARE ? found->ray_query_code : found->code;
}

glint_result kernels_require(const gpu *device, kernel_set *kernels, uint32_t wanted, glint_report *report)
{
    for (int i = 0; i < KERNEL_COUNT; i++)
        if (kernels->pipelines[i]) wanted &= ~(1u << i);

    glint_result result = GLINT_OK;
    double start = glint_seconds();
#pragma omp parallel for schedule(dynamic) if (wanted)
    for (int i = 0; i < KERNEL_COUNT; i++) {
        if (!(wanted >> i & 1)) continue;
        uint32_t constants[2] = {kernels->features & sources[i].features,
                                 kernels->texture_slots & sources[i].texture_slots};
        glint_report own = {0};
        glint_result compiled =
            gpu_pipeline_create(device, embedded_code(kernels, i), constants, &own, &kernels->pipelines[i]);
#pragma omp critical
        if (compiled != GLINT_OK) result = report_fail(report, compiled, "%s", own.error);
    }
    kernels->compile_seconds += glint_seconds() - start;
    return result;
}

void kernels_destroy(const gpu *device, kernel_set *kernels)
{
    for (int i = 0; i < KERNEL_COUNT; i++)
        device->vk.vkDestroyPipeline(device->device, kernels->pipelines[i], NULL);
    *kernels = (kernel_set){0};
}
