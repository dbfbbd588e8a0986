/* Pictures and checks that the image tests share. */
#ifndef GLINT_TESTS_PICTURES_H
#define GLINT_TESTS_PICTURES_H

#include "support/test.h"

#include "base/file.h"

/* Values from 0 to 1, the same for the same size. */
glint_image noise_picture(uint32_t width, uint32_t height);
glint_image flat_picture(uint32_t width, uint32_t height, float value);

glint_image read_picture(const char *path);
file_bytes read_bytes(const char *path);

void assert_pictures_near(const glint_image *actual, const glint_image *expected, double tolerance);

/* Reading fails as bad input, and the error names the file and `cause`. */
void assert_refused(const char *path, const char *cause);

#endif
