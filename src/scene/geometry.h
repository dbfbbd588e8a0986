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

static inline scene_box scene_box_union(scene_box a, scene_box b)
{
    return (scene_box){v3_min(a.lower, b.lower), v3_max(a.upper, b.upper)};
}

static inline bool scene_bounds_hold(const glint_scene *scene, dvec3 point)
{
    return v3_largest(v3_sub(scene->lower, point)) < 0 && v3_largest(v3_sub(point, scene->upper)) < 0;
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

/* An area normal after the transform, still pointing to the front and as long as the area. */
static inline dvec3 scene_world_area_normal(const scene_mesh *mesh, size_t triangle, const affine *to_world)
{
    return affine_normal(to_world, scene_mesh_area_normal(mesh, triangle));
}

/* The box around a finished mesh's own box, transformed. */
scene_box scene_mesh_box(const scene_mesh *mesh, const affine *transform);

static inline float scene_mesh_corner_angle(const scene_mesh *mesh, size_t corner)
{
    size_t first = corner - corner % 3;
    dvec3 tip = scene_mesh_corner(mesh, corner);
    dvec3 one = v3_sub(scene_mesh_corner(mesh, first + (corner + 1) % 3), tip);
    dvec3 other = v3_sub(scene_mesh_corner(mesh, first + (corner + 2) % 3), tip);
    return (float)atan2(v3_length(v3_cross(one, other)), v3_dot(one, other));
}

static inline bool scene_sphere_holds(const scene_sphere *sphere, dvec3 point)
{
    dvec3 local = v3_scale(v3_sub(point, sphere->center), 1 / sphere->radius);
    return v3_length(local) < 1 && (!sphere->field || field_distance(sphere->field, local) < 0);
}

/* The box of each instance and then each sphere of a finished scene, after `frame` has moved the world. They are tight,
   except for meshes that are placed very often. Free the array. */
glint_result scene_object_boxes(const glint_scene *scene, const affine *frame, glint_report *report, scene_box **out);

/* The same, but with `only_mobile` it leaves the boxes of other instances empty. */
glint_result scene_some_boxes(const glint_scene *scene, const affine *frame, bool only_mobile, glint_report *report,
                              scene_box **out);

#endif
