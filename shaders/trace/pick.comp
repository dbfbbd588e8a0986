// Finds what one pixel's centre shows.
#version 460
#include "kernel.glsl"

#include "sample/camera.glsl"
#include "trace/trace.glsl"

void main()
{
    if (gl_GlobalInvocationID.x != 0) return;
    vec3 origin, direction;
    camera_ray(vec2(pushed.pick_x, pushed.pick_y) + 0.5, vec2(0.0), origin, direction);
    float reach = 0.0;
    ray_hit hit = trace_closest(origin, direction, reach, FAR);
    QUEUE.status.was_cut_short = 0;
    check_loop_limit();
    QUEUE.status.picked_object = NONE;
    if (hit.primitive == NONE) return;
    surface s = surface_of(hit, origin, direction);
    QUEUE.status.picked_object = s.object;
    QUEUE.status.picked_position = s.position;
}
