// Finds the next hits of the paths that go on.
#version 460
#include "kernel.glsl"

#include "trace/trace.glsl"

void start_ray(uint index)
{
    walk_start(pushed.paths.at[index].xyz, pushed.paths.at[frame.pool_size + index].xyz, 0.0, FAR);
}

void finish_ray(uint index)
{
    frame.hits.at[index] = uvec2(walk.hit.primitive, walk.hit.instance);
}

#include "trace/refill.glsl"

void main()
{
    trace_queue(CLOSEST_HIT, QUEUE.path_count, COUNTER_BOUNCES_TAKEN);
}
