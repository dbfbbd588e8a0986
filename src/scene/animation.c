#include "scene/animation.h"

#include "base/report.h"

#include <stdlib.h>

void scene_animation_destroy(scene_animation *animation)
{
    for (size_t i = 0; i < animation->names.count; i++)
        free(animation->names.items[i]);
    for (size_t i = 0; i < animation->rigs.count; i++)
        rig_destroy(&animation->rigs.items[i]);
    for (size_t i = 0; i < animation->deformers.count; i++)
        deform_destroy(&animation->deformers.items[i]);
    free(animation->names.items);
    free(animation->rigs.items);
    free(animation->attachments.items);
    free(animation->deformers.items);
}

bool scene_keep_deformer(glint_scene *scene, const scene_deformer *deformer, scene_mesh *mesh)
{
    if (!array_push(&scene->animation.deformers, *deformer)) return false;
    mesh->deformer = (uint32_t)scene->animation.deformers.count;
    return true;
}

glint_result scene_place_attachment(glint_scene *scene, uint32_t *attachment, const affine *placement,
                                    glint_report *report)
{
    if (!*attachment) return GLINT_OK;
    scene_attachment placed = scene->animation.attachments.items[*attachment - 1];
    placed.outer = affine_compose(placement, &placed.outer);
    if (!array_push(&scene->animation.attachments, placed)) return report_no_memory(report);
    *attachment = (uint32_t)scene->animation.attachments.count;
    return GLINT_OK;
}

bool scene_aim_camera(glint_camera *camera, const affine *frame)
{
    bool has_axes = v3_length(v3_cross(frame->axis[1], frame->axis[2])) != 0;
    camera->eye = frame->origin;
    camera->target = v3_sub(frame->origin, has_axes ? v3_normalize(frame->axis[2]) : v3(0, 0, 1));
    camera->up = has_axes ? v3_normalize(frame->axis[1]) : v3(0, 1, 0);
    return has_axes;
}

bool scene_aim_light(scene_light *light, const affine *frame)
{
    bool has_axis = v3_length(frame->axis[2]) > 0;
    light->position = frame->origin;
    light->direction = has_axis ? v3_scale(v3_normalize(frame->axis[2]), -1) : v3(0, 0, -1);
    return has_axis;
}

double glint_scene_duration(const glint_scene *scene)
{
    return scene->animation.duration;
}

double glint_scene_last_frame(const glint_scene *scene, double fps)
{
    return floor(scene->animation.duration * fps * (1 + 0x1p-22)); /* keyframes are rounded to floats */
}

const char *glint_scene_animation_name(const glint_scene *scene, uint32_t index)
{
    return index < scene->animation.names.count ? scene->animation.names.items[index] : NULL;
}

const char *glint_scene_instance_name(const glint_scene *scene, uint32_t index)
{
    if (index >= scene->instances.count) return NULL;
    const scene_instance *instance = &scene->instances.items[index];
    const char *name = instance->name ? instance->name : scene->meshes.items[instance->mesh].name;
    return name ? name : "";
}
