/* The built-in daylight. */
#ifndef GLINT_SCENE_DAYLIGHT_H
#define GLINT_SCENE_DAYLIGHT_H

#include "scene/scene.h"

/* Towards it: 60 degrees high, so that it reaches the floor of a courtyard. */
#define SCENE_USUAL_SUN ((dvec3){0.46, 0.87, 0.17})

/* Replaces the environment with a clear sky over pale ground, and adds a sun as the last light. A white floor in the
   open shows about 1. */
glint_result scene_add_daylight(glint_scene *scene, glint_report *report);
glint_result scene_add_daylight_from(glint_scene *scene, dvec3 towards_sun, glint_report *report);

#endif
