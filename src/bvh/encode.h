/* Packing a node's record. */
#ifndef GLINT_BVH_ENCODE_H
#define GLINT_BVH_ENCODE_H

#include "bvh/leaves.h"

enum { NODE_WIDTH = 4 };

typedef struct node_slot {
    box bounds;
    filling filling;
    uint32_t kind;
} node_slot;

/* The children, at least one, are the records from `first_child` on. */
tree_node encode_node(const node_slot *slots, uint32_t count, uint32_t first_child);

#endif
