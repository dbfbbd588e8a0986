/* Choosing where to divide a set of fragments, by the surface area heuristic over bins. An object split sorts whole
   fragments by their centres; a spatial split cuts those that cross a plane (Stich, Friedrich and Dietrich, 2009). */
#ifndef GLINT_BVH_SPLIT_H
#define GLINT_BVH_SPLIT_H

#include "bvh/binary.h"

typedef struct fragment_set {
    binary_node *items;
    uint32_t count;
    float girth; /* the sum of the roots of the boxes' areas */
    box bounds, centers;
} fragment_set;

#define FRAGMENT_SET_EMPTY ((fragment_set){.bounds = BOX_EMPTY, .centers = BOX_EMPTY})

/* Counts a fragment with this box, without storing it. */
static inline void fragment_set_include(fragment_set *set, box bounds)
{
    set->count++;
    set->girth += sqrtf(box_area(bounds));
    set->bounds = box_union(set->bounds, bounds);
    set->centers = box_with(set->centers, box_center(bounds));
}

static inline void fragment_set_merge(fragment_set *set, const fragment_set *other)
{
    set->count += other->count;
    set->girth += other->girth;
    set->bounds = box_union(set->bounds, other->bounds);
    set->centers = box_union(set->centers, other->centers);
}

/* Divides two or more fragments into two sets, neither empty, at the start and the end of `room`, whose `room_size`
   places bound how many are cut. Large sets make OpenMP tasks. */
void split_by_area(const leaf_set *leaves, const fragment_set *set, binary_node *room, uint32_t room_size,
                   fragment_set sides[2]);

/* The same, into halves by the order in which they stand. */
void split_in_half(const fragment_set *set, binary_node *room, uint32_t room_size, fragment_set sides[2]);

#endif
