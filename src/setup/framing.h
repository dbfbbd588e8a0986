/* A camera for a scene that has none. */
#ifndef GLINT_SETUP_FRAMING_H
#define GLINT_SETUP_FRAMING_H

#include "scene/scene.h"

/* Shows the whole scene, centred and nearly filling the picture, but lets a vast ground run out of it. */
glint_result framing_camera(const glint_scene *scene, double fov, double aspect, glint_report *report,
                            glint_camera *out);

#endif
