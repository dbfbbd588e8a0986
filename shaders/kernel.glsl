// What every kernel starts with.
#ifndef KERNEL_GLSL
#define KERNEL_GLSL
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#ifdef RAY_QUERY
#extension GL_EXT_ray_query : require
#endif
#include "layout.h"
#include "maths.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(constant_id = 0) const uint FEATURES = 0;
layout(constant_id = 1) const uint TEXTURE_SLOTS = 0;

// Functions, since spirv-opt 2023.1 breaks logic on the constants themselves.
bool has_feature(uint feature)
{
    return (FEATURES & feature) != 0;
}

bool has_textures(uint slots)
{
    return (TEXTURE_SLOTS & slots) != 0;
}

#define HAS(feature) has_feature(FEATURE_##feature)

layout(binding = 0, std140) uniform constants
{
    scene_constants scene;
    radiosity_constants radiosity;
    frame_constants frame;
    preview_constants preview;
    pass_constants passes;
};

layout(push_constant) uniform push
{
    step_constants pushed;
};

#define QUEUE frame.queue.state

// A number of its own for each calling thread, with one atomic for the subgroup.
uint counter_take(uint counter)
{
    uvec4 takers = subgroupBallot(true);
    uint first = 0;
    if (subgroupElect()) first = atomicAdd(QUEUE.counters[counter].value, subgroupBallotBitCount(takers));
    return subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(takers);
}

// Old lavapipe gives a subgroup 65535 loop iterations in all, and then runs each loop once. Call this last.
void check_loop_limit()
{
    if (!HAS(LOOP_LIMIT)) return;
    uint turns = 0, wanted = 2 + frame.is_whitted; // a bound that the compiler cannot know
    while (turns < wanted)
        turns++;
    if (turns != wanted) QUEUE.status.was_cut_short = 1;
}

// After a cut, the queues hold stale entries that must not be followed.
bool batch_is_void()
{
    return HAS(LOOP_LIMIT) && QUEUE.status.was_cut_short != 0;
}

#endif
