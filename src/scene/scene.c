/* A scene's lifetime, and what the public API tells of it. */
#include "scene/scene.h"

#include "base/report.h"
#include "scene/animation.h"

#include <stdlib.h>
#include <string.h>

glint_result scene_create(glint_report *report, glint_scene **out)
{
    *out = calloc(1, sizeof **out);
    return *out ? GLINT_OK : report_no_memory(report);
}

bool scene_mesh_copy(const scene_mesh *mesh, scene_mesh *out)
{
    *out = *mesh;
    size_t floats = mesh->vertex_count * sizeof(float);
    bool ok = true;
    out->name = mesh->name ? strdup(mesh->name) : NULL;
    out->indices = array_duplicate(mesh->indices, mesh->triangle_count * sizeof(uint32_t[3]), &ok);
    out->positions = array_duplicate(mesh->positions, 3 * floats, &ok);
    out->normals = array_duplicate(mesh->normals, 3 * floats, &ok);
    out->tangents = array_duplicate(mesh->tangents, 4 * floats, &ok);
    out->uvs[0] = array_duplicate(mesh->uvs[0], 2 * floats, &ok);
    out->uvs[1] = array_duplicate(mesh->uvs[1], 2 * floats, &ok);
    out->colors = array_duplicate(mesh->colors, 4 * floats, &ok);
    return ok;
}

void scene_mesh_destroy(scene_mesh *mesh)
{
    free(mesh->name);
    free(mesh->indices);
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->tangents);
    free(mesh->uvs[0]);
    free(mesh->uvs[1]);
    free(mesh->colors);
    *mesh = (scene_mesh){0};
}

void scene_image_destroy(scene_image *image)
{
    free(image->name);
    free(image->rgba);
    free(image->encoded);
    *image = (scene_image){0};
}

#define FREE_NAMED(array)                          \
    do {                                           \
        for (size_t i = 0; i < (array).count; i++) \
            free((array).items[i].name);           \
        free((array).items);                       \
    } while (0)

void glint_scene_destroy(glint_scene *scene)
{
    if (!scene) return;
    for (size_t i = 0; i < scene->meshes.count; i++)
        scene_mesh_destroy(&scene->meshes.items[i]);
    for (size_t i = 0; i < scene->images.count; i++)
        scene_image_destroy(&scene->images.items[i]);
    for (size_t i = 0; i < scene->variants.count; i++)
        free(scene->variants.items[i]);
    scene_animation_destroy(&scene->animation);
    FREE_NAMED(scene->instances);
    for (size_t i = 0; i < scene->spheres.count; i++)
        free(scene->spheres.items[i].field);
    FREE_NAMED(scene->spheres);
    FREE_NAMED(scene->materials);
    FREE_NAMED(scene->cameras);
    free(scene->meshes.items);
    free(scene->images.items);
    free(scene->variants.items);
    free(scene->lights.items);
    free(scene->media.items);
    free(scene->environment.radiance.rgb);
    free(scene);
}

glint_scene_info glint_scene_describe(const glint_scene *scene)
{
    glint_scene_info info = {
        .meshes = (uint32_t)scene->meshes.count,
        .instances = (uint32_t)scene->instances.count,
        .spheres = (uint32_t)scene->spheres.count,
        .materials = (uint32_t)scene->materials.count,
        .textures = (uint32_t)scene->images.count,
        .lights = (uint32_t)scene->lights.count,
        .cameras = (uint32_t)scene->cameras.count,
        .variants = (uint32_t)scene->variants.count,
        .animations = (uint32_t)scene->animation.names.count,
        .has_environment = scene->environment.radiance.rgb != NULL,
        .has_daylight = scene->has_daylight,
        .sun = scene->towards_sun,
        .has_lamp = scene->has_lamp,
        .lamp = scene->has_lamp ? scene->lights.items[scene->lights.count - 1].position : v3(0, 0, 0),
        .lower = scene->lower,
        .upper = scene->upper,
    };
    for (size_t i = 0; i < scene->meshes.count; i++)
        info.distinct_triangles += scene->meshes.items[i].triangle_count;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_mesh *mesh = &scene->meshes.items[scene->instances.items[i].mesh];
        info.triangles += mesh->triangle_count;
        if (scene_material_emits(&scene->materials.items[mesh->material]))
            info.emissive_triangles += mesh->triangle_count;
    }
    for (size_t i = 0; i < scene->images.count; i++)
        info.texture_bytes += 4 * (uint64_t)scene->images.items[i].width * scene->images.items[i].height;
    return info;
}

uint64_t scene_count_emitters(const glint_scene *scene)
{
    uint64_t count = glint_scene_describe(scene).emissive_triangles + scene->lights.count;
    for (size_t i = 0; i < scene->spheres.count; i++)
        count += scene_material_emits(&scene->materials.items[scene->spheres.items[i].material]);
    return count;
}

const char *glint_scene_camera_name(const glint_scene *scene, uint32_t index)
{
    if (index >= scene->cameras.count) return NULL;
    return scene->cameras.items[index].name ? scene->cameras.items[index].name : "";
}

const char *glint_scene_variant_name(const glint_scene *scene, uint32_t index)
{
    return index < scene->variants.count ? scene->variants.items[index] : NULL;
}

glint_camera glint_scene_camera(const glint_scene *scene, uint32_t index)
{
    return index < scene->cameras.count ? scene->cameras.items[index].view : (glint_camera){0};
}
