/* Cutting a pair's box with planes square to an axis. */
#ifndef GLINT_BVH_CLIP_H
#define GLINT_BVH_CLIP_H

#include "bvh/box.h"

/* Bounds what lies within `bounds` below and above the plane, which must cross it. Rounding may lose a sliver, which
   clip_margin restores. */
static inline void clip_pair(const float4 corners[4], box bounds, int axis, float plane, box sides[2])
{
    static const int edges[5][2] = {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 0}};
    box section = BOX_EMPTY;
    for (int i = 0; i < 5; i++) {
        float4 a = corners[edges[i][0]], b = corners[edges[i][1]];
        if ((a[axis] < plane) != (b[axis] < plane))
            section = box_with(section, a + (b - a) * ((plane - a[axis]) / (b[axis] - a[axis])));
    }
    sides[0] = sides[1] = section;
    for (int k = 0; k < 4; k++) {
        int side = corners[k][axis] >= plane;
        sides[side] = box_with(sides[side], corners[k]);
    }
    box below = bounds, above = bounds;
    below.upper[axis] = above.lower[axis] = plane;
    sides[0] = box_clamp(sides[0], below);
    sides[1] = box_clamp(sides[1], above);
}

/* How far to widen a fragment of a pair with this box. The rounding of clipping, and of a ray's test against the pair,
   grows with the whole pair, however small the fragment. */
static inline float4 clip_margin(box whole)
{
    return box_magnitude(whole) * 0x1p-22f + box_longest_side(whole) * 0x1p-20f;
}

#endif
