/* The volumes that a path is in. */
#ifndef GLINT_REFERENCE_MEDIA_H
#define GLINT_REFERENCE_MEDIA_H

#include "reference/surface.h"

/* Indices in the scene's media, lowest first, so that the first fills the space. Unused places are SCENE_NONE. */
typedef struct ref_media {
    uint32_t inside[SCENE_MAX_NESTED_MEDIA];
} ref_media;

/* The media on the far side of a surface. */
ref_media ref_media_beyond(ref_media media, const ref_surface *surface);

bool ref_media_hide(ref_media media, const ref_surface *surface);

typedef struct ref_boundary {
    double eta; /* the far side's index over the near side's */
    bool disperses;
} ref_boundary;

/* The wavelength is in nanometres; 0 leaves dispersion out. */
ref_boundary ref_media_boundary(const glint_scene *scene, ref_media media, const ref_surface *surface,
                                double wavelength);

/* The share of light that is left after this far in a material, or in whatever fills the space. */
dvec3 ref_material_transmittance(const scene_material *material, double length);
dvec3 ref_media_transmittance(const glint_scene *scene, ref_media media, double length);

#endif
