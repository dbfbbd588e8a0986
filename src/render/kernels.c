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
#define FILMS (FEATURE_ADAPTIVE | FEATURE_LOOP_LIMIT), 0

static const struct {
    const char *path; /* under shaders/ */
    uint32_t features, texture_slots;
} sources[KERNEL_COUNT] = {
    [KERNEL_PATH] = {"integrator/path.comp", SHADES},
    [KERNEL_WHITTED] = {"integrator/whitted.comp", SHADES},
    [KERNEL_SHEER] = {"integrator/sheer.comp", SHADES},
    [KERNEL_YARDSTICK] = {"integrator/yardstick.comp", TRACES},
    [KERNEL_CAMERA] = {"trace/camera.comp", FEATURE_ADAPTIVE | TRACES},
    [KERNEL_BOUNCE] = {"trace/bounce.comp", TRACES},
    [KERNEL_SHADOW] = {"trace/shadow.comp", TRACES},
    [KERNEL_PICK] = {"trace/pick.comp", TRACES},
    [KERNEL_SCHEDULE] = {"integrator/schedule.comp", COUNTS},
    [KERNEL_ACCUMULATE] = {"film/accumulate.comp", FILMS},
    [KERNEL_DISPLAY] = {"film/display.comp", FILMS},
    [KERNEL_PLANES] = {"film/planes.comp", FEATURES_OF_SETTINGS | COUNTS},
    [KERNEL_CENTRE] = {"film/centre.comp", ~FEATURES_OF_SETTINGS, ~0u},
    [KERNEL_NOISE] = {"film/noise.comp", FILMS},
    [KERNEL_GUIDE] = {"preview/guide.comp", SHADES},
    [KERNEL_REPROJECT] = {"preview/reproject.comp", FILMS},
    [KERNEL_BLUR] = {"preview/blur.comp", COUNTS},
    [KERNEL_RESOLVE] = {"preview/resolve.comp", FILMS},
    [KERNEL_PASS] = {"preview/pass.comp", COUNTS},
    [KERNEL_RADIOSITY_SURVEY] = {"radiosity/survey.comp", TRACES},
    [KERNEL_RADIOSITY_GATHER] = {"radiosity/gather.comp", SHADES},
    [KERNEL_RADIOSITY_SMOOTH] = {"radiosity/smooth.comp", TRACES},
    [KERNEL_RADIOSITY_SHOW] = {"radiosity/show.comp", SHADES},
    [KERNEL_RADIOSITY_BAKE] = {"radiosity/bake.comp", SHADES},
};

glint_kernel kernels_describe(const kernel_set *kernels, kernel which)
{
    if (kernels->replacements) return kernels->replacements[which];
    const embedded_kernel *found = glint_kernels;
    while (strcmp(found->path, sources[which].path) != 0)
        found++;
    gpu_code code = kernels->features & FEATURE_HARDWARE ? found->ray_query_code : found->code;
    return (glint_kernel){found->path, code.words != found->code.words, code.words, code.bytes};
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
        glint_kernel code = kernels_describe(kernels, i);
        glint_report own = {0};
        glint_result compiled =
            gpu_pipeline_create(device, (gpu_code){code.words, code.bytes}, constants, &own, &kernels->pipelines[i]);
#pragma omp critical
        if (compiled != GLINT_OK) result = report_fail(report, compiled, "%s", own.error);
    }
    kernels->compile_seconds += glint_seconds() - start;
    return result;
}

glint_result kernels_replace(const gpu *device, kernel_set *kernels, const glint_kernel *replacements,
                             glint_report *report)
{
    kernel_set fresh = {
        .features = kernels->features, .texture_slots = kernels->texture_slots, .replacements = replacements};
    uint32_t in_use = 0;
    for (int i = 0; i < KERNEL_COUNT; i++) {
        if (replacements[i].uses_ray_queries != kernels_describe(kernels, i).uses_ray_queries)
            return report_bad_input(report, "%s was compiled for the other kind of traversal", sources[i].path);
        if (kernels->pipelines[i]) in_use |= 1u << i;
    }
    glint_result result = kernels_require(device, &fresh, in_use, report);
    kernels_destroy(device, result == GLINT_OK ? kernels : &fresh);
    if (result == GLINT_OK) *kernels = fresh;
    return result;
}

void kernels_set_features(const gpu *device, kernel_set *kernels, uint32_t features)
{
    for (int i = 0; i < KERNEL_COUNT; i++) {
        if (!((kernels->features ^ features) & sources[i].features)) continue;
        device->vk.vkDestroyPipeline(device->device, kernels->pipelines[i], NULL);
        kernels->pipelines[i] = VK_NULL_HANDLE;
    }
    kernels->features = features;
}

void kernels_destroy(const gpu *device, kernel_set *kernels)
{
    for (int i = 0; i < KERNEL_COUNT; i++)
        device->vk.vkDestroyPipeline(device->device, kernels->pipelines[i], NULL);
    *kernels = (kernel_set){0};
}
