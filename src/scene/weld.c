#include "scene/weld.h"

#include <stdlib.h>
#include <string.h>

static uint64_t hash_vertex(const weld_attribute *attributes, size_t count, size_t vertex)
{
    uint64_t hash = 0;
    for (const weld_attribute *a = attributes; a < attributes + count; a++) {
        for (size_t k = 0; k < a->count; k++) {
            float value = a->values[vertex * a->stride + k] + 0.0f; /* makes -0 into 0 */
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = (hash ^ bits) * 0x9e3779b97f4a7c15u;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

static bool are_equal(const weld_attribute *attributes, size_t count, size_t first, size_t second)
{
    for (const weld_attribute *a = attributes; a < attributes + count; a++)
        for (size_t k = 0; k < a->count; k++)
            if (a->values[first * a->stride + k] != a->values[second * a->stride + k]) return false;
    return true;
}

uint32_t *weld_vertices(uint32_t vertex_count, const weld_attribute *attributes, size_t attribute_count)
{
    size_t slot_count = 2 * (size_t)vertex_count + 1;
    uint32_t *slots = calloc(slot_count, sizeof *slots); /* a vertex plus one, or 0 */
    uint32_t *firsts = slots ? calloc((size_t)vertex_count + 1, sizeof *firsts) : NULL;
    for (uint32_t vertex = 0; firsts && vertex < vertex_count; vertex++) {
        size_t slot = hash_vertex(attributes, attribute_count, vertex) % slot_count;
        while (slots[slot] && !are_equal(attributes, attribute_count, slots[slot] - 1, vertex))
            slot = slot + 1 < slot_count ? slot + 1 : 0;
        if (!slots[slot]) slots[slot] = vertex + 1;
        firsts[vertex] = slots[slot] - 1;
    }
    free(slots);
    return firsts;
}
