/* From the binary tree to the four-wide one. */
#ifndef GLINT_BVH_COLLAPSE_H
#define GLINT_BVH_COLLAPSE_H

#include "bvh/binary.h"

/* Nodes refer to their children as if the root were record 0. */
typedef struct wide_tree {
    bvh_record *records; /* the nodes are written, and the leaves not yet */
    uint32_t *leaves;    /* for each record; SCENE_NONE for a node */
    uint32_t count;
    uint32_t stack_size; /* the most entries that a ray can need */
} wide_tree;

/* `max_stack` is at least the binary tree's height. False when memory runs out. */
bool collapse_tree(const binary_tree *tree, const leaf_set *leaves, uint32_t max_stack, wide_tree *out);

/* A root over one pair of no area, written in full. With no children, its unused slots would refer to itself. */
bool collapse_nothing(wide_tree *out);

void wide_tree_destroy(wide_tree *tree);

#endif
