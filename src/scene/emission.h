/* Spot readings of emitters, for estimating where their power is. */
#ifndef GLINT_SCENE_EMISSION_H
#define GLINT_SCENE_EMISSION_H

#include "scene/scene.h"

typedef struct emission_point {
    dvec3 position, normal; /* world space */
    dvec3 uvs[2];           /* (u, v, 1) */
} emission_point;

/* Points of the unit square, any run of which covers it evenly. */
void emission_spread(size_t index, double *u, double *v);

/* Both spread the unit square evenly by area. */
emission_point emission_point_on_triangle(const scene_mesh *mesh, const affine *to_world, size_t triangle, double u,
                                          double v);
emission_point emission_point_on_sphere(const scene_sphere *sphere, double u, double v);

/* Radiance times alpha. */
dvec3 emission_at(const glint_scene *scene, const scene_material *material, const emission_point *point);

#endif
