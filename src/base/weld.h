/* Finding the equal ones among many small keys, such as the corners of triangles. */
#ifndef GLINT_BASE_WELD_H
#define GLINT_BASE_WELD_H

#include "glint/base.h"

typedef struct welded {
    uint32_t *ids;    /* by key: equal keys share one, and they count up in order of first appearance */
    uint32_t *firsts; /* by id: the first key that has it */
    uint32_t count;   /* of ids */
} welded;

/* Compares keys bit by bit; their size is a multiple of four bytes, and there are at most 2^31. False when memory runs
   out. Free both arrays either way. */
bool weld(const void *keys, size_t key_size, size_t count, welded *out);

#endif
