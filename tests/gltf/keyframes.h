/* Animating the sample, and loading it as a user would. */
#ifndef GLINT_TESTS_GLTF_KEYFRAMES_H
#define GLINT_TESTS_GLTF_KEYFRAMES_H

#include "gltf/sample.h"

/* Appends a channel and its sampler to an animation. */
void sample_animate(int animation, int node, const char *path, const char *interpolation, sample_data times,
                    sample_data values);

/* Writes the sample, with every node shown, to the scratch folder as "moving.glb", and gives the path. */
const char *sample_save(void);

#endif
