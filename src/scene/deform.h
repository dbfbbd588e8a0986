/* Morph targets and skins, applied to a mesh's vertices. */
#ifndef GLINT_SCENE_DEFORM_H
#define GLINT_SCENE_DEFORM_H

#include "scene/scene.h"

enum { DEFORM_JOINTS_A_SET = 4, DEFORM_MAX_SETS = 8 };

typedef enum deform_attribute {
    DEFORM_POSITIONS,
    DEFORM_NORMALS,
    DEFORM_TANGENTS,
    DEFORM_COLORS,
    DEFORM_FIRST_UVS,
    DEFORM_SECOND_UVS,
    DEFORM_ATTRIBUTE_COUNT
} deform_attribute;

/* What one morph target adds to one attribute. */
typedef struct deform_morph {
    const double *weight; /* a rig's */
    deform_attribute attribute;
    uint32_t width; /* the leading components that it moves */
    float *offsets;
} deform_morph;

typedef struct scene_deformer {
    scene_mesh rest; /* undeformed and unfinished; kept only for animation */
    ARRAY_OF(deform_morph) morphs;
    const rig_skin *skin; /* may be NULL */
    int set_count;
    float *joints[DEFORM_MAX_SETS], *weights[DEFORM_MAX_SETS]; /* a joint of positive weight is in range */
} scene_deformer;

/* A mesh's array for an attribute, and its floats a vertex. */
float *deform_values(const scene_mesh *mesh, deform_attribute attribute);
uint32_t deform_width(deform_attribute attribute);

/* Deforms the vertices in place, as the rig now stands. */
void deform_mesh(const scene_deformer *deformer, scene_mesh *mesh);

void deform_destroy(scene_deformer *deformer);

#endif
