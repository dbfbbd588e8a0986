#include "bvh/adjacency.h"

#include "bvh/parallel.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KEY_WORDS = 18, PREFETCH_LEAD = 16 };

/* Writes the words that tell an item from the others, and gives their number. */
typedef int key_function(const void *items, uint32_t index, uint32_t key[MAX_KEY_WORDS]);

/* A hash table that keeps the lowest index for each key, and so ends alike however threads fill it. */
typedef struct index_table {
    const void *items;
    uint32_t *slots;
    size_t size;
} index_table;

static index_table table_create(const void *items, size_t most_keys)
{
    size_t size = 2 * most_keys + 1;
    return (index_table){items, indices_create(size), size};
}

static inline size_t first_place(index_table table, const uint32_t *key, int words)
{
    uint64_t hash = 0;
    for (int i = 0; i < words; i++)
        hash = (hash ^ hash >> 29 ^ key[i]) * 0x9e3779b97f4a7c15u;
    return (hash >> 33) * table.size >> 31;
}

/* For a loop that is at `index` of `count` items. */
static inline void table_prefetch(index_table table, key_function *key_of, uint32_t index, uint32_t count)
{
    if (count - index <= PREFETCH_LEAD) return;
    uint32_t key[MAX_KEY_WORDS];
    __builtin_prefetch(&table.slots[first_place(table, key, key_of(table.items, index + PREFETCH_LEAD, key))]);
}

/* The slot that has this item's key, or else the empty one where it belongs, which then takes `newcomer`. */
static inline uint32_t *table_slot(index_table table, key_function *key_of, uint32_t index, uint32_t newcomer)
{
    uint32_t key[MAX_KEY_WORDS];
    for (size_t at = first_place(table, key, key_of(table.items, index, key));; at = at + 1 < table.size ? at + 1 : 0) {
        uint32_t *slot = &table.slots[at], held = __atomic_load_n(slot, __ATOMIC_RELAXED), held_key[MAX_KEY_WORDS];
        if (held == SCENE_NONE &&
            (newcomer == SCENE_NONE ||
             __atomic_compare_exchange_n(slot, &held, newcomer, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)))
            return slot;
        if (memcmp(key, held_key, key_of(table.items, held, held_key) * sizeof *key) == 0) return slot;
    }
}

static inline int vertex_key(const void *items, uint32_t vertex, uint32_t key[MAX_KEY_WORDS])
{
    const scene_mesh *mesh = items;
    const float *attributes[] = {mesh->positions, mesh->normals, mesh->tangents,
                                 mesh->uvs[0],    mesh->uvs[1],  mesh->colors};
    static const size_t widths[] = {3, 3, 4, 2, 2, 4};
    int words = 0;
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        for (size_t k = 0; attributes[i] && k < widths[i]; k++) {
            float value = attributes[i][widths[i] * vertex + k] + 0.0f; /* -0 becomes 0 */
            memcpy(&key[words++], &value, sizeof value);
        }
    return words;
}

/* The same in both directions. */
static inline int edge_key(const void *items, uint32_t edge, uint32_t key[MAX_KEY_WORDS])
{
    const uint32_t *indices = items;
    uint32_t from = indices[edge], to = indices[edge_after(edge)];
    key[0] = from < to ? from : to, key[1] = from < to ? to : from;
    return 2;
}

/* The mesh's indices, with each vertex replaced by the first that equals it. */
static uint32_t *welded_indices(const scene_mesh *mesh)
{
    uint32_t corners = 3 * mesh->triangle_count;
    index_table table = table_create(mesh, mesh->vertex_count);
    uint32_t *slot_of = indices_create(mesh->vertex_count);
    uint32_t *welded = table.slots && slot_of ? indices_create(corners) : NULL;
    if (welded) {
        PARALLEL_FOR(mesh->vertex_count)
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            table_prefetch(table, vertex_key, vertex, mesh->vertex_count);
            uint32_t *slot = table_slot(table, vertex_key, vertex, vertex);
            atomic_lower(slot, vertex);
            slot_of[vertex] = (uint32_t)(slot - table.slots);
        }
        PARALLEL_FOR(corners)
        for (uint32_t i = 0; i < corners; i++)
            welded[i] = table.slots[slot_of[mesh->indices[i]]];
    }
    free(slot_of);
    free(table.slots);
    return welded;
}

/* Edges that rise in vertex number go into the table, and those that fall look there. */
static void match_edges(index_table table, uint32_t edges, uint32_t *opposites)
{
    const uint32_t *indices = table.items;
    PARALLEL_FOR(edges)
    for (uint32_t edge = 0; edge < edges; edge++) {
        table_prefetch(table, edge_key, edge, edges);
        if (indices[edge] < indices[edge_after(edge)]) atomic_lower(table_slot(table, edge_key, edge, edge), edge);
    }
    PARALLEL_FOR(edges)
    for (uint32_t edge = 0; edge < edges; edge++) {
        table_prefetch(table, edge_key, edge, edges);
        if (indices[edge] <= indices[edge_after(edge)]) continue;
        opposites[edge] = *table_slot(table, edge_key, edge, SCENE_NONE);
        if (opposites[edge] != SCENE_NONE) atomic_lower(&opposites[opposites[edge]], edge);
    }
}

uint32_t *adjacency_find(const scene_mesh *mesh)
{
    uint32_t edges = 3 * mesh->triangle_count, *welded = welded_indices(mesh);
    index_table table = table_create(welded, 2 * (size_t)mesh->triangle_count);
    uint32_t *opposites = welded && table.slots ? indices_create(edges) : NULL;
    if (opposites) match_edges(table, edges, opposites);
    free(table.slots);
    free(welded);
    return opposites;
}
