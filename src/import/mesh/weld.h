/* Finding the equal ones among many small keys, such as the corners of triangles. */
#ifndef GLINT_IMPORT_MESH_WELD_H
#define GLINT_IMPORT_MESH_WELD_H

#include "glint/base.h"

enum { WELD_KEY_BYTES = 12 };

typedef struct welded {
    uint32_t *ids;    /* by key: equal keys share one, and they count up in order of first appearance */
    uint32_t *firsts; /* by id: the first key that has it */
    uint32_t count;   /* of ids */
} welded;

/* Compares keys bit by bit. `count` is from 1 to 2^30. Free both arrays, even after a failure. */
glint_result weld(const void *keys, size_t count, glint_report *report, welded *out);

#endif
