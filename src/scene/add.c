/* Adding things to a scene. */
#include "base/report.h"
#include "scene/check.h"

#include <stdlib.h>
#include <string.h>

static glint_result check_limit(size_t count, size_t limit, const char *things, glint_report *report)
{
    return count <= limit ? GLINT_OK : report_bad_input(report, "more %s than the limit of %zu", things, limit);
}

/* Appends the item if `result` is still GLINT_OK, and gives the outcome. */
#define APPEND(array, item, result, report) \
    ((result) != GLINT_OK ? (result) : array_push(array, item) ? GLINT_OK : report_no_memory(report))

/* Makes an added item's name printable, or frees a refused item's. */
static glint_result settle_name(char *name, glint_result result)
{
    if (result != GLINT_OK)
        free(name);
    else if (name)
        glint_make_printable(name);
    return result;
}

glint_result scene_add_mesh(glint_scene *scene, scene_mesh mesh, glint_report *report)
{
    glint_result result =
        check_limit(scene->added_triangles + mesh.triangle_count, SCENE_MAX_TRIANGLES, "triangles", report);
    if (result == GLINT_OK) result = scene_check_mesh(scene, &mesh, report);
    result = APPEND(&scene->meshes, mesh, result, report);
    if (result == GLINT_OK)
        scene->added_triangles += mesh.triangle_count;
    else
        scene_mesh_destroy(&mesh);
    return settle_name(mesh.name, result);
}

static glint_result check_instance(const glint_scene *scene, const scene_instance *instance, glint_report *report)
{
    TRY(check_limit(scene->instances.count + 1, SCENE_MAX_INSTANCES, "instances", report));
    if (instance->mesh >= scene->meshes.count)
        return report_bad_input(report, "mesh %u does not exist", instance->mesh);
    return scene_check_transform(&instance->to_world, report);
}

glint_result scene_add_instance(glint_scene *scene, scene_instance instance, glint_report *report)
{
    glint_result result = check_instance(scene, &instance, report);
    return settle_name(instance.name, APPEND(&scene->instances, instance, result, report));
}

static glint_result check_sphere(const glint_scene *scene, const scene_sphere *sphere, glint_report *report)
{
    TRY(check_limit(scene->spheres.count + 1, SCENE_MAX_INSTANCES, "spheres", report));
    if (sphere->material >= scene->materials.count)
        return report_bad_input(report, "material %u does not exist", sphere->material);
    if (!scene_point_is_valid(sphere->center))
        return report_bad_input(report, "a sphere's centre must be finite and within %g of the origin",
                                SCENE_MAX_COORDINATE);
    if (!(sphere->radius > 0 && sphere->radius <= SCENE_MAX_COORDINATE))
        return report_bad_input(report, "a sphere's radius is %g; it must be positive and at most %g", sphere->radius,
                                SCENE_MAX_COORDINATE);
    return GLINT_OK;
}

glint_result scene_add_sphere(glint_scene *scene, scene_sphere sphere, glint_report *report)
{
    glint_result result = check_sphere(scene, &sphere, report);
    result = APPEND(&scene->spheres, sphere, result, report);
    if (result != GLINT_OK) free(sphere.field);
    return settle_name(sphere.name, result);
}

glint_result scene_add_material(glint_scene *scene, scene_material material, glint_report *report)
{
    glint_result result = check_limit(scene->materials.count + 1, SCENE_MAX_MATERIALS, "materials", report);
    if (result == GLINT_OK) result = scene_check_material(scene, &material, report);
    return settle_name(material.name, APPEND(&scene->materials, material, result, report));
}

glint_result scene_add_image(glint_scene *scene, scene_image image, glint_report *report)
{
    glint_result result = check_limit(scene->images.count + 1, SCENE_MAX_IMAGES, "images", report);
    if (result == GLINT_OK && image.rgba && (!image.width || !image.height))
        result = report_bad_input(report, "an image has no pixels");
    result = APPEND(&scene->images, image, result, report);
    if (result != GLINT_OK) scene_image_destroy(&image);
    return settle_name(image.name, result);
}

glint_result scene_add_light(glint_scene *scene, scene_light light, glint_report *report)
{
    TRY(check_limit(scene->lights.count + 1, SCENE_MAX_EMITTERS, "lights", report));
    glint_result result = scene_check_light(&light, report);
    return APPEND(&scene->lights, light, result, report);
}

glint_result scene_add_camera(glint_scene *scene, scene_camera camera, glint_report *report)
{
    glint_result result = check_limit(scene->cameras.count + 1, SCENE_MAX_CAMERAS, "cameras", report);
    if (result == GLINT_OK) result = scene_check_camera(&camera.view, report);
    if (result == GLINT_OK && !(camera.aspect >= 0 && isfinite(camera.aspect)))
        result = report_bad_input(report, "the camera's aspect ratio is %g", camera.aspect);
    return settle_name(camera.name, APPEND(&scene->cameras, camera, result, report));
}

glint_result scene_add_variant(glint_scene *scene, const char *name, glint_report *report)
{
    char *copy = strdup(name);
    if (!copy) return report_no_memory(report);
    glint_make_printable(copy);
    for (size_t i = 0; i < scene->variants.count; i++) {
        if (strcmp(scene->variants.items[i], copy) != 0) continue;
        free(copy);
        return GLINT_OK;
    }
    glint_result result = check_limit(scene->variants.count + 1, SCENE_MAX_VARIANTS, "material variants", report);
    return settle_name(copy, APPEND(&scene->variants, copy, result, report));
}
