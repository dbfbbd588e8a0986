/* Image files in memory to pixels. Safe to call from many threads, each with its own report. */
#ifndef GLINT_IMAGE_DECODE_H
#define GLINT_IMAGE_DECODE_H

#include "glint/image.h"

typedef struct image_bytes {
    uint32_t width, height;
    uint8_t *rgba; /* as stored: no transfer function or profile is applied. Top row first; free it */
} image_bytes;

/* PNG, JPEG, WebP, TGA or BMP, told by content. */
glint_result image_decode_bytes(const uint8_t *data, size_t size, glint_report *report, image_bytes *out);

float image_srgb_to_linear(float encoded);

#endif
