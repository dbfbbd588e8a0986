/* Writing small files, and loading them. */
#ifndef GLINT_TESTS_SETUP_LOADING_H
#define GLINT_TESTS_SETUP_LOADING_H

#include "scene/scene.h"
#include "support/test.h"

typedef struct obj_box {
    const char *material; /* "grey", "black", or "glow" with the radiance that write_boxes is given */
    dvec3 lower, upper;
} obj_box;

/* An OBJ file of boxes, whose faces look outwards. */
const char *write_boxes(const obj_box *boxes, size_t count, double glow);

/* Replaces the last scene that it gave, and forgets the notes so far. */
const glint_scene *load(const char *path, glint_options options, glint_settings *settings);

void assert_load_fails(const char *path, glint_options options, const char *cause);

#endif
