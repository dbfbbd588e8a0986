#include "support/render.h"

#include <stdio.h>
#include <stdlib.h>

static glint_device *cpu, *gpu;
static glint_device *(*current_device)(void) = test_gpu;

glint_device *test_cpu(void)
{
    if (!cpu) assert_ok(glint_device_open(&(glint_device_desc){.selector = "cpu"}, &test_report, &cpu));
    return cpu;
}

glint_device *test_gpu(void)
{
    glint_traversal traversal = getenv("GLINT_TEST_RAY_QUERIES") ? GLINT_TRAVERSAL_HARDWARE : GLINT_TRAVERSAL_AUTO;
    if (!gpu)
        assert_ok(glint_device_open(&(glint_device_desc){.traversal = traversal, .debug = true}, &test_report, &gpu));
    return gpu;
}

glint_device *test_device(void)
{
    return current_device();
}

int test_close_devices(void)
{
    bool failed = glint_device_close(cpu, &test_report) != GLINT_OK;
    failed |= glint_device_close(gpu, &test_report) != GLINT_OK;
    cpu = gpu = NULL;
    if (failed) print_error("%s\n", test_report.error);
    return failed;
}

int test_run_twice(const struct CMUnitTest *tests, size_t count)
{
    print_message("On the CPU reference:\n");
    current_device = test_cpu;
    int failures = _cmocka_run_group_tests("cpu", tests, count, NULL, NULL);
    print_message("On the Vulkan device:\n");
    current_device = test_gpu;
    failures += _cmocka_run_group_tests("vulkan", tests, count, NULL, NULL);
    return failures + test_close_devices();
}

test_scene test_scene_from_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *members = test_format(format, arguments);
    va_end(arguments);
    for (char *quote = members; (quote = strchr(quote, '\''));)
        *quote = '"';
    const char *path = test_write_text("scene.json", "{\"version\": 1, %s}", members);
    free(members);

    test_scene loaded = {0};
    glint_options options = {.exposure_mode = GLINT_EXPOSURE_FIXED};
    assert_ok(glint_scene_load(path, &options, &test_report, &loaded.scene, &loaded.settings));
    return loaded;
}

glint_settings test_settings(dvec3 eye, dvec3 target)
{
    bool is_vertical = eye.x == target.x && eye.z == target.z;
    return (glint_settings){
        .camera = {.eye = eye, .target = target, .up = is_vertical ? v3(0, 0, -1) : v3(0, 1, 0), .fov = 40},
        .width = 16,
        .height = 16,
        .samples = 16,
        .max_depth = GLINT_MAX_WHITTED_DEPTH,
        .integrator = GLINT_INTEGRATOR_PATH,
        .fresnel = GLINT_FRESNEL_SCHLICK,
    };
}

static glint_image take_samples(glint_renderer *renderer, uint32_t samples)
{
    for (uint32_t done = 0; done < samples; done = glint_renderer_progress(renderer).samples)
        assert_ok(glint_renderer_advance(renderer, samples - done, INFINITY, &test_report));
    assert_int_equal(glint_renderer_progress(renderer).rejected, 0);
    glint_image image;
    assert_ok(glint_renderer_read(renderer, &test_report, &image));
    return image;
}

glint_image test_render(glint_device *device, const glint_scene *scene, const glint_settings *settings)
{
    glint_renderer *renderer;
    assert_ok(glint_renderer_create(device, scene, settings, &test_report, &renderer));
    glint_image image = take_samples(renderer, settings->samples);
    glint_renderer_destroy(renderer);
    return image;
}

glint_image test_scene_render(test_scene *loaded, const glint_settings *settings)
{
    if (loaded->renderer)
        assert_ok(glint_renderer_restart(loaded->renderer, settings, &test_report));
    else
        assert_ok(glint_renderer_create(test_device(), loaded->scene, settings, &test_report, &loaded->renderer));
    return take_samples(loaded->renderer, settings->samples);
}

void test_scene_destroy(test_scene *loaded)
{
    glint_renderer_destroy(loaded->renderer);
    glint_scene_destroy(loaded->scene);
}

dvec3 test_pixel(const glint_image *image, uint32_t x, uint32_t y)
{
    return v3_load(image->rgb + 3 * ((size_t)y * image->width + x));
}

dvec3 test_mean(const glint_image *image)
{
    dvec3 sum = {0};
    size_t count = (size_t)image->width * image->height;
    for (size_t i = 0; i < count; i++)
        sum = v3_add(sum, v3_load(image->rgb + 3 * i));
    return v3_scale(sum, 1 / (double)count);
}

void test_check_rgb(dvec3 actual, dvec3 expected, double tolerance, const char *file, int line)
{
    for (int c = 0; c < 3; c++)
        if (!(fabs(v3_at(actual, c) - v3_at(expected, c)) <= tolerance))
            test_stop_at(file, line, "(%.6g, %.6g, %.6g) is not (%.6g, %.6g, %.6g) within %.3g", actual.x, actual.y,
                         actual.z, expected.x, expected.y, expected.z, tolerance);
}
