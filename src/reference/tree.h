/* A binary tree of boxes, made for being quick to build. */
#ifndef GLINT_REFERENCE_TREE_H
#define GLINT_REFERENCE_TREE_H

#include "base/vector.h"

enum { REF_TREE_MAX_DEPTH = 96 };

typedef struct ref_box {
    float lower[3], upper[3];
} ref_box;

typedef struct ref_node {
    ref_box box;
    uint32_t first, count; /* a leaf's run of `items`; with no count, `first` is the first of two children */
} ref_node;

typedef struct ref_tree {
    ref_node *nodes; /* NULL if it holds nothing */
    uint32_t *items;
} ref_tree;

typedef ref_box ref_box_of(const void *owner, uint32_t item);

/* Shares its work out as tasks, so call it in a parallel region. False when memory runs out. */
bool ref_tree_build(ref_tree *tree, uint32_t count, uint32_t leaf_size, ref_box_of *box_of, const void *owner);
void ref_tree_destroy(ref_tree *tree);

#endif
