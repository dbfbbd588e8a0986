/* Cutting faces into triangles. All zeros is a fresh polygon, and one serves face after face. */
#ifndef GLINT_IMPORT_MESH_POLYGON_H
#define GLINT_IMPORT_MESH_POLYGON_H

#include "base/array.h"
#include "glint/base.h"

typedef struct polygon {
    ARRAY_OF(uint32_t) vertices;  /* the caller's to fill: three or more, in order round the face */
    ARRAY_OF(uint32_t) triangles; /* places in `vertices`, three for each of its count - 2 triangles */
    ARRAY_OF(struct polygon_point) points;
    ARRAY_OF(struct polygon_dent) dents;
} polygon;

/* Keeps the winding. The face may be concave, or joined to holes by doubled edges. Positions are finite xyz. */
glint_result polygon_cut(polygon *face, const float *positions, glint_report *report);

void polygon_destroy(polygon *face);

#endif
