/* Reading a tree as tree_layout.h describes it, in double precision and with none of the builder's code. */
#ifndef GLINT_TESTS_BVH_INSPECT_H
#define GLINT_TESTS_BVH_INSPECT_H

#include "bvh/bvh.h"

typedef struct tree_slot {
    dvec3 lower, upper;
    uint32_t reference;
} tree_slot;

/* Gives the number of slots in use, having checked that the others are marked. */
int read_slots(const tree_node *node, tree_slot slots[4]);
dvec3 pair_corner(const tree_pair *pair, int corner);
affine object_transform(const tree_object *object);
dvec3 placed_vertex(const glint_scene *scene, uint32_t instance, uint32_t vertex); /* in tree space */

typedef struct tree_census {
    uint32_t kinds[4];  /* records of each */
    uint32_t triangles; /* distinct ones in the top tree, and in each shared one */
    uint32_t stack_size;
} tree_census;

/* Checks every record against the scene, and that the boxes above each leaf's records hold the leaf. */
tree_census check_structure(const glint_scene *scene, const bvh *tree);

/* Checks seeded rays, which start within `reach` of a surface point, against brute force. Every surface is opaque.
   Gives the mean number of records that a ray visits. */
double check_rays(const glint_scene *scene, const bvh *tree, int count, double reach);

#endif
