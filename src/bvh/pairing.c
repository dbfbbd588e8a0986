#include "bvh/pairing.h"

#include "bvh/adjacency.h"
#include "bvh/box.h"
#include "bvh/parallel.h"

#include <stdlib.h>

enum { MATCHING_ROUNDS = 8, BLOCK = 1 << 12, NO_SIDE = 3 };

/* Two triangles stay apart if their joint box has more than this times the area of their own two. */
static const float WORST_GROWTH = 0.95f;

typedef struct triangle_state {
    uint8_t flags;
    uint8_t wishes[3]; /* sides across which it would pair, best first, then NO_SIDE */
    uint8_t offer;     /* the side that it offers in this round; once joined, for good */
    bool is_joined;
} triangle_state;

typedef struct matching {
    const scene_mesh *mesh;
    uint32_t *opposites;
    float4 *posed; /* each vertex, measured from the first */
    triangle_state *states;
} matching;

static dvec3 corner_position(const scene_mesh *mesh, uint32_t corner)
{
    return v3_load(&mesh->positions[3 * (size_t)mesh->indices[corner]]);
}

static bool has_area(const scene_mesh *mesh, uint32_t triangle)
{
    dvec3 a = corner_position(mesh, 3 * triangle);
    dvec3 normal = v3_cross(v3_sub(corner_position(mesh, 3 * triangle + 1), a),
                            v3_sub(corner_position(mesh, 3 * triangle + 2), a));
    return v3_dot(normal, normal) > 0;
}

static box triangle_box(const matching *m, uint32_t triangle)
{
    const uint32_t *vertices = &m->mesh->indices[3 * triangle];
    return box_with(box_with((box){m->posed[vertices[0]], m->posed[vertices[0]]}, m->posed[vertices[1]]),
                    m->posed[vertices[2]]);
}

/* Both triangles of an edge rank it alike, so the best edge of any neighbourhood is offered from both sides. Equal
   costs fall in a scrambled order, since a chain of them would otherwise join only one pair a round. */
static uint64_t edge_rank(float growth, uint32_t edge, uint32_t opposite)
{
    uint32_t scrambled = (edge + opposite) * 0x9e3779b1u;
    return (uint64_t)(growth * 256) << 32 | (scrambled ^ scrambled >> 15) * 0x85ebca6bu;
}

static void rank_sides(const matching *m, uint32_t triangle)
{
    uint8_t *wishes = m->states[triangle].wishes;
    uint64_t ranks[3];
    int count = 0;
    box own = triangle_box(m, triangle);
    for (uint8_t side = 0; side < 3; side++) {
        uint32_t edge = 3 * triangle + side, opposite = m->opposites[edge];
        if (opposite == SCENE_NONE || m->opposites[opposite] != edge) continue;
        if ((m->states[triangle].flags | m->states[opposite / 3].flags) & SURFACE_ABSENT) continue;
        box other = triangle_box(m, opposite / 3);
        float growth = box_area(box_union(own, other)) / (box_area(own) + box_area(other));
        if (!(growth <= WORST_GROWTH)) continue;
        uint64_t rank = edge_rank(growth, edge, opposite);
        int place = count++;
        for (; place > 0 && ranks[place - 1] > rank; place--)
            ranks[place] = ranks[place - 1], wishes[place] = wishes[place - 1];
        ranks[place] = rank, wishes[place] = side;
    }
}

static uint8_t best_free_side(const matching *m, uint32_t triangle)
{
    const uint8_t *wishes = m->states[triangle].wishes;
    for (int i = 0; i < 3 && wishes[i] != NO_SIDE; i++)
        if (!m->states[m->opposites[3 * triangle + wishes[i]] / 3].is_joined) return wishes[i];
    return NO_SIDE;
}

/* Joins the triangles that offer each other the same edge. */
static void match_round(const matching *m)
{
    uint32_t count = m->mesh->triangle_count;
    PARALLEL_FOR(count)
    for (uint32_t t = 0; t < count; t++)
        if (!m->states[t].is_joined) m->states[t].offer = best_free_side(m, t);
    PARALLEL_FOR(count)
    for (uint32_t t = 0; t < count; t++) {
        triangle_state *state = &m->states[t];
        if (state->is_joined || state->offer == NO_SIDE) continue;
        uint32_t opposite = m->opposites[3 * t + state->offer];
        state->is_joined = m->states[opposite / 3].offer == opposite % 3;
    }
}

static void match(const matching *m, const affine *pose, const alpha_masks *masks)
{
    const scene_mesh *mesh = m->mesh;
    PARALLEL_FOR(mesh->vertex_count)
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        dvec3 p = affine_vector(pose, v3_sub(v3_load(&mesh->positions[3 * i]), corner_position(mesh, 0)));
        m->posed[i] = (float4){(float)p.x, (float)p.y, (float)p.z, 0};
    }
    PARALLEL_FOR(mesh->triangle_count)
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        m->states[t] = (triangle_state){has_area(mesh, t) ? alpha_triangle_flags(masks, mesh, t) : SURFACE_ABSENT,
                                        .wishes = {NO_SIDE, NO_SIDE, NO_SIDE}};
    PARALLEL_FOR(mesh->triangle_count)
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        rank_sides(m, t);
    for (int round = 0; round < MATCHING_ROUNDS; round++)
        match_round(m);
}

/* The shared edge runs from corner 2 to corner 0 in the first triangle. A lone triangle keeps its own order. */
static tree_detail pair_from(const matching *m, uint32_t triangle)
{
    const triangle_state *state = &m->states[triangle];
    const uint32_t *indices = m->mesh->indices;
    uint32_t edge = 3 * triangle + (state->is_joined ? state->offer : 2), first = edge_after(edge);
    uint32_t last = state->is_joined ? edge_after(edge_after(m->opposites[edge])) : first;
    return (tree_detail){.vertices = {indices[first], indices[edge_after(first)], indices[edge], indices[last]},
                         .object = DETAIL_SHARED,
                         .flags = state->flags | m->states[last / 3].flags,
                         .triangles = {triangle, last / 3}};
}

/* Counts the pairs whose first triangle is in a block, and writes them unless `out` is NULL. */
static uint32_t list_block(const matching *m, uint32_t block, tree_detail *out)
{
    uint32_t count = 0;
    for (uint32_t t = block * BLOCK; t < (block + 1) * BLOCK && t < m->mesh->triangle_count; t++) {
        const triangle_state *state = &m->states[t];
        if (state->flags & SURFACE_ABSENT || (state->is_joined && m->opposites[3 * t + state->offer] / 3 < t)) continue;
        if (out) out[count] = pair_from(m, t);
        count++;
    }
    return count;
}

static bool list_pairs(const matching *m, pair_list *out)
{
    uint32_t blocks = m->mesh->triangle_count / BLOCK + 1, *starts = calloc(blocks + 1, sizeof *starts);
    if (!starts) return false;
#pragma omp parallel for if (blocks > 4)
    for (uint32_t block = 0; block < blocks; block++)
        starts[block + 1] = list_block(m, block, NULL);
    for (uint32_t block = 0; block < blocks; block++)
        starts[block + 1] += starts[block];
    *out = (pair_list){malloc((starts[blocks] + 1) * sizeof *out->items), starts[blocks]};
    if (out->items) {
#pragma omp parallel for if (blocks > 4)
        for (uint32_t block = 0; block < blocks; block++)
            list_block(m, block, out->items + starts[block]);
    }
    free(starts);
    return out->items;
}

bool pairing_join(const scene_mesh *mesh, const affine *pose, const alpha_masks *masks, pair_list *out)
{
    *out = (pair_list){0};
    matching m = {mesh, .opposites = adjacency_find(mesh)};
    m.posed = malloc(mesh->vertex_count * sizeof *m.posed);
    m.states = malloc(mesh->triangle_count * sizeof *m.states);
    bool ok = m.opposites && m.posed && m.states;
    if (ok) match(&m, pose, masks);
    free(m.posed);
    ok = ok && list_pairs(&m, out);
    free(m.states);
    free(m.opposites);
    return ok;
}
