/* Geometry for the tests of rays: making it, and listing it as plain triangles and spheres in tree space. */
#ifndef GLINT_TESTS_SHAPES_H
#define GLINT_TESTS_SHAPES_H

#include "probe.h"
#include "scene/parts.h"

#define FAR 1e30f

/* Three corners for each triangle, of the first material. */
uint32_t add_triangles(glint_scene *scene, const dvec3 *corners, uint32_t triangle_count);

/* Turns at random, stretches each axis by up to `stretch` either way, and mirrors half of the time. */
affine random_placement(ref_random *random, dvec3 position, double stretch);

/* Finishes the scene, and keeps its instances as instances. */
probe open_rays(glint_scene *scene);

/* A triangle that winds anticlockwise at its front, or a sphere about corners[0]. */
typedef struct shape {
    dvec3 corners[3];
    double radius;
    uint32_t object;
} shape;

typedef ARRAY_OF(shape) shape_list;

/* Triangles come first. Free the items. */
shape_list list_shapes(const glint_scene *scene);

dvec3 shape_normal(const shape *s, dvec3 point);
dvec3 random_point_on(const shape *s, ref_random *random);

/* Aimed from the origin as it is after rounding. */
ray_query ray_towards(dvec3 origin, dvec3 target);

static inline double largest_coordinate(dvec3 v)
{
    return v3_largest(each_of(v, fabs));
}

#endif
