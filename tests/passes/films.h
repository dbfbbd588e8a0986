/* What the tests of finished frames share. */
#ifndef GLINT_TESTS_PASSES_FILMS_H
#define GLINT_TESTS_PASSES_FILMS_H

#include "support/render.h"

/* Restarts the scene's renderer on the Vulkan device, or makes it. */
glint_renderer *restarted(test_scene *loaded, const glint_settings *settings);

/* Renders to the settings' limits, and reads the film. Destroy it. */
glint_film finished_film(glint_renderer *renderer);

/* Fails the test if there is no such layer. */
const float *layer_pixel(const glint_film *film, const char *name, uint32_t x, uint32_t y);
dvec3 layer_rgb(const glint_film *film, const char *name, uint32_t x, uint32_t y);

/* They have the same layers, whose values differ by at most this share. */
void assert_films_agree(const glint_film *film, const glint_film *expected, double tolerance);

#endif
