/* The things that one tree is built over: pairs, then instances and spheres. */
#ifndef GLINT_BVH_LEAVES_H
#define GLINT_BVH_LEAVES_H

#include "bvh/box.h"
#include "bvh/bvh.h"

typedef struct leaf_set {
    const glint_scene *scene;
    const scene_mesh *shared_mesh; /* whose pairs these are, in its own space; NULL for the top tree */
    tree_detail *details;
    uint32_t count, pair_count;
    box *object_boxes; /* of the leaves after the pairs */
} leaf_set;

void leaves_destroy(leaf_set *leaves);

uint32_t leaf_kind(const leaf_set *leaves, uint32_t leaf);
box leaf_box(const leaf_set *leaves, uint32_t leaf);
bvh_record leaf_record(const leaf_set *leaves, uint32_t leaf);
void leaf_corners(const leaf_set *leaves, uint32_t pair, float4 corners[4]);

/* A pair's corners are two loads away, and both miss the cache if the mesh's triangles are in no spatial order. So a
   loop names the leaves that it will read in LEAF_LEAD turns, and in twice as many. Only pairs are fetched. */
enum { LEAF_LEAD = 8 };
void leaves_prefetch(const leaf_set *leaves, uint32_t soon, uint32_t later);

/* How a leaf or a subtree fills its box. Both are in the measure of box_area. */
typedef struct filling {
    float cover;            /* over which a random ray is stopped */
    float flush[BOX_FACES]; /* of the surfaces that lie in each face and look out of it */
} filling;

/* For a part of the leaf whose box has this area. */
filling leaf_filling(const leaf_set *leaves, uint32_t leaf, float area);

/* A ray may meet a split leaf several times, which would dim a shadow ray twice, or walk an instance twice. */
static inline bool leaf_may_split(const leaf_set *leaves, uint32_t leaf)
{
    return leaf < leaves->pair_count && !(leaves->details[leaf].flags & DETAIL_SEE_THROUGH);
}

/* Boxes in tree space. An instance is bounded through boxes that together hold its mesh. */
box sphere_box(const glint_scene *scene, const scene_sphere *sphere);
box instance_box(const glint_scene *scene, const scene_instance *instance, const box *hull, uint32_t hull_count);

#endif
