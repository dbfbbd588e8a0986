/* Rendering in tests, through the public API, on the CPU reference and on the default Vulkan device. */
#ifndef GLINT_TESTS_RENDER_H
#define GLINT_TESTS_RENDER_H

#include "base/vector.h"
#include "support/test.h"

/* Each opens at its first use; the Vulkan device runs under the validation layer, and its absence fails the test.
   With GLINT_TEST_RAY_QUERIES set, the driver traces its rays. */
glint_device *test_cpu(void);
glint_device *test_gpu(void);

/* Call it last in main. Gives 1 if the validation layer has objected, and 0 otherwise. */
int test_close_devices(void);

/* Runs cmocka tests once with test_device() as the reference and once as the Vulkan device, and closes both. */
#define test_run_on_both_devices(tests) test_run_twice(tests, COUNT_OF(tests))
int test_run_twice(const struct CMUnitTest *tests, size_t count);
glint_device *test_device(void);

typedef struct test_scene {
    glint_scene *scene;
    glint_settings settings;
    glint_renderer *renderer; /* test_scene_render's */
} test_scene;

/* Loads the members of a Glint scene, written with ' for " and with neither the outer braces nor the version. Files
   that it names are found in the scratch folder. */
test_scene test_scene_from_json(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a scene built in memory: a 16x16 `path` picture of 16 samples, with a field of 40 degrees. */
glint_settings test_settings(dvec3 eye, dvec3 target);

/* Takes all of the settings' samples, none of which may be rejected. Destroy the image. */
glint_image test_render(glint_device *device, const glint_scene *scene, const glint_settings *settings);

/* The same on test_device(), keeping the renderer and its compiled shaders until test_scene_destroy. */
glint_image test_scene_render(test_scene *loaded, const glint_settings *settings);
void test_scene_destroy(test_scene *loaded);

dvec3 test_pixel(const glint_image *image, uint32_t x, uint32_t y);
dvec3 test_mean(const glint_image *image);

#define assert_rgb_near(actual, expected, tolerance) test_check_rgb(actual, expected, tolerance, __FILE__, __LINE__)
void test_check_rgb(dvec3 actual, dvec3 expected, double tolerance, const char *file, int line);

#endif
