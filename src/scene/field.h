/* Shapes given by a signed distance, negative inside, as docs/fields.md defines them. */
#ifndef GLINT_SCENE_FIELD_H
#define GLINT_SCENE_FIELD_H

#include "base/vector.h"
#include "field_layout.h"

/* A shape pushes its distance on a stack, and an operation replaces the top two with one. */
typedef struct field_step {
    uint32_t kind; /* FIELD_ */
    uint32_t power, iterations;
    uint32_t unused;
    affine placement; /* of a shape: it only turns and moves */
    dvec3 core;       /* half sizes before rounding: a box's; a ring's radius and half height; a Mandelbulb's radius */
    double rounding;  /* or an operation's blend */
} field_step;

/* After field_normalize, it is in units of its bounding sphere's radius, about that sphere's centre. */
typedef struct scene_field {
    dvec3 reach; /* half the sides of its box */
    uint32_t step_count;
    field_step steps[];
} scene_field;

/* field_bounds.c. Finds the bounding sphere of a field in world space. False if its shapes leave nothing. */
bool field_normalize(scene_field *field, dvec3 *center, double *radius);

double field_smooth_minimum(double a, double b, double blend);
double field_distance(const scene_field *field, dvec3 point);

/* Moves its surface outwards by much less than FIELD_BOX_MARGIN. */
void field_grow(scene_field *field, double distance);

/* Unit, and outwards. */
dvec3 field_normal(const scene_field *field, dvec3 point);

typedef struct field_size {
    double volume, area;
} field_size;

/* Estimated on a coarse grid. */
field_size field_measure(const scene_field *field);

#endif
