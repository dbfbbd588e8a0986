// The depth and the object at each pixel's centre. A mean over an outline would name a place where nothing is.
#version 460
#include "kernel.glsl"

#include "material/material.glsl"
#include "sample/camera.glsl"
#include "trace/trace.glsl"

void main()
{
    uvec2 place = gl_GlobalInvocationID.xy + uvec2(0, pushed.first_row);
    if (place.x >= frame.width) return;
    vec3 origin, direction;
    camera_ray(vec2(place + uvec2(frame.left, frame.top)) + 0.5, vec2(0.0), origin, direction);
    float reach = 0.0, depth = BACKGROUND_PASS_DEPTH, object = 0.0;
    for (;;) {
        ray_hit hit = trace_closest(origin, direction, reach, FAR);
        if (hit.primitive == NONE) break;
        surface s = surface_of(hit, origin, direction);
        if (HAS(BLEND) && material_coverage(material_at(s.material, s.point, ALL_SLOTS)) < 0.5) continue;
        depth = s.distance * dot(direction, frame.forward), object = float(s.object + 1);
        break;
    }
    uint index = place.y * frame.width + place.x;
    passes.centres.at[index] = depth;
    passes.centres.at[frame.width * frame.height + index] = object;
    check_loop_limit();
}
