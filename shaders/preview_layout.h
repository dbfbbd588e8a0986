/* What the guide pass and the filter read and write. Buffers hold a pixel after another, top row first. */
#ifndef GLINT_PREVIEW_LAYOUT_H
#define GLINT_PREVIEW_LAYOUT_H
#include "queue_layout.h"

/* A group's pixels. */
#define BLOCK_WIDTH 16u
#define BLOCK_HEIGHT 8u

#define GUIDE_ROWS 3u
#define BLUR_PASSES 5u

/* As glint_pass. */
#define PASS_ALBEDO 0u
#define PASS_NORMAL 1u
#define PASS_DEPTH 2u
#define PASS_OBJECT 3u
#define PASS_COST 4u

BUFFER_TYPE(pair_buffer, restrict, 8, uvec2 at[]);

/* A filtered frame, as the next one finds it. The camera is as in frame_constants. */
SHARED_STRUCT(preview_frame)
{
    vec3 eye;
    uint width; /* 0 if there is no such frame */
    vec3 forward;
    uint height;
    vec3 right;
    uint is_orthographic;
    vec3 up;
    uint corner; /* of a crop: top << 16 | left */

    pair_buffer spots;    /* preview/spot.glsl */
    row_buffer light;     /* unblurred mean, and the mean square of its luminance */
    float_buffer picture; /* rgb */
    uint picture_width, picture_height;
};
ASSERT_SIZE(preview_frame, 96);

SHARED_STRUCT(preview_constants)
{
    preview_frame current, previous;
    row_buffer guides;                /* preview/guide.glsl */
    row_buffer even_light, odd_light; /* what the blur's passes read: rgb, and the variance of its luminance */
    float_buffer pass_values;         /* rgb */
    float samples;                    /* in the film */
    float strength;                   /* the filtered picture's share, against the raw one */
    float exposure;                   /* as a factor */
    float grey_depth;
    uint uses_history, unused_low, unused_middle, unused_high;
};
ASSERT_SIZE(preview_constants, 256);

#endif
