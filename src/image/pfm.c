/* Portable float maps: "PF" (or "Pf" for grey), the size, a scale that is negative for little-endian data, one line
   ending, and the rows from the bottom up. */
#include "image/codecs.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOST_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

typedef struct pfm_header {
    int64_t width, height;
    size_t channels, size;
    bool is_little_endian;
} pfm_header;

static glint_result read_header(const uint8_t *data, size_t size, glint_report *report, pfm_header *out)
{
    char text[256] = "", *end = text + 2;
    memcpy(text, data, size < sizeof text ? size : sizeof text - 1);
    out->channels = text[1] == 'F' ? 3 : 1;
    out->width = strtoll(end, &end, 10);
    out->height = strtoll(end, &end, 10);

    /* Only the scale's sign is used, as in other renderers, and so the locale plays no part. */
    end += strspn(end, " \t\r\n");
    out->is_little_endian = *end == '-';
    size_t scale_length = strspn(end, "+-.0123456789eE");
    end += scale_length;
    if (scale_length == 0 || !isspace((unsigned char)*end)) return report_bad_input(report, "the header is damaged");
    TRY(image_check_size(out->width, out->height, report));

    /* The pixels may start with bytes that look like white space, so their size tells where a longer ending stops. */
    size_t earliest = (size_t)(end - text) + 1, latest = (size_t)(end - text) + strspn(end, " \t\r\n");
    size_t pixel_bytes = (size_t)(out->width * out->height) * out->channels * sizeof(float);
    if (size - earliest < pixel_bytes) return report_bad_input(report, "the file is cut short");
    out->size = size - pixel_bytes <= latest ? size - pixel_bytes : earliest;
    return GLINT_OK;
}

static float load_float(const uint8_t *bytes, bool is_little_endian)
{
    uint32_t bits;
    float value;
    memcpy(&bits, bytes, sizeof bits);
    if (is_little_endian != HOST_IS_LITTLE_ENDIAN) bits = __builtin_bswap32(bits);
    memcpy(&value, &bits, sizeof value);
    return value;
}

glint_result image_decode_pfm(const uint8_t *data, size_t size, glint_report *report, glint_image *out)
{
    pfm_header header;
    TRY(read_header(data, size, report, &header));
    TRY(glint_image_create((uint32_t)header.width, (uint32_t)header.height, report, out));
    size_t width = out->width, height = out->height;
#pragma omp parallel for if (width * height >= IMAGE_PARALLEL_PIXELS)
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = data + header.size + (height - 1 - y) * width * header.channels * sizeof(float);
        for (size_t i = 0; i < 3 * width; i++) {
            size_t stored = header.channels == 3 ? i : i / 3;
            out->rgb[3 * width * y + i] = load_float(row + stored * sizeof(float), header.is_little_endian);
        }
    }
    return GLINT_OK;
}

glint_result image_encode_pfm(const glint_image *image, glint_look look, FILE *stream, glint_report *report)
{
    (void)look;
    fprintf(stream, "PF\n%u %u\n%s\n", image->width, image->height, HOST_IS_LITTLE_ENDIAN ? "-1.0" : "1.0");
    size_t row_floats = 3 * (size_t)image->width;
    for (size_t y = image->height; y-- > 0;)
        TRY(file_put(stream, image->rgb + y * row_floats, row_floats * sizeof(float), report));
    return GLINT_OK;
}
