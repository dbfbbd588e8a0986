/* Scene to tree: the records of shaders/tree_layout.h. The same scene gives the same bytes on any number of threads. */
#ifndef GLINT_BVH_BVH_H
#define GLINT_BVH_BVH_H

#include "scene/scene.h"
#include "tree_layout.h"

typedef union bvh_record {
    tree_node node;
    tree_pair pair;
    tree_object object;
} bvh_record;

typedef struct bvh {
    bvh_record *records; /* the first is the root, always a node */
    tree_detail *details;
    uint32_t count;
    bool has_instances; /* some meshes are shared; all others are copied into tree space */
    uint32_t flags;     /* every DETAIL_ bit in use */

    /* Only if the scene has mobile instances. */
    struct bvh_builder *builder;
    uint32_t first_moving; /* an update changes the records from here on, and the first BVH_MOVING_HEAD */
} bvh;

enum { BVH_MOVING_HEAD = 2 };

typedef struct bvh_desc {
    bool all_opaque;      /* ignore materials */
    bool share_instances; /* never copy a mesh that has several instances, however small */
    bool is_plain;        /* no splits, so each leaf is there once, and no reinsertion */
} bvh_desc;

glint_result bvh_build(const glint_scene *scene, bvh_desc desc, glint_report *report, bvh *out);

/* Follows the mobile instances of a tree that has a builder. After a failure, update it again or destroy it. */
glint_result bvh_update(bvh *tree, glint_report *report);

void bvh_destroy(bvh *tree);

#endif
