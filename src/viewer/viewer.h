/* The interactive window. It reaches the renderer through the public API alone. */
#ifndef GLINT_VIEWER_VIEWER_H
#define GLINT_VIEWER_VIEWER_H

#include "glint/render.h"

typedef struct viewer_desc {
    const char *scene; /* NULL opens an empty window */
    glint_options options;
    glint_device_desc device;
    uint32_t exit_after;    /* frames, counted once the scene is open; 0 runs until the window closes */
    const char *screenshot; /* where the last picture goes; may be NULL */
    const char *shaders;    /* a folder of GLSL to follow, in place of the built-in kernels; may be NULL */
} viewer_desc;

/* Runs until the window closes. Call it on the main thread; notes may come from another. */
glint_result viewer_run(const viewer_desc *desc, glint_report *report);

#endif
