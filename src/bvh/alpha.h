/* What a material does to the rays that meet a piece of surface. Every doubt goes to DETAIL_MASKED. */
#ifndef GLINT_BVH_ALPHA_H
#define GLINT_BVH_ALPHA_H

#include "scene/scene.h"

/* Beside the DETAIL_ bits: no ray can hit it. */
#define SURFACE_ABSENT 0x80u

/* Bounds on the texels of a scene's masks. */
typedef struct alpha_masks {
    const glint_scene *scene;
    struct alpha_pyramid *pyramids; /* for each channel of each image */
} alpha_masks;

bool alpha_masks_create(const glint_scene *scene, alpha_masks *out);
void alpha_masks_destroy(alpha_masks *masks);

/* Both give DETAIL_MASKED, DETAIL_SEE_THROUGH and SURFACE_ABSENT bits; none if `masks` is NULL. */
uint32_t alpha_triangle_flags(const alpha_masks *masks, const scene_mesh *mesh, uint32_t triangle);
uint32_t alpha_sphere_flags(const alpha_masks *masks, const scene_sphere *sphere);

#endif
