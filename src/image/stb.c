/* BMP, TGA and Radiance HDR through stb_image. It takes a file that is cut short for a whole one, so it is fed
   through callbacks that notice. */
#include "image/codecs.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

/* The densest that these formats get: a TGA run of 128 grey pixels in two bytes. */
enum { MOST_PIXELS_A_BYTE = 64 };

typedef struct stb_source {
    const uint8_t *data;
    size_t size, position;
    const char *lookahead; /* stb's own buffer: the first that it fills, and the only one that it asks too much for */
    bool is_cut_short;
} stb_source;

static int read_bytes(void *user, char *into, int wanted)
{
    stb_source *source = user;
    if (!source->lookahead) source->lookahead = into;
    size_t left = source->size - source->position, size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(into, source->data + source->position, size);
    source->position += size;
    if (into == source->lookahead ? size > 0 : size == (size_t)wanted) return (int)size;

    /* Ones, because the zeros that stb would make up are empty runs to its HDR reader, which then never ends. */
    source->is_cut_short = true;
    memset(into, 1, (size_t)wanted);
    return wanted;
}

static void skip_bytes(void *user, int size)
{
    stb_source *source = user;
    size_t left = source->size - source->position;
    source->position += (size_t)size < left ? (size_t)size : left;
}

static int is_at_end(void *user)
{
    const stb_source *source = user;
    return source->position == source->size;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};

static glint_result check_header(const uint8_t *data, size_t size, glint_report *report)
{
    int width, height, channels;
    if (size > INT_MAX) return report_bad_input(report, "the file is past the limit of 2 GiB");
    if (!stbi_info_from_memory(data, (int)size, &width, &height, &channels))
        return report_bad_input(report, "the header is damaged, cut short, or of a kind that is not supported");
    int64_t rows = llabs(height); /* negative in a BMP with its top row first */
    TRY(image_check_size(width, rows, report));
    if (width * rows > MOST_PIXELS_A_BYTE * (int64_t)size) return report_bad_input(report, "the file is cut short");
    return GLINT_OK;
}

static glint_result check_pixels(const stb_source *source, const void *pixels, glint_report *report)
{
    if (source->is_cut_short) return report_bad_input(report, "the file is cut short");
    return pixels ? GLINT_OK : report_bad_input(report, "%s", stbi_failure_reason());
}

glint_result image_decode_bmp_or_tga(const uint8_t *data, size_t size, glint_report *report, image_bytes *out)
{
    TRY(check_header(data, size, report));
    stb_source source = {.data = data, .size = size};
    int width = 0, height = 0, channels;
    uint8_t *rgba = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    *out = (image_bytes){(uint32_t)width, (uint32_t)height, rgba};
    return check_pixels(&source, rgba, report);
}

glint_result image_decode_hdr(const uint8_t *data, size_t size, glint_report *report, glint_image *out)
{
    TRY(check_header(data, size, report));
    stb_source source = {.data = data, .size = size};
    int width = 0, height = 0, channels;
    float *rgb = stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 3);
    *out = (glint_image){(uint32_t)width, (uint32_t)height, rgb};
    return check_pixels(&source, rgb, report);
}
