/* Writing small files, reading them as scenes, and measuring the outcome. */
#ifndef GLINT_TESTS_IMPORT_FILES_H
#define GLINT_TESTS_IMPORT_FILES_H

#include "import/import.h"
#include "scene/geometry.h"
#include "support/test.h"

#define SAMPLES GLINT_SOURCE_DIR "/tests/import/samples/"

/* These clear the notes. The scene is not finished, and lasts until the next is read. */
glint_result try_file(const char *path, const glint_options *options);
glint_scene *last_scene(void);
glint_scene *read_file(const char *path);
const scene_mesh *read_only_mesh(const char *path);

/* The error must name the file and hold `message`. */
void assert_file_refused(const char *path, const char *message);

/* A scratch scene.json of these members, written with ' for ". */
const char *write_scene(const char *members);

/* An uncompressed TGA, from pixels with the top row first. */
const char *write_picture(const char *name, uint8_t width, uint8_t height, const uint8_t *rgba);

void make_folder(const char *name);

/* Appends a number's bytes in this order. */
typedef ARRAY_OF(uint8_t) byte_list;
void put_bits(byte_list *list, uint64_t bits, size_t size, bool is_big_endian);
void put_float(byte_list *list, float value, bool is_big_endian);
void put_text(byte_list *list, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes the list to a scratch file, and empties it. */
const char *write_list(const char *name, byte_list *list);

double mesh_area(const scene_mesh *mesh);

/* The same on every machine. */
uint32_t next_random(uint64_t *state);

#define assert_vector(actual, x, y, z) check_vector(actual, v3(x, y, z), __FILE__, __LINE__)
#define assert_floats(actual, x, y, z) assert_vector(v3_load(actual), x, y, z)
void check_vector(dvec3 actual, dvec3 expected, const char *file, int line);

#endif
