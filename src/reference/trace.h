/* Finding what a ray hits: a tree of instances and spheres, over a tree for each mesh. */
#ifndef GLINT_REFERENCE_TRACE_H
#define GLINT_REFERENCE_TRACE_H

#include "reference/surface.h"
#include "reference/tree.h"

typedef struct ref_tracer {
    const glint_scene *scene;
    ref_tree top; /* its items are the instances, then the spheres */
    ref_tree *meshes;
    affine *to_object; /* for each instance */
} ref_tracer;

/* False when memory runs out. */
bool ref_tracer_build(ref_tracer *tracer, const glint_scene *scene);
bool ref_tracer_update(ref_tracer *tracer, bool has_deformed); /* after instances have moved */
void ref_tracer_destroy(ref_tracer *tracer);

/* Finds the nearest hit that no mask removes. A miss has the distance `ray->end`. */
bool ref_trace(const ref_tracer *tracer, const ref_ray *ray, ref_hit *hit);

#endif
