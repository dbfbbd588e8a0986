/* One small glTF file at a time, built up by a test and then read. */
#ifndef GLINT_TESTS_GLTF_SAMPLE_H
#define GLINT_TESTS_GLTF_SAMPLE_H

#include "import/gltf/draco.h"
#include "import/import.h"
#include "support/test.h"

#include <jansson.h>

#define PRIMITIVE "meshes/0/primitives/0"
#define ATTRIBUTES PRIMITIVE "/attributes"

typedef struct sample_data {
    const void *data;
    size_t size, count;
    gltf_component component;
} sample_data;

#define SAMPLE_DATA(type, component, ...)                                                                         \
    ((sample_data){(const type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}), COUNT_OF(((type[]){__VA_ARGS__})), \
                   component})
#define FLOATS(...) SAMPLE_DATA(float, GLTF_FLOAT, __VA_ARGS__)
#define INT8S(...) SAMPLE_DATA(int8_t, GLTF_INT8, __VA_ARGS__)
#define UINT8S(...) SAMPLE_DATA(uint8_t, GLTF_UINT8, __VA_ARGS__)
#define INT16S(...) SAMPLE_DATA(int16_t, GLTF_INT16, __VA_ARGS__)
#define UINT16S(...) SAMPLE_DATA(uint16_t, GLTF_UINT16, __VA_ARGS__)
#define UINT32S(...) SAMPLE_DATA(uint32_t, GLTF_UINT32, __VA_ARGS__)

/* Node 0 shows mesh 0, the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0) in accessor 0 and view 0. */
void sample_start(void);

/* Sets the value at a path such as "nodes/1/scale", making what leads to it. The JSON may use ' for ". */
void sample_set(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));
json_t *sample_root(void);
json_t *sample_parse(const char *text);

/* Each appends to buffer 0 and gives the new index. An accessor has its own view, and is named at `path`. */
int sample_add_view(const void *data, size_t size);
int sample_add_accessor(const char *path, int components, sample_data values);

/* Texture n and image n, whose bytes are just the letter 'a' + n. */
void sample_add_textures(int count);

/* Free them. The text is a .gltf whose buffer 0 is as the test has described it. */
file_bytes sample_glb(void);
char *sample_text(void);
file_bytes sample_buffer(void); /* the sample's own; not to be freed */

/* These clear the notes. The scene is not finished, and lasts until the next is read. */
glint_result sample_try(const char *path, file_bytes bytes, const char *variant);
glint_scene *sample_scene(void);
glint_scene *sample_read_variant(const char *variant);
glint_scene *sample_read(void);
glint_scene *sample_read_file(const char *path);
const scene_mesh *sample_read_mesh(void);         /* the only one */
const scene_material *sample_read_material(void); /* the only one */

void assert_refused_with(glint_result result, const char *message);
void assert_refused(const char *message);

/* Where an instance puts the corner at `place` in its mesh's indices. */
dvec3 world_corner(const glint_scene *of, size_t instance, size_t place);

#define assert_vector(actual, x_, y_, z_) \
    do {                                  \
        dvec3 vector_ = (actual);         \
        assert_near(vector_.x, x_, 1e-5); \
        assert_near(vector_.y, y_, 1e-5); \
        assert_near(vector_.z, z_, 1e-5); \
    } while (0)

#define assert_floats(actual, ...) assert_floats_at(__FILE__, __LINE__, actual, FLOATS(__VA_ARGS__))
void assert_floats_at(const char *file, int line, const float *actual, sample_data expected);

#endif
