/* Changing a finished scene: posing it at a time, and moving its instances. */
#include "base/report.h"
#include "scene/animation.h"
#include "scene/check.h"
#include "scene/finish.h"
#include "scene/geometry.h"

#include <stdlib.h>

static affine attached_transform(const glint_scene *scene, uint32_t index)
{
    const scene_attachment *attachment = &scene->animation.attachments.items[index - 1];
    affine in_model = affine_compose(attachment->frame, &attachment->inner);
    return affine_compose(&attachment->outer, &in_model);
}

/* Makes the mesh anew from its rest, since finishing may have split its vertices. */
static glint_result pose_mesh(const glint_scene *scene, scene_mesh *mesh, glint_report *report)
{
    const scene_deformer *deformer = &scene->animation.deformers.items[mesh->deformer - 1];
    scene_mesh posed;
    glint_result result = scene_mesh_copy(&deformer->rest, &posed) ? GLINT_OK : report_no_memory(report);
    posed.material = mesh->material, posed.deformer = mesh->deformer, posed.is_mobile = true;
    if (result == GLINT_OK) {
        deform_mesh(deformer, &posed);
        result = scene_check_mesh(scene, &posed, report);
    }
    if (result == GLINT_OK && !scene_finish_mesh(scene, &posed)) result = report_no_memory(report);
    if (result == GLINT_OK) {
        scene_mesh old = *mesh;
        char *spare_name = posed.name; /* callers may hold the first */
        *mesh = posed, mesh->name = old.name;
        posed = old, posed.name = spare_name;
    }
    scene_mesh_destroy(&posed);
    return result;
}

static glint_result pose_meshes(glint_scene *scene, glint_report *report)
{
    if (scene->animation.deformers.count == 0) return GLINT_OK;
    scene->changes.shapes++;
    glint_result result = GLINT_OK;
    size_t first_failure = SIZE_MAX;
#pragma omp parallel for schedule(dynamic) if (scene->animation.deformers.count >= 8)
    for (size_t i = 0; i < scene->meshes.count; i++) {
        if (!scene->meshes.items[i].deformer) continue;
        glint_report own = {0};
        glint_result posed = pose_mesh(scene, &scene->meshes.items[i], &own);
#pragma omp critical
        if (posed != GLINT_OK && i < first_failure)
            first_failure = i, result = report_fail(report, posed, "%s", own.error);
    }
    return result;
}

static bool emits(const glint_scene *scene, const scene_instance *instance)
{
    return scene_material_emits(&scene->materials.items[scene_mesh_of(scene, instance)->material]);
}

/* Replaces an instance, unless the new one is out of bounds. Its transform has an inverse. */
static glint_result replace_instance(glint_scene *scene, scene_instance *instance, scene_instance moved,
                                     glint_report *report)
{
    scene_box box = scene_mesh_box(scene_mesh_of(scene, &moved), &moved.to_world);
    if (!scene_point_is_valid(box.lower) || !scene_point_is_valid(box.upper))
        return report_bad_input(report, "an object reaches farther from the origin than the limit of %g",
                                SCENE_MAX_COORDINATE);
    if (!scene_measure_pane(scene, &moved)) return report_no_memory(report);
    scene->changes.lights += emits(scene, instance) || emits(scene, &moved);
    scene->changes.poses++;
    scene->lower = v3_min(scene->lower, box.lower), scene->upper = v3_max(scene->upper, box.upper);
    *instance = moved;
    return GLINT_OK;
}

/* If so, it gets an inverse that single precision can hold. */
static bool leaves_surface(affine *m)
{
    return v3_length(m->axis[0]) + v3_length(m->axis[1]) + v3_length(m->axis[2]) > 1e-12 && scene_make_invertible(m);
}

static glint_result pose_instance(glint_scene *scene, scene_instance *instance, glint_report *report)
{
    scene_instance moved = *instance;
    if (instance->attachment) {
        moved.mesh = scene->animation.attachments.items[instance->attachment - 1].mesh;
        moved.to_world = attached_transform(scene, instance->attachment);
        TRY(scene_check_transform(&moved.to_world, report));
    }
    if (instance->attachment && !leaves_surface(&moved.to_world)) {
        dvec3 place = moved.to_world.origin;
        moved.mesh = scene->animation.empty_mesh;
        moved.to_world = AFFINE_IDENTITY, moved.to_world.origin = place;
    }
    return replace_instance(scene, instance, moved, report);
}

static glint_result pose_lights(glint_scene *scene, glint_report *report)
{
    for (size_t i = 0; i < scene->lights.count; i++) {
        scene_light light = scene->lights.items[i];
        if (!light.attachment) continue;
        affine frame = attached_transform(scene, light.attachment);
        scene_aim_light(&light, &frame);
        TRY(scene_check_light(&light, report));
        scene->lights.items[i] = light;
        scene->changes.lights++;
    }
    return GLINT_OK;
}

static glint_result pose_cameras(glint_scene *scene, glint_report *report)
{
    for (size_t i = 0; i < scene->cameras.count; i++) {
        scene_camera camera = scene->cameras.items[i];
        if (!camera.attachment) continue;
        affine frame = attached_transform(scene, camera.attachment);
        scene_aim_camera(&camera.view, &frame);
        TRY(scene_check_camera(&camera.view, report));
        scene->cameras.items[i] = camera;
    }
    return GLINT_OK;
}

static glint_result pose(glint_scene *scene, double seconds, glint_report *report)
{
    scene_animation *animation = &scene->animation;
    for (size_t i = 0; i < animation->rigs.count; i++) {
        rig *model = &animation->rigs.items[i];
        for (size_t k = 0; k < model->tracks.count; k++)
            rig_play_track(&model->tracks.items[k], seconds);
        rig_update(model);
    }
    TRY(pose_meshes(scene, report));
    scene->lower = animation->rest_lower, scene->upper = animation->rest_upper;
    for (size_t i = 0; i < scene->instances.count; i++)
        if (scene->instances.items[i].is_mobile) TRY(pose_instance(scene, &scene->instances.items[i], report));
    TRY(pose_lights(scene, report));
    TRY(pose_cameras(scene, report));
    animation->time = seconds;
    return GLINT_OK;
}

glint_result glint_scene_pose(glint_scene *scene, double seconds, glint_report *report)
{
    if (isnan(seconds)) return report_bad_input(report, "the time is not a number");
    seconds = clamp(seconds, 0, scene->animation.duration);
    if (seconds == scene->animation.time) return GLINT_OK;
    glint_result result = pose(scene, seconds, report);
    if (result == GLINT_OK) return GLINT_OK;
    report_add_place(report, "the animation at %g s", seconds);
    pose(scene, scene->animation.time, &(glint_report){0});
    return result;
}

static glint_result add_empty_mesh(glint_scene *scene, glint_report *report)
{
    scene_mesh empty = {.material = scene->meshes.items[0].material,
                        .vertex_count = 1,
                        .triangle_count = 1,
                        .indices = calloc(3, sizeof *empty.indices),
                        .positions = calloc(3, sizeof *empty.positions),
                        .is_mobile = true};
    scene->animation.empty_mesh = (uint32_t)scene->meshes.count;
    if (empty.indices && empty.positions && scene_finish_mesh(scene, &empty) && array_push(&scene->meshes, empty))
        return GLINT_OK;
    scene_mesh_destroy(&empty);
    return report_no_memory(report);
}

glint_result scene_start_animation(glint_scene *scene, glint_report *report)
{
    scene_animation *animation = &scene->animation;
    animation->wanted_name = NULL;
    if (animation->rigs.count == 0) return GLINT_OK;
    for (size_t i = 0; i < animation->rigs.count; i++)
        for (size_t k = 0; k < animation->rigs.items[i].tracks.count; k++) {
            const rig_track *track = &animation->rigs.items[i].tracks.items[k];
            animation->duration = fmax(animation->duration, track->times[track->key_count - 1]);
        }
    bool may_hide = false;
    for (size_t i = 0; i < scene->instances.count; i++) {
        scene_instance *instance = &scene->instances.items[i];
        scene_mesh *mesh = &scene->meshes.items[instance->mesh];
        instance->is_mobile = instance->attachment || mesh->deformer;
        mesh->is_mobile |= instance->is_mobile;
        may_hide |= instance->attachment != 0;
        if (instance->attachment) animation->attachments.items[instance->attachment - 1].mesh = instance->mesh;
    }
    if (may_hide) TRY(add_empty_mesh(scene, report));
    animation->rest_lower = scene->lower, animation->rest_upper = scene->upper;
    return pose(scene, 0, report);
}

static glint_result check_instance_index(const glint_scene *scene, uint32_t index, glint_report *report)
{
    if (!scene->is_finished) return report_bad_input(report, "the scene is not finished");
    if (index < scene->instances.count) return GLINT_OK;
    return report_bad_input(report, "instance %u does not exist; there are %zu", index, scene->instances.count);
}

glint_result glint_scene_instance_transform(const glint_scene *scene, uint32_t index, glint_report *report,
                                            double to_world[16])
{
    TRY(check_instance_index(scene, index, report));
    affine_to_columns(&scene->instances.items[index].to_world, to_world);
    return GLINT_OK;
}

glint_result glint_scene_move_instance(glint_scene *scene, uint32_t index, const double to_world[16],
                                       glint_report *report)
{
    TRY(check_instance_index(scene, index, report));
    scene_instance *instance = &scene->instances.items[index], moved = *instance;
    if (moved.attachment) moved.mesh = scene->animation.attachments.items[moved.attachment - 1].mesh;
    moved.attachment = 0, moved.is_mobile = true;
    TRY(scene_read_matrix(to_world, report, &moved.to_world));
    if (!leaves_surface(&moved.to_world)) return report_bad_input(report, "the transform leaves nothing to see");
    bool was_mobile = instance->is_mobile;
    TRY(replace_instance(scene, instance, moved, report));
    scene->meshes.items[moved.mesh].is_mobile = true;
    scene->changes.roster += !was_mobile;
    return GLINT_OK;
}
