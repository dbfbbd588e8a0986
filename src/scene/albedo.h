/* Directional albedos that the material model is defined by (docs/shading.md), integrated at build time.
   Each axis runs from 0 to 1 in equal steps, ends included, and is interpolated linearly. */
#ifndef GLINT_SCENE_ALBEDO_H
#define GLINT_SCENE_ALBEDO_H

#include "albedo_layout.h"

typedef struct albedo_tables {
    /* (R1, Rw, T1, Tw) by [Schlick, exact][(1 + sign(s) sqrt|s|) / 2, s = (eta - 1) / (eta + 1)][roughness][sqrt(cos)]
     */
    float ggx[2][ALBEDO_INDEX_STEPS][ALBEDO_STEPS][ALBEDO_STEPS][4];
    /* R1 by [anisotropy][roughness][angle of wo from the tangent's line / 90 degrees][sqrt(cos)] */
    float anisotropic[ALBEDO_ANISOTROPIC_STEPS][ALBEDO_ANISOTROPIC_STEPS][ALBEDO_AZIMUTH_STEPS]
                     [ALBEDO_ANISOTROPIC_STEPS];
    /* By [sheen roughness][sqrt(cos)] */
    float sheen[ALBEDO_STEPS][ALBEDO_STEPS];
} albedo_tables;

extern const albedo_tables scene_albedo;

#endif
