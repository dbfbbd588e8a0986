/* Joins a mesh's triangles two by two, and drops those that no ray can hit. */
#ifndef GLINT_BVH_PAIRING_H
#define GLINT_BVH_PAIRING_H

#include "bvh/alpha.h"
#include "tree_layout.h"

typedef struct pair_list {
    tree_detail *items; /* free it. Each has DETAIL_SHARED for its object */
    uint32_t count;
} pair_list;

/* `pose` is the transform under which the pairs' boxes should be small. False when memory runs out. */
bool pairing_join(const scene_mesh *mesh, const affine *pose, const alpha_masks *masks, pair_list *out);

#endif
