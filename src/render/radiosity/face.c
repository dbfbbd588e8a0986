/* Triangles and the octants of spheres, alike. A distance field is one face, of which only the sphere is given. */
#include "render/radiosity/mesh.h"

#include "scene/geometry.h"

enum { OCTANTS = 8 };

uint32_t face_count(const glint_scene *scene, size_t object)
{
    if (object >= scene->instances.count) return object_field(scene, object) ? 1 : OCTANTS;
    return scene_mesh_of(scene, &scene->instances.items[object])->triangle_count;
}

static dvec3 unit_or(dvec3 v, dvec3 otherwise)
{
    return isnormal(v3_length(v)) ? v3_normalize(v) : otherwise;
}

static face triangle_face(const glint_scene *scene, const scene_instance *instance, size_t triangle)
{
    const scene_mesh *mesh = scene_mesh_of(scene, instance);
    const uint32_t *indices = mesh->indices + 3 * triangle;
    size_t lowest = indices[1] < indices[0];
    if (indices[2] < indices[lowest]) lowest = 2;

    face result = {.normal = unit_or(scene_world_area_normal(mesh, triangle, &instance->to_world), v3(0, 0, 0))};
    for (size_t k = 0; k < 3; k++) {
        size_t vertex = result.vertices[k] = indices[(lowest + k) % 3];
        result.corners[k] =
            v3_sub(affine_point(&instance->to_world, v3_load(mesh->positions + 3 * vertex)), scene->origin);
        dvec3 stated = mesh->normals ? v3_load(mesh->normals + 3 * vertex) : v3(0, 0, 0);
        result.smooth_normals[k] = unit_or(affine_normal(&instance->to_world, stated), result.normal);
    }
    return result;
}

face face_of(const glint_scene *scene, const face_part *part)
{
    if (part->object < scene->instances.count)
        return triangle_face(scene, &scene->instances.items[part->object], part->face);
    const scene_sphere *sphere = &scene->spheres.items[part->object - scene->instances.count];
    return (face){
        .sphere = sphere,
        .center = v3_sub(sphere->center, scene->origin),
        .corners = {{part->face & 1 ? -1 : 1, 0, 0}, {0, part->face & 2 ? -1 : 1, 0}, {0, 0, part->face & 4 ? -1 : 1}},
        .vertices = {NONE, NONE, NONE},
    };
}

void face_weights(const face_part *part, double second, double third, double weights[2])
{
    for (int k = 0; k < 2; k++)
        weights[k] =
            (1 - second - third) * part->corners[0][k] + second * part->corners[1][k] + third * part->corners[2][k];
}

static dvec3 interpolate(const dvec3 corners[3], const double weights[2])
{
    dvec3 sum = v3_scale(corners[0], 1 - weights[0] - weights[1]);
    return v3_add_scaled(v3_add_scaled(sum, corners[1], weights[0]), corners[2], weights[1]);
}

face_point face_at(const face *self, const double weights[2])
{
    dvec3 point = interpolate(self->corners, weights);
    if (self->sphere) {
        dvec3 outward = v3_normalize(point);
        return (face_point){v3_add_scaled(self->center, outward, self->sphere->radius), outward, outward};
    }
    dvec3 smooth = unit_or(interpolate(self->smooth_normals, weights), self->normal);
    return (face_point){point, self->normal, v3_scale(smooth, v3_dot(smooth, self->normal) < 0 ? -1 : 1)};
}

void face_part_corners(const face *self, const face_part *part, dvec3 corners[3])
{
    for (int k = 0; k < 3; k++)
        corners[k] = face_at(self, (double[]){part->corners[k][0], part->corners[k][1]}).position;
}
