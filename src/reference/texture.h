/* Filtering the scene's images. */
#ifndef GLINT_REFERENCE_TEXTURE_H
#define GLINT_REFERENCE_TEXTURE_H

#include "scene/scene.h"

/* The linear value of each sRGB byte. */
typedef struct ref_srgb {
    double linear[256];
} ref_srgb;

void ref_srgb_fill(ref_srgb *srgb);

typedef struct ref_texel {
    double channels[4];
} ref_texel;

/* Reads `uv`'s x and y. `srgb` decodes a colour, and is NULL for linear data. With no image, all channels are 1. */
ref_texel ref_texture_read(const glint_scene *scene, const scene_texture *texture, dvec3 uv, const ref_srgb *srgb);

/* The radiance from a direction in the environment's own axes. */
dvec3 ref_environment_read(const glint_image *image, dvec3 direction);

/* The place of a direction in the environment's image, each coordinate from 0 to 1. */
void ref_environment_place(dvec3 direction, double *u, double *v);

#endif
