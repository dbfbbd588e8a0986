/* Reading a scene's triangles, and boxes around them. */
#ifndef GLINT_SCENE_GEOMETRY_H
#define GLINT_SCENE_GEOMETRY_H

#include "scene/scene.h"

typedef struct scene_box {
    dvec3 lower, upper;
} scene_box;

#define SCENE_EMPTY_BOX ((scene_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline scene_box scene_box_with(scene_box box, dvec3 point)
{
    return (scene_box){v3_min(box.lower, point), v3_max(box.upper, point)};
}

/* `index` runs from 0 to 7. */
static inline dvec3 scene_box_corner(scene_box box, int index)
{
    return v3(index & 1 ? box.upper.x : box.lower.x, index & 2 ? box.upper.y : box.lower.y,
              index & 4 ? box.upper.z : box.lower.z);
}

static inline const scene_mesh *scene_mesh_of(const glint_scene *scene, const scene_instance *instance)
{
    return &scene->meshes.items[instance->mesh];
}

/* The position that place `index` of the index list names. */
static inline dvec3 scene_mesh_corner(const scene_mesh *mesh, size_t index)
{
    return v3_load(mesh->positions + 3 * (size_t)mesh->indices[index]);
}

/* Points to the front, and is twice as long as the triangle's area. Object space. */
static inline dvec3 scene_mesh_area_normal(const scene_mesh *mesh, size_t triangle)
{
    dvec3 first = scene_mesh_corner(mesh, 3 * triangle);
    return v3_cross(v3_sub(scene_mesh_corner(mesh, 3 * triangle + 1), first),
                    v3_sub(scene_mesh_corner(mesh, 3 * triangle + 2), first));
}

static inline dvec3 scene_mesh_centroid(const scene_mesh *mesh, size_t triangle)
{
    dvec3 sum = v3_add(scene_mesh_corner(mesh, 3 * triangle), scene_mesh_corner(mesh, 3 * triangle + 1));
    return v3_scale(v3_add(sum, scene_mesh_corner(mesh, 3 * triangle + 2)), 1.0 / 3);
}

/* The world centres of `count` triangles and spheres, evenly spaced among all of them, instances counted. */
void scene_sample_points(const glint_scene *scene, dvec3 *points, size_t count);

#endif
