#version 460
#include "kernel.glsl"

#include "probe_layout.h"
#include "trace/trace.glsl"

ray_answer answer(ray_query query)
{
    uint shadow = trace_shadow(query.origin, query.direction, query.far, OBJECT_SEE_THROUGH);
    shadow = shadow == SHADOW_CLEAR ? ANSWER_CLEAR : shadow == SHADOW_SHEER ? ANSWER_SHEER : ANSWER_BLOCKED;
    float reach = query.near;
    ray_hit hit = trace_closest(query.origin, query.direction, reach, query.far);
    if (hit.primitive == NONE) return ray_answer(vec3(0.0), reach, vec3(0.0), NONE, vec3(0.0), shadow);
    surface s = surface_of(hit, query.origin, query.direction);
    vec3 exit = surface_exit(s, query.onward, dot(query.onward, s.normal) < 0.0);
    return ray_answer(s.position, reach, s.is_front ? s.normal : -s.normal, s.object, exit, shadow);
}

#define QUERY ray_query
#define ANSWER ray_answer
#include "probe.glsl"
