/* What src/render writes and the shaders read. Positions and directions are in tree space (tree_layout.h). */
#ifndef GLINT_LAYOUT_H
#define GLINT_LAYOUT_H
#include "pass_layout.h"
#include "preview_layout.h"
#include "queue_layout.h"
#include "radiosity_layout.h"
#include "scene_layout.h"

/* Specialisation constant 0: what the scene uses. Code for the rest is compiled away. */
#define FEATURE_INSTANCES 0x1u
#define FEATURE_SPHERES 0x2u
#define FEATURE_MASKS 0x4u
#define FEATURE_SEE_THROUGH 0x8u    /* the tree holds blended or transmissive surfaces */
#define FEATURE_SHEER_SHADOWS 0x10u /* some of which `path`'s shadow rays cross */
#define FEATURE_VERTEX_EXTRAS 0x20u
#define FEATURE_LOOP_LIMIT 0x40u /* the driver may cut loops short */
#define FEATURES_OF_TRAVERSAL (0x7fu | FEATURE_HARDWARE | FEATURE_FIELDS)
#define FEATURE_BLEND 0x80u
#define FEATURE_SPECULAR 0x100u
#define FEATURE_TRANSMISSION 0x200u
#define FEATURE_MEDIA 0x400u
#define FEATURE_PANES 0x800u
#define FEATURE_DISPERSION 0x1000u
#define FEATURE_CLEARCOAT 0x2000u
#define FEATURE_SHEEN 0x4000u
#define FEATURE_IRIDESCENCE 0x8000u
#define FEATURE_ANISOTROPY 0x10000u
#define FEATURE_UNLIT 0x20000u
#define FEATURE_EMITTERS 0x40000u
#define FEATURE_TEXTURED_EMITTERS 0x80000u
#define FEATURE_LAMPS 0x100000u /* point and spot lights */
#define FEATURE_SUNS 0x200000u  /* directional lights */
#define FEATURE_ENVIRONMENT_MAP 0x400000u
#define FEATURE_ENVIRONMENT_SAMPLES 0x800000u
#define FEATURE_HARDWARE 0x1000000u /* the driver traces the rays */
#define FEATURE_FIELDS 0x8000000u

/* These come from the settings. */
#define FEATURE_PASSES 0x20000000u
#define FEATURE_TRANSPARENT 0x40000000u
#define FEATURE_ADAPTIVE 0x80000000u
#define FEATURES_OF_SETTINGS (FEATURE_PASSES | FEATURE_TRANSPARENT | FEATURE_ADAPTIVE)

/* The one uniform buffer holds a scene_constants, a frame_constants, a preview_constants and a pass_constants. */
SHARED_STRUCT(frame_constants)
{
    /* `right` and `up` reach the picture's edges: at distance 1, or in world units for an orthographic camera. */
    vec3 eye;
    float aperture;
    vec3 forward;
    float focus_distance;
    vec3 right;
    uint is_orthographic;
    vec3 up;
    float environment_turns;

    uint width, height, seed, max_depth; /* the size is the film's, which may be a crop of the picture */
    uint left, top, picture_width, picture_height;
    uint camera_media_low, camera_media_high, exact_fresnel, tiles_across;

    /* A batch is some samples of some tiles. Job (tile * sample_count + sample) * TILE_PIXELS + pixel is one path. */
    uint first_tile, tile_count, first_sample, sample_count;
    uint job_count;
    uint pool_size;     /* paths in flight, or `whitted` workers */
    uint ray_allowance; /* for one thread in one dispatch */
    uint is_whitted;    /* or `radiosity`, whose picture has the same trees of rays */

    queue_reference queue;
    row_buffer job_radiance;
    hit_buffer hits;
    row_buffer shadow_rays;
    word_buffer sheer_rays; /* indices of shadow rays that met something see-through */
    float_buffer film_sums; /* rgb, top row first */
    float_buffer film_errors;
    float_buffer film_squares; /* sums of the samples' squares */
    word_buffer display;
    uint unused, also_unused;
};
ASSERT_SIZE(frame_constants, 224);

SHARED_STRUCT(step_constants)
{
    row_buffer paths, next_paths; /* row r of path i is at r * pool_size + i */
    float display_scale;
    uint display_curve;
    uint pick_x, pick_y;
    uint first_row, pass; /* shaders/preview */
};
ASSERT_SIZE(step_constants, 40);

#endif
