/* Reinsertion, after Meister and Bittner (2018). In each round, many nodes look for the place where they would make
   the sum of the inner nodes' areas least; then the moves that do not collide are made, best first. */
#include "bvh/binary.h"

#include "bvh/parallel.h"

#include <stdlib.h>

enum {
    ROUNDS = 8,
    MAX_SEARCH_STEPS = 1024, /* boxes that all overlap would otherwise make a search visit the whole tree */
    AREA_SAMPLES = 1024,
};

/* Relative to the area of the node's parent. */
static const float LEAST_GAIN = 1e-3f;

/* Takes `node` out with its parent, and makes it the sibling of `target`. */
typedef struct move {
    float gain;
    uint32_t node, target;
} move;

typedef struct search {
    const binary_tree *tree;
    box bounds;
    float area;
    int steps_left;
    move best;
} search;

static uint32_t sibling_of(const binary_tree *tree, uint32_t node)
{
    const binary_node *parent = &tree->nodes[tree->parents[node]];
    return parent->left ^ parent->right ^ node;
}

/* `gain` is what the move saves above this subtree. */
static void search_below(search *s, uint32_t node, float gain)
{
    while (gain - s->area > s->best.gain && s->steps_left-- > 0) {
        const binary_node *at = &s->tree->nodes[node];
        box bounds = node_box(at);
        gain -= box_area(box_union(bounds, s->bounds));
        if (gain > s->best.gain) s->best.gain = gain, s->best.target = node;
        if (binary_is_fragment(s->tree, node)) return;
        gain += box_area(bounds);
        if (gain - s->area <= s->best.gain) return;
        search_below(s, at->left, gain);
        node = at->right;
    }
}

static move best_move(const binary_tree *tree, uint32_t node)
{
    uint32_t pivot = tree->parents[node], sibling = sibling_of(tree, node);
    box bounds = node_box(&tree->nodes[node]), rest = node_box(&tree->nodes[sibling]);
    float gain = box_area(node_box(&tree->nodes[pivot]));
    search s = {tree, bounds, box_area(bounds), MAX_SEARCH_STEPS, {LEAST_GAIN * gain, node, SCENE_NONE}};
    search_below(&s, sibling, gain);
    /* `rest` is what is left of the pivot's box without the node. */
    while (pivot != tree->root) {
        uint32_t uncle = sibling_of(tree, pivot);
        search_below(&s, uncle, gain);
        pivot = tree->parents[pivot];
        rest = box_union(rest, node_box(&tree->nodes[uncle]));
        float area = box_area(node_box(&tree->nodes[pivot]));
        gain += area - box_area(rest);
        if (gain - area > s.best.gain) s.best.gain = gain - area, s.best.target = pivot;
    }
    return s.best;
}

/* Puts `replacement` where `node` hangs. */
static void replace_node(binary_tree *tree, uint32_t node, uint32_t replacement)
{
    uint32_t parent = tree->parents[replacement] = tree->parents[node];
    if (parent == SCENE_NONE)
        tree->root = replacement;
    else if (tree->nodes[parent].left == node)
        tree->nodes[parent].left = replacement;
    else
        tree->nodes[parent].right = replacement;
}

static void refit_upwards(binary_tree *tree, uint32_t node)
{
    while (node != SCENE_NONE && binary_refit(tree, node))
        node = tree->parents[node];
}

/* Earlier moves may have put the target inside the node, or too deep. */
static bool move_fits(const binary_tree *tree, move m)
{
    uint32_t height = tree->heights[m.node] > tree->heights[m.target] ? tree->heights[m.node] : tree->heights[m.target];
    for (uint32_t above = m.target; above != SCENE_NONE; above = tree->parents[above], height++)
        if (above == m.node) return false;
    return height <= tree->max_height;
}

static void try_move(binary_tree *tree, move m, uint8_t *last_round, uint8_t round)
{
    if (last_round[m.node] == round || last_round[m.target] == round) return;
    uint32_t parent = tree->parents[m.node], sibling = sibling_of(tree, m.node);
    if (last_round[parent] == round || last_round[sibling] == round || !move_fits(tree, m)) return;
    last_round[m.node] = last_round[m.target] = last_round[parent] = last_round[sibling] = round;

    replace_node(tree, parent, sibling);
    refit_upwards(tree, tree->parents[sibling]);
    replace_node(tree, m.target, parent);
    tree->nodes[parent].left = m.target;
    tree->nodes[parent].right = m.node;
    tree->parents[m.target] = parent;
    binary_refit(tree, parent);
    refit_upwards(tree, tree->parents[parent]);
}

static int compare_moves(const void *a, const void *b)
{
    const move *first = a, *second = b;
    if (first->gain != second->gain) return first->gain > second->gain ? -1 : 1;
    return first->node < second->node ? -1 : 1;
}

/* A node can gain no more than a few times the area of its parent. */
static float promise_of(const binary_tree *tree, uint32_t node)
{
    return tree->parents[node] == SCENE_NONE ? 0 : box_area(node_box(&tree->nodes[tree->parents[node]]));
}

/* The promise that about `tries` nodes exceed. */
static float promise_threshold(const binary_tree *tree, float tries)
{
    float places = 2 * (float)tree->capacity;
    move samples[AREA_SAMPLES];
    uint32_t count = (uint32_t)fminf(places, AREA_SAMPLES);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = (uint32_t)((uint64_t)(i * 0x9e3779b1u) * tree->capacity >> 31);
        samples[i] = (move){promise_of(tree, node), .node = i};
    }
    qsort(samples, count, sizeof *samples, compare_moves);
    return tries < 0.99f * places ? samples[(size_t)(tries / places * (float)count)].gain : 0;
}

/* `moves` has a place for every node, most of which stay untouched. */
static size_t find_moves(const binary_tree *tree, float tries, move *moves)
{
    float threshold = promise_threshold(tree, tries);
    size_t count = 0;
    PARALLEL_FOR(2 * tree->capacity)
    for (uint32_t node = 0; node < 2 * tree->capacity; node++) {
        if (promise_of(tree, node) <= threshold) continue;
        move best = best_move(tree, node);
        if (best.target != SCENE_NONE) moves[__atomic_fetch_add(&count, 1, __ATOMIC_RELAXED)] = best;
    }
    qsort(moves, count, sizeof *moves, compare_moves);
    return count;
}

bool binary_reinsert(binary_tree *tree, float tries)
{
    move *moves = malloc(2 * (size_t)tree->capacity * sizeof *moves);
    uint8_t *last_round = calloc(2 * (size_t)tree->capacity, sizeof *last_round);
    bool ok = moves && last_round;
    size_t count = 1;
    for (int round = 1; ok && count && round <= ROUNDS; round++) {
        count = find_moves(tree, tries / ROUNDS, moves);
        for (size_t i = 0; i < count; i++)
            try_move(tree, moves[i], last_round, (uint8_t)round);
    }
    free(last_round);
    free(moves);
    return ok;
}
