/* Scenes for radiosity, and views of their solutions. They share their features where they can, and so kernels. */
#ifndef GLINT_TESTS_SOLVING_H
#define GLINT_TESTS_SOLVING_H

#include "support/render.h"

#define SOLVE(patches, rays)                                                                                      \
    "'render': {'integrator': 'radiosity', 'size': [16, 16], 'spp': 16, 'exposure': 0, 'patches': " #patches ", " \
    "'patch_rays': " #rays "}, 'cameras': [{'eye': [0, 0, 0.3], 'target': [0, 0, 0]}], "
#define DARK "'environment': {'type': 'none'}, "
#define MATERIALS                                                                                           \
    "'materials': {'white': {'base_color': 1, 'specular': 0}, 'grey': {'base_color': 0.7, 'specular': 0}, " \
    "'lamp': {'base_color': 0, 'specular': 0, 'emission': 1}, "                                             \
    "'glow': {'base_color': [0.2, 0.5, 0.9], 'specular': 0, 'emission': 1, 'double_sided': true}}, "

/* Head-on, from just in front. */
glint_camera facing(dvec3 center, dvec3 normal, double side);

glint_image solved_view(test_scene *loaded, glint_camera camera);

/* Destroys the image. */
dvec3 mean_of(glint_image image);

void assert_relatively_near(dvec3 actual, dvec3 expected, double share);

/* Compares the view's mean with the CPU reference's. */
void assert_matches_paths(test_scene *loaded, glint_camera camera, double share);

#endif
