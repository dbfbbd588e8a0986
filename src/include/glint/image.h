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

/* Pixels from the top left corner. */
typedef struct glint_rectangle {
    uint32_t x, y, width, height;
} glint_rectangle;

typedef enum glint_tone { GLINT_TONE_NEUTRAL, GLINT_TONE_AGX, GLINT_TONE_ACES, GLINT_TONE_NONE } glint_tone;

/* As the command line spells it; NULL for no such curve. */
const char *glint_tone_name(glint_tone tone);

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

/* Means are over every channel of every pixel; a is the image and b the reference. */
typedef struct glint_difference {
    double rmse;         /* of linear values */
    double relative_mse; /* the mean of (a - b)^2 / (b^2 + 0.01) */
    double psnr;         /* decibels, of values clipped to 1 and sRGB-encoded; infinite if those are equal */
    double largest;      /* of |a - b| */
    glint_vec3 mean, reference_mean;
    uint64_t not_finite; /* pixels with a NaN or an infinity on either side, which the figures leave out */
} glint_difference;

/* The sizes must match. */
glint_result glint_image_compare(const glint_image *image, const glint_image *reference, glint_report *report,
                                 glint_difference *out);

/* Each pixel's relative error in false colour, as a new image to write with GLINT_TONE_NONE: black up to 0.01%, blue
   at 0.1%, red at 1%, yellow at 10% and white from 100%. Green is not finite. */
glint_result glint_image_difference(const glint_image *image, const glint_image *reference, glint_report *report,
                                    glint_image *out);

#ifdef __cplusplus
}
#endif
#endif
