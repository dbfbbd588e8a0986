/* JPEG through libjpeg-turbo, which reports errors by a long jump. */
#include "image/codecs.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    QUALITY = 95,
    MAX_SCANS = 500, /* real progressive files have about ten, and each costs a pass over the picture */
};

typedef struct jpeg_errors {
    struct jpeg_error_mgr manager;
    glint_report *report;
    jmp_buf escape;
} jpeg_errors;

static _Noreturn void fail_with(j_common_ptr codec, const char *message)
{
    jpeg_errors *errors = (jpeg_errors *)codec->err;
    report_set_error(errors->report, "%s", message);
    longjmp(errors->escape, 1);
}

static void fail(j_common_ptr codec)
{
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    fail_with(codec, message);
}

/* libjpeg only warns of missing data, and paints it grey. Its other warnings are about harmless oddities. */
static void fail_if_pixels_are_lost(j_common_ptr codec, int level)
{
    (void)level;
    int code = codec->err->msg_code;
    if (code == JWRN_JPEG_EOF) fail_with(codec, "the file is cut short");
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) fail(codec);
}

static struct jpeg_error_mgr *catch_errors(jpeg_errors *errors, glint_report *report)
{
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = fail;
    errors->manager.emit_message = fail_if_pixels_are_lost;
    errors->report = report;
    return &errors->manager;
}

static void limit_scans(j_common_ptr codec)
{
    if (((j_decompress_ptr)codec)->input_scan_number > MAX_SCANS) fail_with(codec, "too many progressive scans");
}

/* The inks are stored inverted, as Adobe's programs write them. */
static void rgba_from_cmyk(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static glint_result read_pixels(j_decompress_ptr decoder, glint_report *report, image_bytes *out)
{
    jpeg_read_header(decoder, TRUE);
    TRY(image_bytes_create(decoder->image_width, decoder->image_height, report, out));
    bool is_cmyk = decoder->out_color_space == JCS_CMYK;
    if (!is_cmyk) decoder->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    for (size_t y = 0; y < out->height; y++) {
        JSAMPROW row = out->rgba + 4 * y * out->width;
        jpeg_read_scanlines(decoder, &row, 1);
        if (is_cmyk) rgba_from_cmyk(row, out->width);
    }
    return GLINT_OK;
}

static glint_result read_or_catch(j_decompress_ptr decoder, const uint8_t *data, size_t size, image_bytes *out)
{
    jpeg_errors *errors = (jpeg_errors *)decoder->err;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    if (setjmp(errors->escape)) return GLINT_ERROR_INPUT;
    jpeg_create_decompress(decoder);
    decoder->progress = &progress;
    jpeg_mem_src(decoder, data, size);
    return read_pixels(decoder, errors->report, out);
}

glint_result image_decode_jpeg(const uint8_t *data, size_t size, glint_report *report, image_bytes *out)
{
    jpeg_errors errors;
    struct jpeg_decompress_struct decoder = {.err = catch_errors(&errors, report)};
    glint_result result = read_or_catch(&decoder, data, size, out);
    jpeg_destroy_decompress(&decoder);
    return result;
}

static void write_pixels(j_compress_ptr encoder, const glint_image *image, uint8_t *pixels)
{
    encoder->image_width = image->width;
    encoder->image_height = image->height;
    encoder->input_components = 3;
    encoder->in_color_space = JCS_RGB;
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, QUALITY, TRUE);
    encoder->comp_info[0].h_samp_factor = encoder->comp_info[0].v_samp_factor = 1; /* colour at full resolution */
    jpeg_start_compress(encoder, TRUE);
    for (size_t y = 0; y < image->height; y++)
        jpeg_write_scanlines(encoder, &(JSAMPROW){pixels + 3 * y * image->width}, 1);
    jpeg_finish_compress(encoder);
}

static glint_result write_or_catch(j_compress_ptr encoder, const glint_image *image, uint8_t *pixels, FILE *stream)
{
    if (setjmp(((jpeg_errors *)encoder->err)->escape)) return GLINT_ERROR_OUTPUT;
    jpeg_create_compress(encoder);
    jpeg_stdio_dest(encoder, stream);
    write_pixels(encoder, image, pixels);
    return GLINT_OK;
}

glint_result image_encode_jpeg(const glint_image *image, glint_look look, FILE *stream, glint_report *report)
{
    jpeg_errors errors;
    struct jpeg_compress_struct encoder = {.err = catch_errors(&errors, report)};
    uint8_t *pixels = image_display_bytes(image, look, false);
    glint_result result = pixels ? write_or_catch(&encoder, image, pixels, stream) : report_no_memory(report);
    if (ferror(stream)) report_set_error(report, "%s", strerror(errno)); /* libjpeg only guesses the cause */
    jpeg_destroy_compress(&encoder);
    free(pixels);
    return result;
}
