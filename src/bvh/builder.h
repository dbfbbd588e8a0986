/* One pass of building: over what stands still, or over what moves. */
#ifndef GLINT_BVH_BUILDER_H
#define GLINT_BVH_BUILDER_H

#include "bvh/collapse.h"
#include "bvh/pairing.h"

/* One tree: a shared mesh's, or the top one. */
typedef struct part {
    leaf_set leaves;
    wide_tree wide;
    uint32_t first_record, stack_size;
    box bounds;
} part;

typedef struct mesh_plan {
    uint32_t instance_count, an_instance;
    bool is_shared;
    pair_list pairs; /* until a leaf set takes them */
    part part;       /* if it is shared and has pairs */
    box *hull;
    uint32_t hull_count;
} mesh_plan;

typedef struct bvh_builder {
    part top;
    box still_bounds; /* the still_ members keep what the first pass made */
    const glint_scene *scene;
    mesh_plan *meshes;
    alpha_masks masks; /* unless all is opaque */
    float leaf_count;  /* in all the trees; infinite to spend nothing on improving them */
    uint32_t still_flags;
    bvh_desc desc;
    bool has_motion;     /* so that there are two passes, under one more node */
    bool is_moving_pass; /* which takes the mobile instances, and the meshes that deform */
    bool still_has_instances;
} builder;

/* Appends the pass's trees to `out`, its top one first. False when memory runs out. */
bool builder_run(builder *b, bvh *out);

/* Frees what the last pass left, or with `all`, what both did. */
void builder_clear(builder *b, bool all);

#endif
