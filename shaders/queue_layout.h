/* The queues between the kernels, and the counters that drive them. */
#ifndef GLINT_QUEUE_LAYOUT_H
#define GLINT_QUEUE_LAYOUT_H
#include "types.h"

#define TILE_WIDTH 8u
#define TILE_HEIGHT 4u
#define TILE_PIXELS 32u
#define GROUP_SIZE 128u

#define PATH_ROWS 4u
#define SHADOW_ROWS 3u
#define WHITTED_RAY_ROWS 3u

#define DISPATCH_CAMERA 0
#define DISPATCH_BOUNCE 1
#define DISPATCH_SHADOW 2
#define DISPATCH_SHEER 3
#define DISPATCH_SHADE 4
#define DISPATCH_WHITTED 5
#define DISPATCH_FILM 6
#define DISPATCH_COUNT 7

#define COUNTER_NEW_PATHS 0
#define COUNTER_NEW_SHADOWS 1
#define COUNTER_SHEER_RAYS 2
#define COUNTER_BOUNCES_TAKEN 3
#define COUNTER_SHADOWS_TAKEN 4
#define COUNTER_WHITTED_JOBS 5 /* the one that runs on through a batch */
#define COUNTER_COUNT 6

SHARED_STRUCT(queue_dispatch)
{
    uint x, y, z, unused;
};

/* Alone in its cache line, so that its atomics hold up nothing else. */
SHARED_STRUCT(queue_counter)
{
    uint value, unused[63];
};

/* What the host reads after each submission. */
SHARED_STRUCT(queue_status)
{
    uint rounds_to_finish; /* 0 until the batch is done */
    uint was_cut_short;    /* the driver ended a loop early, so the batch is void */
    uint rays;             /* wraps */
    uint rejected;
    vec3 picked_position;
    uint picked_object;
};

/* Zeroed before each batch. In a round, paths [0, path_count) go on from the last, and fresh_count more follow them. */
SHARED_STRUCT(queue_state)
{
    queue_status status;
    queue_dispatch dispatches[DISPATCH_COUNT];
    uint path_count, shadow_count, first_fresh_job, fresh_count;
    uint rounds, unused[23];
    queue_counter counters[COUNTER_COUNT];
};
ASSERT_SIZE(queue_state, 256 + 256 * COUNTER_COUNT);

SHARED_STRUCT(ray_hit)
{
    uint primitive; /* record index << 1 | second triangle, or NONE for a miss */
    uint instance;  /* the record of a shared mesh's instance, HIT_SPHERE, HIT_FIELD, or NONE */
};
#define HIT_SPHERE 0xfffffffeu
#define HIT_FIELD 0x80000000u /* over the bits of the distance */

BUFFER_TYPE(queue_reference, restrict, 16, queue_state state);
BUFFER_TYPE(row_buffer, restrict, 16, vec4 at[]);
BUFFER_TYPE(hit_buffer, restrict, 8, uvec2 at[]);
BUFFER_TYPE(word_buffer, restrict, 4, uint at[]);
BUFFER_TYPE(float_buffer, restrict, 4, float at[]);

#endif
