/* What moves a model: a hierarchy of nodes, skins over them, and keyframes that drive both nodes and morph weights. */
#ifndef GLINT_SCENE_RIG_H
#define GLINT_SCENE_RIG_H

#include "base/array.h"
#include "base/vector.h"

#define RIG_NO_PARENT UINT32_MAX

typedef struct rig_node {
    uint32_t parent;
    double translation[3], rotation[4], scale[3];
    bool has_matrix; /* which then stands for those three */
    affine matrix;
    affine to_world; /* set by rig_update */
} rig_node;

typedef struct rig_skin {
    uint32_t joint_count;
    uint32_t *nodes;
    affine *inverse_binds; /* from the mesh to each joint */

    /* Set by rig_update_skin. */
    affine to_world; /* from a space near the joints, where floats are precise */
    affine *joints;  /* from the mesh to that space */
} rig_skin;

typedef enum rig_interpolation { RIG_LINEAR, RIG_STEP, RIG_CUBIC } rig_interpolation;

/* Keyframes for `width` numbers. Outside its times, a track holds its first or last value. */
typedef struct rig_track {
    double *target;
    uint32_t width, key_count;
    bool is_rotation; /* a quaternion */
    rig_interpolation interpolation;
    const float *times;  /* seconds, never decreasing */
    const float *values; /* for a cubic, each key's value lies between its slopes in and out, which are per second */
} rig_track;

typedef struct rig {
    rig_node *nodes;
    uint32_t *order; /* parents before their children */
    rig_skin *skins; /* those of no joints are unused */
    uint32_t node_count, skin_count;
    ARRAY_OF(rig_track) tracks;
    ARRAY_OF(void *) blocks; /* all that its pointers lead to; they never move */
} rig;

void rig_destroy(rig *self);

/* Writes the track's value at this time to its target. */
void rig_play_track(const rig_track *track, double seconds);

/* Derives the world's transforms from the nodes' own. */
void rig_update(rig *self);
void rig_update_skin(const rig *self, rig_skin *skin);

#endif
