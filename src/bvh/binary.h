/* The binary tree from which the wide one is made: built from the top down, improved by reinsertion, then collapsed. */
#ifndef GLINT_BVH_BINARY_H
#define GLINT_BVH_BINARY_H

#include "bvh/leaves.h"

#include <string.h>

/* An inner node, or a fragment: a leaf, or the part of it that lies in this box. */
typedef struct binary_node {
    _Alignas(16) float lower[3];
    union {
        uint32_t left;
        uint32_t leaf;
    };
    float upper[3];
    union {
        uint32_t right;
        struct {
            bool may_split, was_split;
        };
    };
} binary_node;

/* The arrays have 2 * capacity places, inner nodes before fragments. An unused place has no parent, like the root. */
typedef struct binary_tree {
    binary_node *nodes;
    uint32_t *parents;
    uint8_t *heights; /* 0 for a fragment */
    uint32_t capacity, root;
    uint32_t max_height;
} binary_tree;

static inline box node_box(const binary_node *node)
{
    int4 halves[2], xyz = {-1, -1, -1, 0};
    memcpy(halves, node, sizeof halves);
    return (box){(float4)(halves[0] & xyz), (float4)(halves[1] & xyz)};
}

static inline binary_node node_with_box(binary_node node, box bounds)
{
    int4 halves[2], xyz = {-1, -1, -1, 0};
    memcpy(halves, &node, sizeof halves);
    halves[0] = (halves[0] & ~xyz) | ((int4)bounds.lower & xyz);
    halves[1] = (halves[1] & ~xyz) | ((int4)bounds.upper & xyz);
    memcpy(&node, halves, sizeof halves);
    return node;
}

static inline bool binary_is_fragment(const binary_tree *tree, uint32_t node)
{
    return node >= tree->capacity;
}

/* The leaf at a place among the fragments; SCENE_NONE if the place is unused, or past the end. */
static inline uint32_t binary_leaf_at(const binary_tree *tree, uint32_t place)
{
    bool is_used = place < 2 * tree->capacity && (tree->parents[place] != SCENE_NONE || place == tree->root);
    return is_used ? tree->nodes[place].leaf : SCENE_NONE;
}

/* Those that give a bool give false when memory runs out. */

/* Needs a leaf, and a `max_height` that a balanced tree would fit in. Splits add at most `spare` fragments. */
bool binary_divide(const leaf_set *leaves, uint32_t spare, uint32_t max_height, binary_tree *out);
void binary_destroy(binary_tree *tree);

/* Moves subtrees to where they cost less. It seeks a place about `tries` times, for the largest nodes. */
bool binary_reinsert(binary_tree *tree, float tries);

/* Sets an inner node's box and height from its children, and tells whether either changed. */
bool binary_refit(binary_tree *tree, uint32_t node);

/* Visits every inner node after its children, on many threads. */
bool binary_climb(const binary_tree *tree, void (*visit)(void *context, uint32_t node), void *context);

/* Writes at most `most` boxes that together hold every leaf, and gives their number. */
uint32_t binary_hull(const binary_tree *tree, uint32_t most, box *out);

#endif
