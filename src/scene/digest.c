/* Telling scenes apart, for checkpoints and merging. Structs with padding or pointers are taken field by field. */
#include "scene/scene.h"

#include <xxhash.h>

_Static_assert(sizeof(scene_material) <= 984 && sizeof(scene_light) <= 88, "a new field belongs in the digest");

static uint64_t mix(uint64_t digest, const void *data, size_t size)
{
    return XXH3_64bits_withSeed(data, data ? size : 0, digest);
}

/* The fields from `first` to `last`, which have no padding between them. */
#define MIX_FIELDS(digest, item, first, last) \
    mix(digest, &(item)->first, (size_t)((const char *)(&(item)->last + 1) - (const char *)&(item)->first))

static uint64_t mesh_digest(uint64_t digest, const scene_mesh *mesh)
{
    size_t column = mesh->vertex_count * sizeof(float);
    digest = MIX_FIELDS(digest, mesh, material, triangle_count);
    digest = mix(digest, mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
    digest = mix(digest, mesh->positions, 3 * column);
    digest = mix(digest, mesh->normals, 3 * column);
    digest = mix(digest, mesh->tangents, 4 * column);
    digest = mix(digest, mesh->uvs[0], 2 * column);
    digest = mix(digest, mesh->uvs[1], 2 * column);
    return mix(digest, mesh->colors, 4 * column);
}

static uint64_t image_digest(uint64_t digest, const scene_image *image)
{
    return mix(MIX_FIELDS(digest, image, width, height), image->rgba, 4 * (size_t)image->width * image->height);
}

static uint64_t material_digest(uint64_t digest, const scene_material *material)
{
    digest = MIX_FIELDS(digest, material, base_color, glossiness_texture);
    digest = MIX_FIELDS(digest, material, normal_scale, unlit);
    digest = MIX_FIELDS(digest, material, ior, solid);
    digest = MIX_FIELDS(digest, material, absorption, anisotropy_rotation);
    for (const scene_texture *texture = material->textures; texture < material->textures + SCENE_SLOT_COUNT; texture++)
        digest = mix(MIX_FIELDS(digest, texture, image, nearest), texture->transform, sizeof texture->transform);
    return digest;
}

/* A sum, so that threads can share the work; each term depends on its place. */
static uint64_t bulk_digest(const glint_scene *scene)
{
    size_t meshes = scene->meshes.count, count = meshes + scene->images.count;
    uint64_t sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : sum) if (scene->images.count > 1 || scene->added_triangles > 100000)
    for (size_t i = 0; i < count; i++)
        if (i >= meshes || !scene->meshes.items[i].deformer)
            sum += i < meshes ? mesh_digest(i, &scene->meshes.items[i])
                              : image_digest(i, &scene->images.items[i - meshes]);
    return sum;
}

static uint64_t instances_digest(uint64_t digest, const glint_scene *scene, bool are_mobile)
{
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        if (instance->is_mobile != are_mobile) continue;
        digest = mix(mix(digest, &instance->mesh, sizeof instance->mesh), &instance->to_world, sizeof(affine));
    }
    return digest;
}

uint64_t scene_still_digest(const glint_scene *scene)
{
    uint64_t digest = bulk_digest(scene);
    for (size_t i = 0; i < scene->materials.count; i++)
        digest = material_digest(digest, &scene->materials.items[i]);
    digest = instances_digest(digest, scene, false);
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        digest = MIX_FIELDS(mix(digest, &sphere->material, sizeof sphere->material), sphere, center, radius);
        if (sphere->field) digest = mix(digest, sphere->field->steps, sphere->field->step_count * sizeof(field_step));
    }
    const glint_image *sky = &scene->environment.radiance;
    return mix(MIX_FIELDS(digest, sky, width, height), sky->rgb, 3 * sizeof(float) * sky->width * sky->height);
}

uint64_t scene_pose_digest(const glint_scene *scene, uint64_t still_digest)
{
    uint64_t digest = instances_digest(still_digest, scene, true);
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (scene->meshes.items[i].deformer) digest = mesh_digest(digest, &scene->meshes.items[i]);
    for (size_t i = 0; i < scene->lights.count; i++) {
        const scene_light *light = &scene->lights.items[i];
        digest = MIX_FIELDS(mix(digest, &light->type, sizeof light->type), light, position, is_visible);
    }
    return digest;
}

uint64_t scene_digest(const glint_scene *scene)
{
    return scene_pose_digest(scene, scene_still_digest(scene));
}
