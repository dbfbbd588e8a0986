/* One reader and writer a format. Errors give the cause, and the caller adds the file. On failure the caller still
   frees whatever is in `out`. */
#ifndef GLINT_IMAGE_CODECS_H
#define GLINT_IMAGE_CODECS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "base/file.h"
#include "base/report.h"
#include "glint/film.h"
#include "image/decode.h"

/* Refuses an empty picture, or one past the limits. */
glint_result image_check_size(int64_t width, int64_t height, glint_report *report);

/* Checks the size first. The pixels are not cleared. */
glint_result image_bytes_create(int64_t width, int64_t height, glint_report *report, image_bytes *out);

/* Exposed, tone-mapped and sRGB-encoded RGB; 16-bit channels have their high byte first. Free it; NULL when memory
   runs out. */
uint8_t *image_display_bytes(const glint_image *image, glint_look look, bool is_16_bit);

glint_result image_decode_png(const uint8_t *data, size_t size, glint_report *report, image_bytes *out);
glint_result image_decode_jpeg(const uint8_t *data, size_t size, glint_report *report, image_bytes *out);
glint_result image_decode_webp(const uint8_t *data, size_t size, glint_report *report, image_bytes *out);
glint_result image_decode_bmp_or_tga(const uint8_t *data, size_t size, glint_report *report, image_bytes *out);

glint_result image_decode_hdr(const uint8_t *data, size_t size, glint_report *report, glint_image *out);
glint_result image_decode_pfm(const uint8_t *data, size_t size, glint_report *report, glint_image *out);
glint_result image_decode_exr(const uint8_t *data, size_t size, glint_report *report, glint_image *out);
glint_result image_decode_film(const uint8_t *data, size_t size, glint_report *report, glint_film *out);

/* Each writes a whole file. EXR needs a stream that can seek. */
glint_result image_encode_png(const glint_image *image, glint_look look, FILE *stream, glint_report *report);
glint_result image_encode_png_16(const glint_image *image, glint_look look, FILE *stream, glint_report *report);
/* With straight alpha, from the premultiplied `rgba`. `image` holds its colours, and is spoilt. */
glint_result image_encode_png_alpha(glint_image *image, const float *rgba, bool is_16_bit, glint_look look,
                                    FILE *stream, glint_report *report);
glint_result image_encode_jpeg(const glint_image *image, glint_look look, FILE *stream, glint_report *report);
glint_result image_encode_pfm(const glint_image *image, glint_look look, FILE *stream, glint_report *report);
glint_result image_encode_exr(const glint_film *film, bool compress, FILE *stream, glint_report *report);

/* Below this, starting threads costs more than they save. */
enum { IMAGE_PARALLEL_PIXELS = 1 << 16 };

#ifdef __cplusplus
}
#endif
#endif
