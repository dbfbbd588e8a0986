#include "pictures.h"

#include "image/decode.h"

#include <png.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <webp/encode.h>

#include <jpeglib.h>

enum { WIDTH = 24, HEIGHT = 20, PIXELS = WIDTH * HEIGHT };

static const uint8_t *sample_rgba(void)
{
    static uint8_t rgba[4 * PIXELS];
    for (int i = 0; i < 4 * PIXELS; i++)
        rgba[i] = (uint8_t)(1 + i * 7 % 251);
    return rgba;
}

static void assert_decodes_to(const char *path, uint32_t width, uint32_t height, const uint8_t *rgba)
{
    file_bytes file = read_bytes(path);
    image_bytes image;
    assert_ok(image_decode_bytes(file.data, file.size, &test_report, &image));
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    assert_memory_equal(image.rgba, rgba, 4 * (size_t)width * height);
    free(image.rgba);
    free(file.data);
}

typedef struct png_kind {
    int width, height, bits, colour, interlace;
} png_kind;

/* Each file states a gamma of 1, which a reader of textures must ignore. */
static const char *write_png(png_kind kind, const uint8_t *rows)
{
    const char *path = test_scratch_path("picture.png");
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, kind.width, kind.height, kind.bits, kind.colour, kind.interlace, 0, 0);
    png_set_gAMA(png, info, 1);
    if (kind.colour == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{1, 2, 3}, {40, 50, 60}}, 2);
        png_set_tRNS(png, info, (png_byte[]){9}, 1, NULL);
    }
    png_write_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < kind.height; y++)
            png_write_row(png, rows + y * png_get_rowbytes(png, info));
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return path;
}

TEST(png_of_every_layout_gives_its_stored_values)
{
    for (int interlace = 0; interlace < 2; interlace++)
        assert_decodes_to(write_png((png_kind){WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_RGBA, interlace}, sample_rgba()), WIDTH,
                          HEIGHT, sample_rgba());
    const struct {
        int bits, colour;
        uint8_t stored[12], rgba[8];
    } cases[] = {
        {1, PNG_COLOR_TYPE_GRAY, {0x40}, {0, 0, 0, 255, 255, 255, 255, 255}},
        {8, PNG_COLOR_TYPE_GRAY_ALPHA, {10, 20, 30, 40}, {10, 10, 10, 20, 30, 30, 30, 40}},
        {1, PNG_COLOR_TYPE_PALETTE, {0x40}, {1, 2, 3, 9, 40, 50, 60, 255}},
        {16, PNG_COLOR_TYPE_RGB, {1, 1, 2, 2, 3, 255, 9, 9, 8, 8, 7, 7}, {1, 2, 4, 255, 9, 8, 7, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_decodes_to(write_png((png_kind){2, 1, cases[i].bits, cases[i].colour, 0}, cases[i].stored), 2, 1,
                          cases[i].rgba);
}

TEST(sizes_up_to_the_limit_load_and_larger_ones_are_refused)
{
    static const uint8_t black[GLINT_MAX_IMAGE_SIDE];
    glint_image image = read_picture(write_png((png_kind){GLINT_MAX_IMAGE_SIDE, 2, .bits = 1}, black));
    assert_int_equal(image.width, GLINT_MAX_IMAGE_SIDE);
    glint_image_destroy(&image);
    assert_refused(write_png((png_kind){GLINT_MAX_IMAGE_SIDE + 1, 2, .bits = 1}, black), "past the limit");
    assert_refused(test_write_text("16k.pfm", "PF\n16384 16384\n-1\n"), "cut short");
    assert_refused(test_write_text("large.pfm", "PF\n16384 16385\n-1\n"), "past the limit");
    assert_refused(test_write_text("none.pfm", "PF\n-4 4\n-1\n"), "no pixels");
    assert_refused(test_write_text("16k.hdr", "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8192 +X 16384\n"), "cut short");
}

/* A flat, progressive picture. */
static const char *write_jpeg(J_COLOR_SPACE space, int components, const uint8_t *colour)
{
    const char *path = test_scratch_path("picture.jpg");
    FILE *file = fopen(path, "wb");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&encoder);
    jpeg_stdio_dest(&encoder, file);
    encoder.image_width = encoder.image_height = 1;
    encoder.input_components = components;
    encoder.in_color_space = space;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, 100, TRUE);
    jpeg_simple_progression(&encoder);
    jpeg_start_compress(&encoder, TRUE);
    jpeg_write_scanlines(&encoder, &(JSAMPROW){(JSAMPROW)colour}, 1);
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    fclose(file);
    return path;
}

TEST(jpeg_may_be_grey_or_cmyk)
{
    assert_decodes_to(write_jpeg(JCS_GRAYSCALE, 1, (uint8_t[]){77}), 1, 1, (uint8_t[]){77, 77, 77, 255});
    assert_decodes_to(write_jpeg(JCS_CMYK, 4, (uint8_t[]){255, 100, 0, 51}), 1, 1, (uint8_t[]){51, 20, 0, 255});
}

static const char *write_webp(void)
{
    uint8_t *data;
    size_t size = WebPEncodeLosslessRGBA(sample_rgba(), WIDTH, HEIGHT, 4 * WIDTH, &data);
    const char *path = test_write_bytes("picture.webp", data, size);
    WebPFree(data);
    return path;
}

static const char *write_tga(bool has_runs)
{
    const char *path = test_scratch_path(has_runs ? "runs.tga" : "plain.tga");
    stbi_write_tga_with_rle = has_runs;
    assert_true(stbi_write_tga(path, WIDTH, HEIGHT, 4, sample_rgba()));
    return path;
}

static const char *write_bmp(void)
{
    const char *path = test_scratch_path("picture.bmp");
    assert_true(stbi_write_bmp(path, WIDTH, HEIGHT, 4, sample_rgba()));
    return path;
}

TEST(webp_tga_and_bmp_keep_order_and_alpha)
{
    const char *paths[] = {write_webp(), write_tga(false), write_tga(true), write_bmp()};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_decodes_to(paths[i], WIDTH, HEIGHT, sample_rgba());
}

TEST(bmp_may_store_its_top_row_first)
{
    const uint8_t file[62] = {'B',      'M', 62, [10] = 54, [14] = 40, [18] = 1, [22] = 254, 255, 255, 255,
                              [26] = 1, 0,   24, [54] = 3,  2,         1,        0,          6,   5,   4};
    assert_decodes_to(test_write_bytes("down.bmp", file, sizeof file), 1, 2, (uint8_t[]){1, 2, 3, 255, 4, 5, 6, 255});
}

TEST(bytes_are_decoded_from_srgb)
{
    glint_image image = read_picture(write_png((png_kind){1, 1, 8, PNG_COLOR_TYPE_RGB, 0}, (uint8_t[]){10, 128, 255}));
    assert_near(image.rgb[0], 0.00303527, 1e-7);
    assert_near(image.rgb[1], 0.2158605, 1e-6);
    assert_near(image.rgb[2], 1, 1e-6);
    glint_image_destroy(&image);
}

static const char *write_hdr(const glint_image *image)
{
    const char *path = test_scratch_path("picture.hdr");
    assert_true(stbi_write_hdr(path, (int)image->width, (int)image->height, 3, image->rgb));
    return path;
}

TEST(hdr_keeps_a_sun_past_the_range_of_half_floats)
{
    glint_image written = noise_picture(WIDTH, HEIGHT);
    written.rgb[3] = written.rgb[4] = written.rgb[5] = 1 << 20;
    glint_image image = read_picture(write_hdr(&written));
    assert_pictures_near(&image, &written, 1.0 / 256);
    glint_image_destroy(&image);
    glint_image_destroy(&written);
}

#define BYTES(literal) (literal), sizeof(literal) - 1

TEST(pfm_has_its_bottom_row_first_in_either_byte_order)
{
    /* The first value is 1 + 10 / 2^23, so that its little-endian form starts with a line feed. */
    const char *paths[] = {
        test_write_bytes("little.pfm", BYTES("Pf\n1 2\n-1.0\n\x0a\0\x80\x3f\0\0\0\x40")),
        test_write_bytes("big.pfm", BYTES("Pf\n1 2\n1\n\x3f\x80\0\x0a\x40\0\0\0")),
        test_write_bytes("windows.pfm", BYTES("Pf\r\n1 2\r\n-1.0\r\n\x0a\0\x80\x3f\0\0\0\x40")),
    };
    float bottom = 1 + 10.0f / (1 << 23);
    const glint_image expected = {1, 2, (float[]){2, 2, 2, bottom, bottom, bottom}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        glint_image image = read_picture(paths[i]);
        assert_pictures_near(&image, &expected, 0);
        glint_image_destroy(&image);
    }
}

TEST(other_files_are_refused_by_name)
{
    assert_refused(test_scratch_path("missing.png"), "No such file");
    assert_refused(test_write_bytes("empty.png", "", 0), "empty");
    assert_refused(test_write_text("text.png", "This is no picture, whatever its name."), "Glint reads PNG, JPEG");
    assert_refused(test_write_text("moving.png", "GIF89a"), "is GIF");
    assert_refused(test_write_text("large.hdr", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS pointer");
}

static void for_each_format(void (*check)(file_bytes file))
{
    glint_image noise = noise_picture(WIDTH, HEIGHT);
    const char *own[] = {test_scratch_path("own.png"), test_scratch_path("own.jpg"), test_scratch_path("own.pfm"),
                         test_scratch_path("own.exr")};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        assert_ok(glint_image_write(&noise, (glint_look){0}, own[i], &test_report));
    const char *paths[] = {own[0],           own[1],          own[2],      own[3],           write_webp(),
                           write_tga(false), write_tga(true), write_bmp(), write_hdr(&noise)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        file_bytes file = read_bytes(paths[i]);
        check(file);
        free(file.data);
    }
    glint_image_destroy(&noise);
}

/* Quicker than test_write_bytes, which waits for the disk. */
static const char *write_trial(const uint8_t *data, size_t size)
{
    const char *path = test_scratch_path("trial");
    remove(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) test_stop("cannot write %s", path);
    return path;
}

static void check_cuts(file_bytes file)
{
    const size_t enough_to_tell_the_format = 18;
    for (size_t size = enough_to_tell_the_format; size < file.size * 15 / 16; size += file.size / 32 + 1)
        assert_refused(write_trial(file.data, size), "cut short");
}

TEST(a_file_that_is_cut_short_is_refused)
{
    for_each_format(check_cuts);
}

static void check_damage(file_bytes file)
{
    unsigned short seed[3] = {4, 5, 6};
    for (int trial = 0; trial < 100; trial++) {
        size_t place = (size_t)nrand48(seed) % (trial % 2 ? file.size : 64);
        uint8_t original = file.data[place];
        file.data[place] = (uint8_t)nrand48(seed);
        glint_image image;
        glint_result result = glint_image_read(write_trial(file.data, file.size), &test_report, &image);
        assert_int_equal(result, image.rgb ? GLINT_OK : GLINT_ERROR_INPUT);
        glint_image_destroy(&image);
        file.data[place] = original;
    }
}

TEST(a_damaged_file_gives_a_picture_or_an_error)
{
    for_each_format(check_damage);
}

TEST(real_environments_load)
{
    const struct {
        const char *name;
        uint32_t width;
    } files[] = {{"env/noon_grass_1k.hdr", 1024}, {"env/sky19.exr", 2048}, {"env/sunrise.exr", 1024}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        glint_image image = read_picture(test_data_path(files[i].name));
        assert_int_equal(image.width, files[i].width);
        assert_int_equal(image.height, files[i].width / 2);
        size_t count = 3 * (size_t)image.width * image.height, brightest = 0;
        for (size_t value = 0; value < count; value++)
            if (image.rgb[value] > image.rgb[brightest]) brightest = value;
        assert_true(brightest < count / 2); /* the sun is above the horizon */
        glint_image_destroy(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_of_every_layout_gives_its_stored_values),
        cmocka_unit_test(sizes_up_to_the_limit_load_and_larger_ones_are_refused),
        cmocka_unit_test(jpeg_may_be_grey_or_cmyk),
        cmocka_unit_test(webp_tga_and_bmp_keep_order_and_alpha),
        cmocka_unit_test(bmp_may_store_its_top_row_first),
        cmocka_unit_test(bytes_are_decoded_from_srgb),
        cmocka_unit_test(hdr_keeps_a_sun_past_the_range_of_half_floats),
        cmocka_unit_test(pfm_has_its_bottom_row_first_in_either_byte_order),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(a_damaged_file_gives_a_picture_or_an_error),
        cmocka_unit_test(real_environments_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
