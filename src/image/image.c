/* Pictures in memory. */
#include "image/codecs.h"

#include "film/tone.h"
#include "glint/scene.h"

#include <inttypes.h>
#include <stdlib.h>

_Static_assert(TONE_NEUTRAL == GLINT_TONE_NEUTRAL && TONE_AGX == GLINT_TONE_AGX && TONE_ACES == GLINT_TONE_ACES &&
                   TONE_NONE == GLINT_TONE_NONE,
               "the shader's curves are numbered as glint_tone");

const char *glint_tone_name(glint_tone tone)
{
    static const char *const names[] = {"neutral", "agx", "aces", "none"};
    return (unsigned)tone <= GLINT_TONE_NONE ? names[tone] : NULL;
}

glint_result image_check_size(int64_t width, int64_t height, glint_report *report)
{
    if (width <= 0 || height <= 0)
        return report_bad_input(report, "a picture of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    if (width > GLINT_MAX_IMAGE_SIDE || height > GLINT_MAX_IMAGE_SIDE || width * height > GLINT_MAX_IMAGE_PIXELS)
        return report_bad_input(report, "%" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and %d in all",
                                width, height, GLINT_MAX_IMAGE_SIDE, GLINT_MAX_IMAGE_PIXELS);
    return GLINT_OK;
}

glint_result glint_image_create(uint32_t width, uint32_t height, glint_report *report, glint_image *out)
{
    *out = (glint_image){0};
    TRY(image_check_size(width, height, report));
    float *rgb = calloc((size_t)width * height, 3 * sizeof *rgb);
    if (!rgb) return report_no_memory(report);
    *out = (glint_image){width, height, rgb};
    return GLINT_OK;
}

void glint_image_destroy(glint_image *image)
{
    free(image->rgb);
    *image = (glint_image){0};
}

glint_result image_bytes_create(int64_t width, int64_t height, glint_report *report, image_bytes *out)
{
    TRY(image_check_size(width, height, report));
    *out = (image_bytes){(uint32_t)width, (uint32_t)height, malloc((size_t)(4 * width * height))};
    return out->rgba ? GLINT_OK : report_no_memory(report);
}

float image_srgb_to_linear(float encoded)
{
    return tone_srgb_to_linear(encoded);
}

static void store_srgb(float linear, bool is_16_bit, uint8_t *out)
{
    if (is_16_bit) {
        uint16_t word = (uint16_t)lrint(65535.0 * tone_linear_to_srgb(linear));
        out[0] = word >> 8, out[1] = (uint8_t)word;
    } else {
        out[0] = (uint8_t)tone_srgb_byte(linear);
    }
}

uint8_t *image_display_bytes(const glint_image *image, glint_look look, bool is_16_bit)
{
    size_t pixels = (size_t)image->width * image->height, channel_size = is_16_bit ? 2 : 1;
    uint8_t *bytes = malloc(3 * channel_size * pixels);
    if (!bytes) return NULL;
    float scale = exp2f(look.exposure);
#pragma omp parallel for if (pixels >= IMAGE_PARALLEL_PIXELS)
    for (size_t i = 0; i < pixels; i++) {
        const float *rgb = image->rgb + 3 * i;
        vec3 shown = tone_map((vec3){rgb[0], rgb[1], rgb[2]}, scale, look.tone);
        for (int channel = 0; channel < 3; channel++)
            store_srgb((float[]){shown.x, shown.y, shown.z}[channel], is_16_bit,
                       bytes + channel_size * (3 * i + channel));
    }
    return bytes;
}
