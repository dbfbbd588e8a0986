/* Choosing the camera. */
#ifndef GLINT_SETUP_CAMERA_H
#define GLINT_SETUP_CAMERA_H

#include "scene/scene.h"

/* The scene's camera with that name or else that index; with no name, its first. NULL if it has none at all, or if a
   turntable is to be framed. */
glint_result camera_find(const glint_scene *scene, const glint_options *options, glint_report *report,
                         const scene_camera **out);

/* That camera, or with NULL one that frames the scene in a picture of this aspect ratio, changed by the options. */
glint_result camera_choose(glint_scene *scene, const scene_camera *found, const glint_options *options, double aspect,
                           glint_report *report, glint_camera *out);

#endif
