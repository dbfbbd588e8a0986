#include "viewer/live_shaders.h"

#include "viewer/failure.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

glint_result live_shaders_check(const char *folder, glint_report *report)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/kernel.glsl", folder);
    if (access(path, R_OK) == 0) return GLINT_OK;
    return viewer_fail(report, GLINT_ERROR_INPUT, "%.800s: %s; --shaders takes Glint's shaders folder, or a copy", path,
                       strerror(errno));
}

static void free_kernels(glint_kernel *kernels)
{
    for (uint32_t i = 0; kernels && i < glint_kernel_count(); i++)
        free((void *)kernels[i].words);
    free(kernels);
}

/* The error is the first kernel's, whichever thread finds it. */
static glint_result compile_all(live_shaders *live, const glint_renderer *renderer, glint_kernel *kernels,
                                glint_report *report)
{
    glint_result result = GLINT_OK;
    uint32_t count = glint_kernel_count();
#pragma omp parallel for ordered schedule(dynamic)
    for (uint32_t i = 0; i < count; i++) {
        glint_report own = {0};
        kernels[i] = glint_renderer_kernel(renderer, i);
        watch_clear(&live->files[i]);
        glint_result compiled = compile_kernel(live->folder, &kernels[i], &live->files[i], &own);
#pragma omp ordered
        if (result == GLINT_OK && compiled != GLINT_OK) result = viewer_fail(report, compiled, "%s", own.error);
    }
    return result;
}

glint_result live_shaders_compile(live_shaders *live, glint_renderer *renderer, glint_report *report)
{
    if (!live->files) live->files = calloc(glint_kernel_count(), sizeof *live->files);
    glint_kernel *kernels = live->files ? calloc(glint_kernel_count(), sizeof *kernels) : NULL;
    if (!kernels) return viewer_no_memory(report);
    glint_result result = compile_all(live, renderer, kernels, report);
    if (result == GLINT_OK) result = glint_renderer_replace_kernels(renderer, kernels, report);
    free_kernels(result == GLINT_OK ? live->kernels : kernels);
    if (result == GLINT_OK) live->kernels = kernels;
    return result;
}

bool live_shaders_poll(live_shaders *live)
{
    bool has_changed = false;
    for (uint32_t i = 0; live->files && i < glint_kernel_count(); i++)
        has_changed |= watch_poll(&live->files[i]);
    return has_changed;
}

void live_shaders_close(live_shaders *live)
{
    for (uint32_t i = 0; live->files && i < glint_kernel_count(); i++)
        watch_clear(&live->files[i]);
    free(live->files);
    free_kernels(live->kernels);
    *live = (live_shaders){0};
}
