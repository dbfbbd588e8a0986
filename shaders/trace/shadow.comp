// Adds the light of the shadow rays that arrive, and sets aside those that cross something.
#version 460
#include "kernel.glsl"

#include "integrator/queues.glsl"
#include "trace/trace.glsl"

void start_ray(uint index)
{
    shadow_ray ray = shadow_load(index);
    walk_start(ray.origin, ray.direction, 0.0, ray.far);
}

void finish_ray(uint index)
{
    uint shadow = walk_shadow();
    if (shadow == SHADOW_CLEAR) {
        shadow_ray ray = shadow_load(index);
        job_add(ray.job, ray.light);
    }
    if (HAS(SHEER_SHADOWS) && shadow == SHADOW_SHEER) frame.sheer_rays.at[counter_take(COUNTER_SHEER_RAYS)] = index;
}

#include "trace/refill.glsl"

void main()
{
    trace_queue(OBJECT_SHEER, QUEUE.shadow_count, COUNTER_SHADOWS_TAKEN);
}
