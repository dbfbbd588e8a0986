// The two questions that integrators ask of the scene. Directions have unit length.
#ifndef TRACE_TRACE_GLSL
#define TRACE_TRACE_GLSL
#include "trace/walk.glsl"

const uint SHADOW_CLEAR = 0, SHADOW_BLOCKED = 1, SHADOW_SHEER = 2;

uint trace_steps = 0; // of this thread's closest-hit rays; compiled away unless it is read

uint walk_shadow()
{
    return walk.hit.primitive != NONE ? SHADOW_BLOCKED : walk.met_sheer ? SHADOW_SHEER : SHADOW_CLEAR;
}

// The closest hit beyond `reach` and before `far`. Moves `reach` there, so that another call finds the next.
ray_hit trace_closest(vec3 origin, vec3 direction, inout float reach, float far)
{
    walk_start(origin, direction, reach, far);
    do
        walk_step(CLOSEST_HIT), trace_steps++;
    while (walk.next != WALK_DONE);
    reach = walk.far;
    return walk.hit;
}

// SHADOW_SHEER if only objects with the OBJECT_ flag `crossable` are in the way.
uint trace_shadow(vec3 origin, vec3 direction, float far, uint crossable)
{
    walk_start(origin, direction, 0.0, far);
    do
        walk_step(crossable);
    while (walk.next != WALK_DONE);
    return walk_shadow();
}

#endif
