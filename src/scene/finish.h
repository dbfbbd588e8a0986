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
glint_result scene_part_contacts(glint_scene *scene, glint_report *report);
glint_result scene_start_animation(glint_scene *scene, glint_report *report);

/* The same for one thing that has changed since. Those that follow the first give false when memory runs out. */
bool scene_make_invertible(affine *m);
bool scene_finish_mesh(const glint_scene *scene, scene_mesh *mesh);
bool scene_make_mesh_tangents(const glint_scene *scene, scene_mesh *mesh);
bool scene_measure_pane(const glint_scene *scene, scene_instance *instance);
void scene_find_mesh_bounds(scene_mesh *mesh);

/* In the mesh's space. */
typedef struct mesh_measures {
    double volume, area;
    dvec3 facing; /* the sum of its area normals, which is zero if it is closed */
} mesh_measures;

mesh_measures scene_measure_mesh(const scene_mesh *mesh);

#endif
