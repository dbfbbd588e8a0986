/* The built-in daylight. */
#ifndef GLINT_SCENE_DAYLIGHT_H
#define GLINT_SCENE_DAYLIGHT_H

#include "scene/scene.h"

/* Replaces the environment with a clear sky over pale ground, and adds a sun as the last light. A white floor in the
   open shows about 1. */
glint_result scene_add_daylight(glint_scene *scene, glint_report *report);

#endif
