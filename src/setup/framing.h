/* A camera for a scene that has none. */
#ifndef GLINT_SETUP_FRAMING_H
#define GLINT_SETUP_FRAMING_H

#include "scene/scene.h"

enum { FRAMING_FOV = 35 }; /* degrees, unless another is stated */

/* Both take in the whole of an animation, and leave the scene at time 0. */

/* Shows the whole scene, centred and nearly filling the picture, but lets a vast ground run out of it. */
glint_result framing_camera(glint_scene *scene, double fov, double aspect, glint_report *report, glint_camera *out);

/* The same for the scene turned any way about its turntable's pivot, which this sets. */
glint_result framing_turntable(glint_scene *scene, double fov, double aspect, glint_report *report, glint_camera *out);

#endif
