/* One scene for most of these tests, so that they share its compiled kernels, and exact checks on pictures. */
#ifndef GLINT_TESTS_RENDER_PICTURES_H
#define GLINT_TESTS_RENDER_PICTURES_H

#include "support/render.h"

#define EACH_INTEGRATOR(integrator)           \
    (integrator) = GLINT_INTEGRATOR_PATH;     \
    (integrator) <= GLINT_INTEGRATOR_WHITTED; \
    (integrator)++

/* A glass ball, a veil and a lamp over a floor, 37x21, so that tiles hang over. Rays of every queue add to its pixels.
   It lies about (1000, 0, 0). */
test_scene still_life(void);

glint_renderer *new_renderer(glint_device *device, const glint_scene *scene, const glint_settings *settings);

/* Destroy the image. */
glint_image picture_of(glint_renderer *renderer);

/* Destroys `actual`. */
void assert_same_bits(glint_image actual, const glint_image *expected);

#endif
