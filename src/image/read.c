/* Telling a file's format by its first bytes, and reading it. */
#include "image/codecs.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct image_format {
    const char *name;
    size_t offset; /* of the signature */
    const char *signature;
    glint_result (*decode_bytes)(const uint8_t *data, size_t size, glint_report *report, image_bytes *out);
    glint_result (*decode_floats)(const uint8_t *data, size_t size, glint_report *report, glint_image *out);
} image_format;

/* Those without a decoder are here to be refused by name. */
static const image_format formats[] = {
    {"PNG", 0, "\x89PNG", .decode_bytes = image_decode_png},
    {"JPEG", 0, "\xff\xd8\xff", .decode_bytes = image_decode_jpeg},
    {"WebP", 8, "WEBP", .decode_bytes = image_decode_webp},
    {"BMP", 0, "BM", .decode_bytes = image_decode_bmp_or_tga},
    {"EXR", 0, "\x76\x2f\x31\x01", .decode_floats = image_decode_exr},
    {"HDR", 0, "#?", .decode_floats = image_decode_hdr},
    {"PFM", 0, "PF", .decode_floats = image_decode_pfm},
    {"PFM", 0, "Pf", .decode_floats = image_decode_pfm},
    {"KTX", .signature = "\xabKTX"},
    {"DDS", .signature = "DDS "},
    {"GIF", .signature = "GIF8"},
    {"TIFF", .signature = "II*"},
    {"AVIF or HEIF", 4, .signature = "ftyp"},
    {"a Git LFS pointer", .signature = "version https://git-lfs"},
};

/* TGA has no signature, but few values are valid for its colour map type and image type. */
static bool looks_like_tga(const uint8_t *data, size_t size)
{
    enum { HEADER_BYTES = 18, RUN_LENGTH_FLAG = 8 };
    if (size < HEADER_BYTES) return false;
    int type = data[2] & ~RUN_LENGTH_FLAG;
    return data[1] <= 1 && type >= 1 && type <= 3;
}

static glint_result find_format(const uint8_t *data, size_t size, glint_report *report, const image_format **out)
{
    static const char supported[] = "Glint reads PNG, JPEG, WebP, TGA, BMP, HDR, PFM and EXR";
    static const image_format tga = {"TGA", .decode_bytes = image_decode_bmp_or_tga};
    if (size == 0) return report_bad_input(report, "the file is empty");
    for (const image_format *format = formats; format < formats + COUNT_OF(formats); format++) {
        size_t length = strlen(format->signature);
        if (size < format->offset + length || memcmp(data + format->offset, format->signature, length) != 0) continue;
        *out = format;
        if (format->decode_bytes || format->decode_floats) return GLINT_OK;
        return report_bad_input(report, "the picture is %s; %s", format->name, supported);
    }
    *out = &tga;
    return looks_like_tga(data, size) ? GLINT_OK : report_bad_input(report, "unknown picture format; %s", supported);
}

glint_result image_decode_bytes(const uint8_t *data, size_t size, glint_report *report, image_bytes *out)
{
    *out = (image_bytes){0};
    const image_format *format;
    TRY(find_format(data, size, report, &format));
    if (!format->decode_bytes)
        return report_bad_input(report, "a texture is PNG, JPEG, WebP, TGA or BMP, not %s", format->name);
    glint_result result = format->decode_bytes(data, size, report, out);
    if (result != GLINT_OK) {
        report_add_place(report, "%s", format->name);
        free(out->rgba);
        *out = (image_bytes){0};
    }
    return result;
}

static glint_result linear_from_bytes(const image_bytes *bytes, glint_report *report, glint_image *out)
{
    TRY(glint_image_create(bytes->width, bytes->height, report, out));
    float linear[256];
    for (int code = 0; code < 256; code++)
        linear[code] = image_srgb_to_linear((float)code / 255);
    size_t pixels = (size_t)out->width * out->height;
#pragma omp parallel for if (pixels >= IMAGE_PARALLEL_PIXELS)
    for (size_t i = 0; i < pixels; i++)
        for (int channel = 0; channel < 3; channel++)
            out->rgb[3 * i + channel] = linear[bytes->rgba[4 * i + channel]];
    return GLINT_OK;
}

static glint_result decode_linear(const uint8_t *data, size_t size, glint_report *report, glint_image *out)
{
    const image_format *format;
    TRY(find_format(data, size, report, &format));
    if (format->decode_floats) {
        glint_result result = format->decode_floats(data, size, report, out);
        if (result != GLINT_OK) report_add_place(report, "%s", format->name);
        return result;
    }
    image_bytes bytes;
    TRY(image_decode_bytes(data, size, report, &bytes));
    glint_result result = linear_from_bytes(&bytes, report, out);
    free(bytes.rgba);
    return result;
}

glint_result glint_image_read(const char *path, glint_report *report, glint_image *out)
{
    *out = (glint_image){0};
    file_bytes file;
    TRY(file_read(path, report, &file));
    glint_result result = decode_linear(file.data, file.size, report, out);
    free(file.data);
    if (result != GLINT_OK) {
        report_add_place(report, "%s", path);
        glint_image_destroy(out);
    }
    return result;
}

glint_result glint_film_read(const char *path, glint_report *report, glint_film *out)
{
    *out = (glint_film){0};
    file_bytes file;
    TRY(file_read(path, report, &file));
    const image_format *format;
    bool is_exr = find_format(file.data, file.size, report, &format) == GLINT_OK && strcmp(format->name, "EXR") == 0;
    glint_result result = is_exr ? image_decode_film(file.data, file.size, report, out)
                                 : report_bad_input(report, "%s", file.size ? "not an EXR file" : "the file is empty");
    free(file.data);
    if (result != GLINT_OK) {
        report_add_place(report, "%s", path);
        glint_film_destroy(out);
    }
    return result;
}
