#include "render/kernels.h"

#include "layout.h"

static const uint32_t path_code[] =
#include "path.spv.inc"
    ;
static const uint32_t whitted_code[] =
#include "whitted.spv.inc"
    ;
static const uint32_t sheer_code[] =
#include "sheer.spv.inc"
    ;
static const uint32_t yardstick_code[] =
#include "yardstick.spv.inc"
    ;
static const uint32_t camera_code[] =
#include "camera.spv.inc"
    ;
static const uint32_t bounce_code[] =
#include "bounce.spv.inc"
    ;
static const uint32_t shadow_code[] =
#include "shadow.spv.inc"
    ;
static const uint32_t pick_code[] =
#include "pick.spv.inc"
    ;
static const uint32_t schedule_code[] =
#include "schedule.spv.inc"
    ;
static const uint32_t accumulate_code[] =
#include "accumulate.spv.inc"
    ;
static const uint32_t display_code[] =
#include "display.spv.inc"
    ;

/* Each kernel is given only the features that it reads, so that more scenes share a cached pipeline. */
#define SHADES ~0u, ~0u
#define TRACES FEATURES_OF_TRAVERSAL, 1u << SLOT_ALPHA
#define COUNTS FEATURE_LOOP_LIMIT, 0

static const struct {
    gpu_code code;
    uint32_t features, texture_slots;
} sources[KERNEL_COUNT] = {
    [KERNEL_PATH] = {{path_code, sizeof path_code}, SHADES},
    [KERNEL_WHITTED] = {{whitted_code, sizeof whitted_code}, SHADES},
    [KERNEL_SHEER] = {{sheer_code, sizeof sheer_code}, SHADES},
    [KERNEL_YARDSTICK] = {{yardstick_code, sizeof yardstick_code}, TRACES},
    [KERNEL_CAMERA] = {{camera_code, sizeof camera_code}, TRACES},
    [KERNEL_BOUNCE] = {{bounce_code, sizeof bounce_code}, TRACES},
    [KERNEL_SHADOW] = {{shadow_code, sizeof shadow_code}, TRACES},
    [KERNEL_PICK] = {{pick_code, sizeof pick_code}, TRACES},
    [KERNEL_SCHEDULE] = {{schedule_code, sizeof schedule_code}, COUNTS},
    [KERNEL_ACCUMULATE] = {{accumulate_code, sizeof accumulate_code}, COUNTS},
    [KERNEL_DISPLAY] = {{display_code, sizeof display_code}, COUNTS},
};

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
        glint_result compiled = gpu_pipeline_create(device, sources[i].code, constants, &own, &kernels->pipelines[i]);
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
