// Sizes the next round from what the last one left, so that the host need not be asked between bounces.
#version 460
#include "kernel.glsl"

const uint REFILLED_GROUPS = 4096; // enough to fill any GPU; the rest leave at once

void set_dispatch(uint which, uint groups)
{
    QUEUE.dispatches[which] = queue_dispatch(groups, 1, 1, 0);
}

uint groups_for(uint threads)
{
    return (threads + GROUP_SIZE - 1) / GROUP_SIZE;
}

uint groups_to_refill(uint rays)
{
    if (HAS(LOOP_LIMIT)) return groups_for((rays + frame.ray_allowance - 1) / frame.ray_allowance);
    return min(groups_for(rays), REFILLED_GROUPS);
}

// Each of these says whether there is work left.

bool schedule_paths()
{
    uint paths = QUEUE.counters[COUNTER_NEW_PATHS].value, shadows = QUEUE.counters[COUNTER_NEW_SHADOWS].value;
    uint first_job = QUEUE.first_fresh_job + QUEUE.fresh_count;
    uint fresh = min(frame.job_count - first_job, (frame.pool_size - paths) / TILE_PIXELS * TILE_PIXELS);
    QUEUE.path_count = paths, QUEUE.shadow_count = shadows;
    QUEUE.first_fresh_job = first_job, QUEUE.fresh_count = fresh;
    QUEUE.status.rays += paths + shadows + fresh;
    set_dispatch(DISPATCH_CAMERA, groups_for(fresh));
    set_dispatch(DISPATCH_BOUNCE, groups_to_refill(paths));
    set_dispatch(DISPATCH_SHADOW, groups_to_refill(shadows));
    set_dispatch(DISPATCH_SHEER, groups_for(shadows));
    set_dispatch(DISPATCH_SHADE, groups_for(paths + fresh));
    return paths + shadows + fresh > 0;
}

bool schedule_whitted()
{
    bool has_work =
        QUEUE.counters[COUNTER_NEW_PATHS].value > 0 || QUEUE.counters[COUNTER_WHITTED_JOBS].value < frame.job_count;
    set_dispatch(DISPATCH_WHITTED, has_work ? groups_for(min(frame.pool_size, frame.job_count)) : 0);
    return has_work;
}

void main()
{
    if (gl_GlobalInvocationID.x != 0) return;
    bool has_work = frame.is_whitted != 0 ? schedule_whitted() : schedule_paths();
    for (uint counter = 0; counter < COUNTER_WHITTED_JOBS; counter++)
        QUEUE.counters[counter].value = 0;
    if (has_work)
        QUEUE.rounds++;
    else
        QUEUE.status.rounds_to_finish = QUEUE.rounds;
    set_dispatch(DISPATCH_FILM, has_work || batch_is_void() ? 0 : groups_for(frame.tile_count * TILE_PIXELS));
}
