/* libpng compresses on one core. Here strips of rows are deflated side by side; each ends on a byte boundary, so
   together they are one zlib stream. */
#include "image/codecs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { STRIP_BYTES = 1 << 18, FILTER_PAETH = 4, COLOUR_TYPE_RGB = 2, COLOUR_TYPE_RGBA = 6 };

typedef struct png_pixels {
    uint8_t *bytes;
    uint32_t width, height;
    size_t pixel_size;
} png_pixels;

typedef struct png_strip {
    uint8_t *deflated; /* NULL if memory ran out */
    size_t deflated_size, filtered_size;
    uLong adler; /* of the filtered rows */
} png_strip;

static void store_big_endian(uint8_t *into, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        into[i] = (uint8_t)(value >> (24 - 8 * i));
}

static glint_result put_chunk(FILE *stream, const char type[4], const uint8_t *data, size_t size, glint_report *report)
{
    uint8_t start[8], checksum[4];
    store_big_endian(start, (uint32_t)size);
    memcpy(start + 4, type, 4);
    uLong type_crc = crc32_z(0, start + 4, 4);
    store_big_endian(checksum, (uint32_t)(size ? crc32_z(type_crc, data, size) : type_crc));
    TRY(file_put(stream, start, sizeof start, report));
    TRY(file_put(stream, data, size, report));
    return file_put(stream, checksum, sizeof checksum, report);
}

/* The neighbour that is nearest to left + above - corner. */
static int paeth_prediction(int left, int above, int corner)
{
    int to_left = abs(above - corner), to_above = abs(left - corner), to_corner = abs(left + above - 2 * corner);
    int nearer = to_above <= to_corner ? above : corner;
    return to_left <= to_above && to_left <= to_corner ? left : nearer;
}

/* `above` is NULL for the top row. */
static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t pixel_size, uint8_t *restrict into)
{
    *into++ = FILTER_PAETH;
    for (size_t i = 0; i < pixel_size; i++)
        into[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    for (size_t i = pixel_size; i < size; i++) {
        int left = row[i - pixel_size];
        into[i] = (uint8_t)(row[i] - (above ? paeth_prediction(left, above[i], above[i - pixel_size]) : left));
    }
}

/* Filtered renders hold noise and runs, but few repeats worth the search. */
static void deflate_strip(uint8_t *filtered, png_strip *strip)
{
    enum { MEMORY_LEVEL = 8, FLUSH_BYTES = 16 };
    z_stream stream = {.next_in = filtered, .avail_in = (uInt)strip->filtered_size};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_RLE) != Z_OK) return;
    stream.avail_out = (uInt)deflateBound(&stream, strip->filtered_size) + FLUSH_BYTES;
    strip->deflated = stream.next_out = malloc(stream.avail_out);
    if (strip->deflated) deflate(&stream, Z_SYNC_FLUSH); /* cannot fail, with room for the worst case */
    strip->deflated_size = stream.total_out;
    deflateEnd(&stream);
}

static png_strip make_strip(const png_pixels *pixels, size_t row_size, size_t first_row, size_t rows)
{
    png_strip strip = {.filtered_size = rows * (row_size + 1)};
    uint8_t *filtered = malloc(strip.filtered_size);
    if (!filtered) return strip;
    for (size_t i = 0; i < rows; i++) {
        const uint8_t *row = pixels->bytes + (first_row + i) * row_size;
        filter_row(row, row == pixels->bytes ? NULL : row - row_size, row_size, pixels->pixel_size,
                   filtered + i * (row_size + 1));
    }
    strip.adler = adler32_z(1, filtered, strip.filtered_size);
    deflate_strip(filtered, &strip);
    free(filtered);
    return strip;
}

static glint_result put_start(FILE *stream, const png_pixels *pixels, glint_report *report)
{
    static const uint8_t perceptual_intent[] = {0}, zlib_header[] = {0x78, 0x01};
    bool has_alpha = pixels->pixel_size % 4 == 0;
    uint8_t header[13] = {[8] = pixels->pixel_size > 4 ? 16 : 8, [9] = has_alpha ? COLOUR_TYPE_RGBA : COLOUR_TYPE_RGB};
    store_big_endian(header, pixels->width);
    store_big_endian(header + 4, pixels->height);
    TRY(file_put(stream, "\x89PNG\r\n\x1a\n", 8, report));
    TRY(put_chunk(stream, "IHDR", header, sizeof header, report));
    TRY(put_chunk(stream, "sRGB", perceptual_intent, sizeof perceptual_intent, report));
    return put_chunk(stream, "IDAT", zlib_header, sizeof zlib_header, report);
}

static glint_result put_strips_and_end(FILE *stream, const png_strip *strips, size_t count, glint_report *report)
{
    uLong adler = 1;
    for (const png_strip *strip = strips; strip < strips + count; strip++) {
        if (!strip->deflated) return report_no_memory(report);
        TRY(put_chunk(stream, "IDAT", strip->deflated, strip->deflated_size, report));
        adler = adler32_combine(adler, strip->adler, (z_off_t)strip->filtered_size);
    }
    uint8_t zlib_end[6] = {0x03, 0x00}; /* an empty last block, then the checksum */
    store_big_endian(zlib_end + 2, (uint32_t)adler);
    TRY(put_chunk(stream, "IDAT", zlib_end, sizeof zlib_end, report));
    return put_chunk(stream, "IEND", NULL, 0, report);
}

static glint_result put_pixels(FILE *stream, const png_pixels *pixels, glint_report *report)
{
    size_t height = pixels->height, row_size = pixels->pixel_size * pixels->width,
           strip_rows = STRIP_BYTES / row_size + 1;
    size_t count = (height + strip_rows - 1) / strip_rows;
    png_strip *strips = calloc(count, sizeof *strips);
    if (!strips) return report_no_memory(report);
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++)
        strips[i] = make_strip(pixels, row_size, i * strip_rows, i + 1 < count ? strip_rows : height - i * strip_rows);
    glint_result result = put_strips_and_end(stream, strips, count, report);
    for (size_t i = 0; i < count; i++)
        free(strips[i].deflated);
    free(strips);
    return result;
}

/* Frees the bytes. */
static glint_result put_file(FILE *stream, png_pixels pixels, glint_report *report)
{
    glint_result result = pixels.bytes ? put_start(stream, &pixels, report) : report_no_memory(report);
    if (result == GLINT_OK) result = put_pixels(stream, &pixels, report);
    free(pixels.bytes);
    return result;
}

glint_result image_encode_png(const glint_image *image, glint_look look, FILE *stream, glint_report *report)
{
    return put_file(stream, (png_pixels){image_display_bytes(image, look, false), image->width, image->height, 3},
                    report);
}

glint_result image_encode_png_16(const glint_image *image, glint_look look, FILE *stream, glint_report *report)
{
    return put_file(stream, (png_pixels){image_display_bytes(image, look, true), image->width, image->height, 6},
                    report);
}

glint_result image_encode_png_alpha(glint_image *image, const float *rgba, bool is_16_bit, glint_look look,
                                    FILE *stream, glint_report *report)
{
    size_t count = (size_t)image->width * image->height, size = is_16_bit ? 2 : 1;
    for (size_t i = 0; i < 3 * count; i++) {
        float alpha = rgba[i / 3 * 4 + 3];
        image->rgb[i] = alpha > 0 ? image->rgb[i] / alpha : 0;
    }
    uint8_t *colours = image_display_bytes(image, look, is_16_bit);
    uint8_t *bytes = colours ? malloc(4 * size * count) : NULL;
    for (size_t i = 0; bytes && i < count; i++) {
        uint8_t *pixel = memcpy(bytes + 4 * size * i, colours + 3 * size * i, 3 * size);
        long alpha = lrintf(fminf(fmaxf(rgba[4 * i + 3], 0), 1) * (is_16_bit ? 65535.0f : 255.0f));
        if (is_16_bit) pixel[6] = (uint8_t)(alpha >> 8);
        pixel[4 * size - 1] = (uint8_t)alpha;
    }
    free(colours);
    return put_file(stream, (png_pixels){bytes, image->width, image->height, 4 * size}, report);
}
