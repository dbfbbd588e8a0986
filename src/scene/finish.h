/* The steps of scene_finish, in their order. */
#ifndef GLINT_SCENE_FINISH_H
#define GLINT_SCENE_FINISH_H

#include "scene/scene.h"

glint_result scene_drop_unseen(glint_scene *scene, glint_report *report);
glint_result scene_find_bounds(glint_scene *scene, glint_report *report);
glint_result scene_decode_images(glint_scene *scene, glint_report *report);
glint_result scene_make_tangents(glint_scene *scene, glint_report *report);
glint_result scene_rank_media(glint_scene *scene, glint_report *report);
glint_result scene_find_panes(glint_scene *scene, glint_report *report);

#endif
