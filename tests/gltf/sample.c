#include "gltf/sample.h"

#include <ctype.h>
#include <stdlib.h>

static json_t *root;
static ARRAY_OF(uint8_t) buffer;
static glint_scene *scene;

json_t *sample_root(void)
{
    return root;
}

json_t *sample_parse(const char *text)
{
    char *quoted = strdup(text);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    json_error_t error;
    json_t *value = json_loads(quoted, JSON_DECODE_ANY, &error);
    free(quoted);
    if (!value) test_stop("%s: %s", text, error.text);
    return value;
}

/* Takes over `value`. An array grows by one item at a time. */
static void set_at(json_t *parent, const char *path, json_t *value)
{
    const char *end = strchrnul(path, '/');
    size_t index = strtoul(path, NULL, 10), length = (size_t)(end - path);
    json_t *child = json_is_array(parent) ? json_array_get(parent, index) : json_object_getn(parent, path, length);
    if (!*end || !child) {
        child = !*end ? value : isdigit(end[1]) ? json_array() : json_object();
        if (!json_is_array(parent))
            assert_int_equal(json_object_setn_new(parent, path, length, child), 0);
        else if (index == json_array_size(parent))
            assert_int_equal(json_array_append_new(parent, child), 0);
        else
            assert_int_equal(json_array_set_new(parent, index, child), 0);
    }
    if (*end) set_at(child, end + 1, value);
}

void sample_set(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = test_format(format, arguments);
    va_end(arguments);
    set_at(root, path, sample_parse(text));
    free(text);
}

static int append(const char *table, json_t *item)
{
    json_t *items = json_object_get(root, table);
    assert_int_equal(json_array_append_new(items, item), 0);
    return (int)json_array_size(items) - 1;
}

int sample_add_view(const void *data, size_t size)
{
    size_t offset = buffer.count, padded = (size + 3) / 4 * 4;
    if (!array_reserve(&buffer, offset + padded)) test_stop("out of memory");
    memset(buffer.items + offset, 0, padded);
    memcpy(buffer.items + offset, data, size);
    buffer.count += padded;
    sample_set("buffers/0/byteLength", "%zu", buffer.count);
    return append("bufferViews",
                  json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)offset, "byteLength", (int)size));
}

int sample_add_accessor(const char *path, int components, sample_data values)
{
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    int view = sample_add_view(values.data, values.size), count = (int)values.count / components;
    int index = append("accessors", json_pack("{sisisiss}", "bufferView", view, "componentType", values.component,
                                              "count", count, "type", types[components]));
    sample_set(path, "%d", index);
    return index;
}

void sample_start(void)
{
    json_decref(root);
    root = sample_parse("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
                        "'accessors': [], 'bufferViews': [], 'images': [], 'textures': []}");
    buffer.count = 0;
    sample_add_accessor(ATTRIBUTES "/POSITION", 3, FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0));
}

void sample_add_textures(int count)
{
    for (int i = 0; i < count; i++) {
        int image = append("images", json_pack("{si}", "bufferView", sample_add_view((char[]){'a' + i}, 1)));
        append("textures", json_pack("{si}", "source", image));
    }
}

char *sample_text(void)
{
    return json_dumps(root, JSON_COMPACT);
}

file_bytes sample_buffer(void)
{
    return (file_bytes){buffer.items, buffer.count};
}

file_bytes sample_glb(void)
{
    char *text = sample_text(), *data;
    uint32_t length = (uint32_t)strlen(text), padded = (length + 3) / 4 * 4, binary = (uint32_t)buffer.count;
    uint32_t header[] = {0x46546c67, 2, 28 + padded + binary, padded, 0x4e4f534a}, chunk[] = {binary, 0x004e4942};
    size_t size;
    FILE *file = open_memstream(&data, &size);
    fwrite(header, sizeof header, 1, file);
    fprintf(file, "%-*s", (int)padded, text);
    fwrite(chunk, sizeof chunk, 1, file);
    fwrite(buffer.items, 1, binary, file);
    fclose(file);
    free(text);
    return (file_bytes){(uint8_t *)data, size};
}

glint_result sample_try(const char *path, file_bytes bytes, const char *variant)
{
    glint_scene_destroy(scene);
    test_notes[0] = test_report.error[0] = 0;
    assert_ok(scene_create(&test_report, &scene));
    glint_result result = import_gltf(scene, &(import_source){path, bytes, variant}, &test_report);
    free(bytes.data);
    return result;
}

static glint_result try_sample(const char *variant)
{
    return sample_try(test_scratch_path("sample.glb"), sample_glb(), variant);
}

glint_scene *sample_scene(void)
{
    return scene;
}

glint_scene *sample_read_variant(const char *variant)
{
    assert_ok(try_sample(variant));
    return scene;
}

glint_scene *sample_read(void)
{
    return sample_read_variant(NULL);
}

glint_scene *sample_read_file(const char *path)
{
    file_bytes bytes;
    assert_ok(file_read(path, &test_report, &bytes));
    assert_ok(sample_try(path, bytes, NULL));
    return scene;
}

const scene_mesh *sample_read_mesh(void)
{
    assert_int_equal(sample_read()->meshes.count, 1);
    return scene->meshes.items;
}

const scene_material *sample_read_material(void)
{
    assert_int_equal(sample_read()->materials.count, 1);
    return scene->materials.items;
}

void assert_refused_with(glint_result result, const char *message)
{
    assert_contains(test_report.error, message);
    assert_int_equal(result, GLINT_ERROR_INPUT);
}

void assert_refused(const char *message)
{
    assert_refused_with(try_sample(NULL), message);
}

dvec3 world_corner(const glint_scene *of, size_t instance, size_t place)
{
    assert_true(instance < of->instances.count);
    const scene_instance *placed = &of->instances.items[instance];
    const scene_mesh *mesh = &of->meshes.items[placed->mesh];
    assert_true(place < 3 * mesh->triangle_count);
    return affine_point(&placed->to_world, v3_load(&mesh->positions[3 * mesh->indices[place]]));
}

void assert_floats_at(const char *file, int line, const float *actual, sample_data expected)
{
    const float *values = expected.data;
    if (!actual) test_stop_at(file, line, "there are no values");
    for (size_t i = 0; i < expected.count; i++)
        if (!(fabsf(actual[i] - values[i]) <= 1e-5f))
            test_stop_at(file, line, "value %zu is %.9g, not %.9g", i, actual[i], values[i]);
}
