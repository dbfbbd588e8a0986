#include "scene/weld.h"

#include "base/weld.h"

#include <stdlib.h>

uint32_t *weld_vertices(uint32_t vertex_count, const weld_attribute *attributes, size_t attribute_count)
{
    size_t width = 0;
    for (size_t i = 0; i < attribute_count; i++)
        width += attributes[i].count;
    float *keys = calloc(width * vertex_count + 1, sizeof *keys), *next = keys;
    if (!keys) return NULL;
    for (size_t vertex = 0; vertex < vertex_count; vertex++)
        for (const weld_attribute *a = attributes; a < attributes + attribute_count; a++)
            for (size_t k = 0; k < a->count; k++)
                *next++ = a->values[vertex * a->stride + k] + 0.0f; /* makes -0 into 0 */

    welded distinct;
    bool is_welded = weld(keys, width * sizeof *keys, vertex_count, &distinct);
    for (size_t vertex = 0; is_welded && vertex < vertex_count; vertex++)
        distinct.ids[vertex] = distinct.firsts[distinct.ids[vertex]];
    free(keys);
    free(distinct.firsts);
    if (is_welded) return distinct.ids;
    free(distinct.ids);
    return NULL;
}
