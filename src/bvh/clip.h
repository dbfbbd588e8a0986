/* Cutting a pair's box with planes square to an axis. */
#ifndef GLINT_BVH_CLIP_H
#define GLINT_BVH_CLIP_H

#include "bvh/box.h"

/* Without a branch, which would be mispredicted. */
static inline box box_with_if(box b, float4 point, int4 mask)
{
    return box_union(b, (box){float4_select(mask, point, b.lower), float4_select(mask, point, b.upper)});
}

/* Bounds what lies within `bounds` below and above the plane, which must cross it. Rounding may lose a sliver, which
   clip_margin restores. */
static inline void clip_pair(const float4 corners[4], box bounds, int axis, float plane, box sides[2])
{
    static const int edges[5][2] = {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 0}};
    int4 is_below[4];
    for (int k = 0; k < 4; k++)
        is_below[k] = float4_all(corners[k][axis]) < plane;
    box section = BOX_EMPTY;
    for (int i = 0; i < 5; i++) {
        float4 a = corners[edges[i][0]], b = corners[edges[i][1]];
        float4 crossing = a + (b - a) * ((plane - a[axis]) / (b[axis] - a[axis]));
        section = box_with_if(section, crossing, is_below[edges[i][0]] ^ is_below[edges[i][1]]);
    }
    box below = section, above = section;
    for (int k = 0; k < 4; k++) {
        below = box_with_if(below, corners[k], is_below[k]);
        above = box_with_if(above, corners[k], ~is_below[k]);
    }
    int4 on_axis = (int4){0, 1, 2, 3} == axis;
    sides[0] = box_clamp(below, (box){bounds.lower, float4_select(on_axis, float4_all(plane), bounds.upper)});
    sides[1] = box_clamp(above, (box){float4_select(on_axis, float4_all(plane), bounds.lower), bounds.upper});
}

/* How far to widen a fragment of a pair with this box. The rounding of clipping, and of a ray's test against the pair,
   grows with the whole pair, however small the fragment. */
static inline float4 clip_margin(box whole)
{
    return box_magnitude(whole) * 0x1p-22f + box_longest_side(whole) * 0x1p-20f;
}

#endif
