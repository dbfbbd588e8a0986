/* Packing a node's record. */
#ifndef GLINT_BVH_ENCODE_H
#define GLINT_BVH_ENCODE_H

#include "bvh/box.h"
#include "tree_layout.h"

enum { NODE_WIDTH = 4 };

/* The children, at least one, are the records from `first_child` on. */
tree_node encode_node(const box *boxes, const uint32_t *kinds, uint32_t count, uint32_t first_child);

#endif
