/* libpng's full interface, because the simplified one applies the file's gamma. */
#include "image/codecs.h"

#include <png.h>
#include <string.h>

typedef struct unread_bytes {
    const uint8_t *data;
    size_t size;
} unread_bytes;

static void read_bytes(png_structp png, png_bytep into, size_t size)
{
    unread_bytes *unread = png_get_io_ptr(png);
    if (size > unread->size) png_error(png, "the file is cut short");
    memcpy(into, unread->data, size);
    *unread = (unread_bytes){unread->data + size, unread->size - size};
}

static void fail(png_structp png, png_const_charp message)
{
    report_set_error(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

/* Warnings are about metadata, which is not used. */
static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static glint_result read_pixels(png_structp png, png_infop info, glint_report *report, image_bytes *out)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);         /* Glint's own are checked below */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips text and profiles */
    png_read_info(png, info);
    TRY(image_bytes_create(png_get_image_width(png, info), png_get_image_height(png, info), report, out));
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < out->height; y++)
            png_read_row(png, out->rgba + 4 * y * out->width, NULL);
    return GLINT_OK;
}

static glint_result read_or_catch(png_structp png, png_infop info, glint_report *report, image_bytes *out)
{
    if (setjmp(png_jmpbuf(png))) return GLINT_ERROR_INPUT;
    return read_pixels(png, info, report, out);
}

glint_result image_decode_png(const uint8_t *data, size_t size, glint_report *report, image_bytes *out)
{
    unread_bytes unread = {data, size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, report, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &unread, read_bytes);
    glint_result result = info ? read_or_catch(png, info, report, out) : report_no_memory(report);
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}
