/* Pictures: reading, writing and comparing. */
#ifndef GLINT_IMAGE_H
#define GLINT_IMAGE_H

#include "glint/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glint_image {
    uint32_t width, height;
    float *rgb; /* linear Rec. 709, top row first; owned */
} glint_image;

typedef enum glint_tone { GLINT_TONE_NEUTRAL, GLINT_TONE_AGX, GLINT_TONE_ACES, GLINT_TONE_NONE } glint_tone;

/* How radiance becomes display values. EXR and PFM files ignore it. */
typedef struct glint_look {
    float exposure; /* stops: radiance is multiplied by 2^exposure */
    glint_tone tone;
} glint_look;

/* A black image. */
glint_result glint_image_create(uint32_t width, uint32_t height, glint_report *report, glint_image *out);
void glint_image_destroy(glint_image *image);

/* Reads any supported format, told by its content. 8-bit formats are decoded from sRGB. */
glint_result glint_image_read(const char *path, glint_report *report, glint_image *out);

/* Writes the format that the extension names, whole or not at all. */
glint_result glint_image_write(const glint_image *image, glint_look look, const char *path, glint_report *report);

/* Finds an unknown extension or an unwritable place before the work starts. Changes no file. */
glint_result glint_image_check_output(const char *path, glint_report *report);

#ifdef __cplusplus
}
#endif
#endif
