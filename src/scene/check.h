/* Checks of the values that enter a scene. Errors give the cause alone: the caller knows the place. */
#ifndef GLINT_SCENE_CHECK_H
#define GLINT_SCENE_CHECK_H

#include "scene/scene.h"

/* Finite, and within SCENE_MAX_COORDINATE on each axis. */
bool scene_point_is_valid(dvec3 point);

glint_result scene_check_transform(const affine *m, glint_report *report);
glint_result scene_read_matrix(const double m[16], glint_report *report, affine *out); /* a caller's, by columns */
glint_result scene_check_camera(const glint_camera *camera, glint_report *report);

/* These also bring values that files commonly overshoot into their ranges. */
glint_result scene_check_mesh(const glint_scene *scene, scene_mesh *mesh, glint_report *report);
glint_result scene_check_material(const glint_scene *scene, scene_material *material, glint_report *report);
glint_result scene_check_light(scene_light *light, glint_report *report);

/* Refuses a scene to which nothing more may be added. */
glint_result scene_check_open(const glint_scene *scene, glint_report *report);

#endif
