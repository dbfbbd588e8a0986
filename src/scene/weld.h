/* Finding the vertices that a file repeats. */
#ifndef GLINT_SCENE_WELD_H
#define GLINT_SCENE_WELD_H

#include "glint/base.h"

typedef struct weld_attribute {
    const float *values;
    size_t stride, count; /* in floats: from one vertex to the next, and how many to compare */
} weld_attribute;

/* For each vertex, the first one that equals it in all the attributes. Free it; NULL when memory runs out. */
uint32_t *weld_vertices(uint32_t vertex_count, const weld_attribute *attributes, size_t attribute_count);

#endif
