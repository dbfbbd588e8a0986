/* Kernels that follow the GLSL files in a folder. */
#ifndef GLINT_VIEWER_LIVE_SHADERS_H
#define GLINT_VIEWER_LIVE_SHADERS_H

#include "viewer/compiler.h"

/* All zeros but for the folder has compiled nothing yet. */
typedef struct live_shaders {
    const char *folder;
    glint_kernel *kernels; /* the last good ones */
    watch *files;          /* of each kernel */
} live_shaders;

/* Refuses a folder that is no copy of shaders/. */
glint_result live_shaders_check(const char *folder, glint_report *report);

/* Compiles every kernel and gives them to the renderer, which keeps what it has if that fails. */
glint_result live_shaders_compile(live_shaders *live, glint_renderer *renderer, glint_report *report);

/* As watch_poll. */
bool live_shaders_poll(live_shaders *live);

/* Destroy the renderer first. */
void live_shaders_close(live_shaders *live);

#endif
