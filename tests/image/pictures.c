#include "pictures.h"

#include <stdlib.h>

glint_image flat_picture(uint32_t width, uint32_t height, float value)
{
    glint_image image;
    assert_ok(glint_image_create(width, height, &test_report, &image));
    for (size_t i = 0; i < 3 * (size_t)width * height; i++)
        image.rgb[i] = value;
    return image;
}

glint_image noise_picture(uint32_t width, uint32_t height)
{
    glint_image image = flat_picture(width, height, 0);
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < 3 * (size_t)width * height; i++)
        image.rgb[i] = (float)erand48(seed);
    return image;
}

glint_image read_picture(const char *path)
{
    glint_image image;
    assert_ok(glint_image_read(path, &test_report, &image));
    return image;
}

file_bytes read_bytes(const char *path)
{
    file_bytes file;
    assert_ok(file_read(path, &test_report, &file));
    return file;
}

void assert_pictures_near(const glint_image *actual, const glint_image *expected, double tolerance)
{
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    for (size_t i = 0; i < 3 * (size_t)actual->width * actual->height; i++)
        assert_near(actual->rgb[i], expected->rgb[i], tolerance);
}

void assert_refused(const char *path, const char *cause)
{
    glint_image image;
    assert_int_equal(glint_image_read(path, &test_report, &image), GLINT_ERROR_INPUT);
    assert_null(image.rgb);
    assert_contains(test_report.error, path);
    assert_contains(test_report.error, cause);
}
