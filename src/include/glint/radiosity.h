/* The `radiosity` integrator's solution. It does not depend on the view, so a renderer keeps it across restarts unless
   the scene, the patches, their rays or the environment's rotation change, or the depth passes 2. */
#ifndef GLINT_RADIOSITY_H
#define GLINT_RADIOSITY_H

#include "glint/render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Solves now what the first advance otherwise would, and notes the patches, iterations and time. A solve that is
   cancelled goes on at the next call. It does nothing for another integrator. */
glint_result glint_renderer_solve(glint_renderer *renderer, glint_report *report);

/* Solves, and writes the patches as a PLY file whose vertex colours are sRGB, in the settings' look. */
glint_result glint_renderer_bake(glint_renderer *renderer, const char *path, glint_report *report);

#ifdef __cplusplus
}
#endif
#endif
