// Finds the first hits of fresh paths. Their rays are alike, so no thread waits long for its neighbours.
#version 460
#include "kernel.glsl"

#include "sample/camera.glsl"
#include "trace/trace.glsl"

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= QUEUE.fresh_count) return;
    vec3 origin, direction;
    camera_sample_ray(job_sample(QUEUE.first_fresh_job + index), origin, direction);
    float reach = 0.0;
    ray_hit hit = trace_closest(origin, direction, reach, FAR);
    frame.hits.at[QUEUE.path_count + index] = uvec2(hit.primitive, hit.instance);
    check_loop_limit();
}
