/* Which triangles of a mesh meet along which edges. Edge 3t + k runs from corner k of triangle t to the next. */
#ifndef GLINT_BVH_ADJACENCY_H
#define GLINT_BVH_ADJACENCY_H

#include "scene/scene.h"

static inline uint32_t edge_after(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* For each edge, one that runs the other way between the same vertices, or SCENE_NONE. Vertices that are equal in
   every attribute count as one. Free it; NULL when memory runs out. */
uint32_t *adjacency_find(const scene_mesh *mesh);

#endif
