#include "pictures.h"

#include "image/codecs.h"

#include <glob.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const glint_look plain = {0, GLINT_TONE_NONE};

static void assert_survives(const char *name, const glint_image *image, glint_look look, double tolerance)
{
    const char *path = test_scratch_path(name);
    assert_ok(glint_image_write(image, look, path, &test_report));
    glint_image read = read_picture(path);
    assert_pictures_near(&read, image, tolerance);
    glint_image_destroy(&read);
}

TEST(float_formats_keep_every_bit_and_ignore_the_look)
{
    glint_image image = noise_picture(301, 277);
    image.rgb[0] = 3e30f, image.rgb[1] = -2, image.rgb[2] = 1e-30f;
    assert_survives("picture.EXR", &image, (glint_look){3, GLINT_TONE_ACES}, 0);
    assert_survives("picture.pfm", &image, (glint_look){3, GLINT_TONE_ACES}, 0);
    glint_image_destroy(&image);
}

TEST(png_strips_join_into_a_stream_that_libpng_accepts)
{
    const uint32_t sizes[][2] = {{1, 1}, {1, 500}, {GLINT_MAX_IMAGE_SIDE, 7}, {1024, 86}, {1024, 87}, {701, 403}};
    const glint_look look = {1, GLINT_TONE_NEUTRAL};
    const char *path = test_scratch_path("picture.png");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        glint_image image = noise_picture(sizes[i][0], sizes[i][1]);
        assert_ok(glint_image_write(&image, look, path, &test_report));
        size_t size = 3 * (size_t)image.width * image.height;
        uint8_t *expected = image_display_bytes(&image, look, false), *read = malloc(size);
        png_image png = {.version = PNG_IMAGE_VERSION};
        assert_true(png_image_begin_read_from_file(&png, path));
        assert_int_equal(PNG_IMAGE_SIZE(png), size);
        assert_true(png_image_finish_read(&png, NULL, read, 0, NULL));
        assert_string_equal(png.message, "");
        assert_memory_equal(read, expected, size);
        free(read);
        free(expected);
        glint_image_destroy(&image);
    }
}

TEST(exposure_is_in_stops_and_srgb_is_applied_once)
{
    const glint_image image = {1, 1, (float[]){0.125f, 0.045f, 9}};
    uint8_t *bytes = image_display_bytes(&image, (glint_look){2, GLINT_TONE_NONE}, false);
    assert_memory_equal(bytes, ((uint8_t[]){188, 118, 255}), 3);
    free(bytes);
}

TEST(jpeg_keeps_a_gradient)
{
    glint_image image = flat_picture(50, 37, 0.5f);
    for (size_t y = 0; y < image.height; y++)
        for (size_t x = 0; x < image.width; x++)
            image.rgb[3 * (y * image.width + x)] = 0.1f + 0.01f * (float)y;
    assert_survives("picture.jpeg", &image, plain, 0.02); /* three codes at this brightness */
    glint_image_destroy(&image);
}

static void assert_no_temporary_file(void)
{
    glob_t found;
    assert_int_equal(glob(test_scratch_path(".glint*"), 0, NULL, &found), GLOB_NOMATCH);
}

TEST(a_bad_output_is_found_early)
{
    assert_int_equal(glint_image_check_output(test_scratch_path("a.gif"), &test_report), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, ".png, .jpg, .exr or .pfm");
    assert_int_equal(mkdir(test_scratch_path("folder.png"), 0700), 0);
    assert_int_equal(mkfifo(test_scratch_path("pipe.png"), 0600), 0);
    const char *names[] = {"missing/a.png", "folder.png", "pipe.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(glint_image_check_output(test_scratch_path(names[i]), &test_report), GLINT_ERROR_OUTPUT);
        assert_contains(test_report.error, names[i]);
    }
    assert_ok(glint_image_check_output(test_scratch_path("new.png"), &test_report));
    assert_int_equal(access(test_scratch_path("new.png"), F_OK), -1);
    assert_no_temporary_file();
}

static void assert_full_disk_leaves_the_old_file(const char *name, const char *cause)
{
    const char *path = test_write_text(name, "old");
    glint_image image = noise_picture(64, 64);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    glint_result result = glint_image_write(&image, plain, path, &test_report);
    setrlimit(RLIMIT_FSIZE, &usual);
    glint_image_destroy(&image);

    assert_int_equal(result, GLINT_ERROR_OUTPUT);
    assert_contains(test_report.error, path);
    assert_contains(test_report.error, cause);
    file_bytes file = read_bytes(path);
    assert_string_equal(file.data, "old");
    free(file.data);
    assert_no_temporary_file();
}

TEST(a_failed_write_leaves_the_old_file)
{
    assert_full_disk_leaves_the_old_file("old.png", "File too large");
    assert_full_disk_leaves_the_old_file("old.jpg", "File too large");
    assert_full_disk_leaves_the_old_file("old.exr", "File too large");
    assert_full_disk_leaves_the_old_file("old.pfm", "File too large");
}

TEST(writing_follows_a_link_and_keeps_permissions)
{
    const char *target = test_write_text("private.pfm", "old");
    assert_int_equal(chmod(target, 0600), 0);
    assert_int_equal(symlink(target, test_scratch_path("link.pfm")), 0);
    assert_survives("link.pfm", &(glint_image){1, 1, (float[]){1, 2, 3}}, plain, 0);
    struct stat status;
    assert_int_equal(stat(target, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0600);
    assert_true(status.st_size > 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(float_formats_keep_every_bit_and_ignore_the_look),
        cmocka_unit_test(png_strips_join_into_a_stream_that_libpng_accepts),
        cmocka_unit_test(exposure_is_in_stops_and_srgb_is_applied_once),
        cmocka_unit_test(jpeg_keeps_a_gradient),
        cmocka_unit_test(a_bad_output_is_found_early),
        cmocka_unit_test(a_failed_write_leaves_the_old_file),
        cmocka_unit_test(writing_follows_a_link_and_keeps_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
