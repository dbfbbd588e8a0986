#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static glint_scene *scene;

glint_result try_file(const char *path, const glint_options *options)
{
    glint_scene_destroy(scene);
    assert_ok(scene_create(&test_report, &scene));
    test_notes[0] = test_report.error[0] = 0;
    return import_file(scene, path, options, &test_report);
}

glint_scene *last_scene(void)
{
    return scene;
}

glint_scene *read_file(const char *path)
{
    assert_ok(try_file(path, NULL));
    return scene;
}

const scene_mesh *read_only_mesh(const char *path)
{
    assert_int_equal(read_file(path)->meshes.count, 1);
    return scene->meshes.items;
}

void assert_file_refused(const char *path, const char *message)
{
    if (try_file(path, NULL) != GLINT_ERROR_INPUT) test_stop("not refused with \"%s\"", message);
    assert_contains(test_report.error, path);
    assert_contains(test_report.error, message);
}

const char *write_scene(const char *members)
{
    byte_list list = {0};
    put_text(&list, "{'version': 1, %s}", members);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == '\'') list.items[i] = '"';
    return write_list("scene.json", &list);
}

const char *write_picture(const char *name, uint8_t width, uint8_t height, const uint8_t *rgba)
{
    const uint8_t header[18] = {[2] = 2, [12] = width, [14] = height, [16] = 32, [17] = 0x28};
    byte_list list = {0};
    for (size_t i = 0; i < sizeof header; i++)
        put_bits(&list, header[i], 1, false);
    for (const uint8_t *pixel = rgba; pixel < rgba + 4 * width * height; pixel += 4)
        put_bits(&list, pixel[2] | pixel[1] << 8 | pixel[0] << 16 | (uint32_t)pixel[3] << 24, 4, false);
    return write_list(name, &list);
}

void make_folder(const char *name)
{
    assert_int_equal(mkdir(test_scratch_path(name), 0700), 0);
}

void put_bits(byte_list *list, uint64_t bits, size_t size, bool is_big_endian)
{
    for (size_t i = 0; i < size; i++)
        if (!array_push(list, (uint8_t)(bits >> 8 * (is_big_endian ? size - 1 - i : i)))) test_stop("out of memory");
}

void put_float(byte_list *list, float value, bool is_big_endian)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_bits(list, bits, sizeof bits, is_big_endian);
}

void put_text(byte_list *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = test_format(format, arguments);
    va_end(arguments);
    for (size_t i = 0; text[i]; i++)
        put_bits(list, (uint8_t)text[i], 1, false);
    free(text);
}

const char *write_list(const char *name, byte_list *list)
{
    const char *path = test_write_bytes(name, list->items, list->count);
    free(list->items);
    *list = (byte_list){0};
    return path;
}

double mesh_area(const scene_mesh *mesh)
{
    double area = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        area += v3_length(scene_mesh_area_normal(mesh, i)) / 2;
    return area;
}

uint32_t next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

void check_vector(dvec3 actual, dvec3 expected, const char *file, int line)
{
    if (!(v3_length(v3_sub(actual, expected)) <= 1e-5))
        test_stop_at(file, line, "(%.9g, %.9g, %.9g) is not (%.9g, %.9g, %.9g)", actual.x, actual.y, actual.z,
                     expected.x, expected.y, expected.z);
}
