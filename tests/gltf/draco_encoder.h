#ifndef GLINT_TESTS_GLTF_DRACO_ENCODER_H
#define GLINT_TESTS_GLTF_DRACO_ENCODER_H

#include "glint/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The unit square in two anticlockwise triangles. Attribute 0 is its positions, and 1 is (255 x, 255 y, 51) in bytes.
   Gives the size. */
size_t draco_encode_square(bool sequential, uint8_t *out, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
