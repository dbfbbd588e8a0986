/* What a film may keep besides its picture (docs/passes.md). A plane is three floats for each pixel, top row first. */
#ifndef GLINT_PASS_LAYOUT_H
#define GLINT_PASS_LAYOUT_H
#include "queue_layout.h"

/* Planes of sums over the samples. A transparent background needs only the first. */
#define PLANE_ALPHA 0u
#define PLANE_DIFFUSE 1u
#define PLANE_SPECULAR 2u
#define PLANE_TRANSMISSION 3u
#define PLANE_EMISSION 4u
#define PLANE_ALBEDO 5u
#define PLANE_NORMAL 6u
#define PASS_PLANES 7u

/* What a job leaves for those planes (film/passes.glsl). Again, a transparent background needs only the first. */
#define ROW_SEEN 0u
#define ROW_SURFACE 1u
#define ROW_SHARES 2u
#define ROW_EARLY 3u
#define PASS_ROWS 4u

#define BACKGROUND_PASS_DEPTH 1e10f /* as in Blender */

SHARED_STRUCT(tile_noise)
{
    float variance; /* the mean of its pixels' squared relative errors */
    uint end;       /* the samples at which it stopped, or NONE */
};

BUFFER_TYPE(tile_buffer, restrict, 8, tile_noise at[]);

SHARED_STRUCT(pass_constants)
{
    row_buffer job_rows;      /* row r of job j is at r * frame.job_count + j */
    float_buffer planes;      /* each plane of sums is followed by one of their rounding errors */
    float_buffer centres;     /* each pixel's depth, and then each pixel's object */
    tile_buffer tiles;        /* row by row */
    word_buffer active_tiles; /* the indices of those that go on, which is what a batch's tiles count */

    /* Noise is judged at looks, from the samples between them. */
    float_buffer looked_sums; /* the film's sums at the last look */
    float_buffer scatter;     /* a sample's variance as each look estimates it, times that look's new samples */
    uint samples, looked_samples;
    uint first_look;
    float exposure;
    uint unused_low, unused_high;
};
ASSERT_SIZE(pass_constants, 80);

#endif
