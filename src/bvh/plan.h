/* Which nodes of a binary tree become wide ones. Dynamic programming finds the choice with the least sum of areas over
   its records (Ylitie, Karras and Laine, 2017). */
#ifndef GLINT_BVH_PLAN_H
#define GLINT_BVH_PLAN_H

#include "bvh/binary.h"
#include "bvh/encode.h"

typedef struct tree_plan {
    const binary_tree *tree;
    const leaf_set *leaves;
    struct node_plan *inner;
    struct packed_filling *fillings; /* of fragments too */
} tree_plan;

bool plan_create(const binary_tree *tree, const leaf_set *leaves, tree_plan *out);
void plan_destroy(tree_plan *plan);

/* The best children for a wide node over this subtree. Gives their number. */
uint32_t plan_children(const tree_plan *plan, uint32_t node, uint32_t children[NODE_WIDTH]);

/* The leaf of which a subtree holds only fragments, and as which it is stored; otherwise SCENE_NONE. */
uint32_t plan_leaf(const tree_plan *plan, uint32_t node);

filling plan_filling(const tree_plan *plan, uint32_t node);

/* The rays that a subtree stops for each record that they visit in it, weighted a little towards large ones. */
float plan_stopping_power(const tree_plan *plan, uint32_t node);

#endif
