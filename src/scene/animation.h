/* For importers: tying the things of a scene to its rigs. glint/animation.h poses them. */
#ifndef GLINT_SCENE_ANIMATION_H
#define GLINT_SCENE_ANIMATION_H

#include "glint/animation.h"
#include "scene/deform.h"

void scene_animation_destroy(scene_animation *animation);

/* Takes over the deformer, as the one that animates `mesh`, unless memory runs out. */
bool scene_keep_deformer(glint_scene *scene, const scene_deformer *deformer, scene_mesh *mesh);

/* Replaces an attachment, unless it is 0, with a new one for a copy of the model at `placement`. */
glint_result scene_place_attachment(glint_scene *scene, uint32_t *attachment, const affine *placement,
                                    glint_report *report);

/* Each goes to the frame's origin and faces along its -Z. If it has no such axis, they face the world's and give false.
 */
bool scene_aim_camera(glint_camera *camera, const affine *frame);
bool scene_aim_light(scene_light *light, const affine *frame);

#endif
