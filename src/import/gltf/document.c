/* The container, the header, and what lasts as long as the document. */
#include "import/gltf/document.h"

#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_SIZE = 12, GLB_CHUNK_HEADER_SIZE = 8, FREE_MEBIBYTES = 512, MAX_EXPANSION = 256 };

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",   "EXT_texture_webp",
    "KHR_draco_mesh_compression", "KHR_lights_punctual",       "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",    "KHR_materials_dispersion",  "KHR_materials_emissive_strength",
    "KHR_materials_ior",          "KHR_materials_iridescence", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",        "KHR_materials_specular",    "KHR_materials_transmission",
    "KHR_materials_unlit",        "KHR_materials_variants",    "KHR_materials_volume",
    "KHR_mesh_quantization",      "KHR_texture_transform",     NULL,
};

static const struct {
    const char *name, *extension;
} tables[GLTF_TABLE_COUNT] = {
    [GLTF_ACCESSORS] = {"accessors", NULL},
    [GLTF_BUFFERS] = {"buffers", NULL},
    [GLTF_VIEWS] = {"bufferViews", NULL},
    [GLTF_CAMERAS] = {"cameras", NULL},
    [GLTF_IMAGES] = {"images", NULL},
    [GLTF_MATERIALS] = {"materials", NULL},
    [GLTF_MESHES] = {"meshes", NULL},
    [GLTF_NODES] = {"nodes", NULL},
    [GLTF_SAMPLERS] = {"samplers", NULL},
    [GLTF_SCENES] = {"scenes", NULL},
    [GLTF_SKINS] = {"skins", NULL},
    [GLTF_TEXTURES] = {"textures", NULL},
    [GLTF_LIGHTS] = {"lights", "KHR_lights_punctual"},
    [GLTF_VARIANTS] = {"variants", "KHR_materials_variants"},
};

const char *gltf_table_name(gltf_table table)
{
    return tables[table].name;
}

static bool starts_with(gltf_bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

static uint32_t load_word(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool split_glb(gltf_document *doc, gltf_bytes file, gltf_bytes *text)
{
    if (file.size < GLB_HEADER_SIZE) return gltf_fail(doc, NULL, NULL, "the file is truncated within its GLB header");
    uint32_t version = load_word(file.data + 4);
    size_t length = load_word(file.data + 8);
    if (version != 2) return gltf_fail(doc, NULL, NULL, "GLB version %u is not supported, only version 2", version);
    if (length > file.size)
        return gltf_fail(doc, NULL, NULL, "the file is truncated: it has %zu of its %zu bytes", file.size, length);

    *text = (gltf_bytes){0};
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= length && !doc->binary_chunk.data;) {
        gltf_bytes chunk = {file.data + at + GLB_CHUNK_HEADER_SIZE, load_word(file.data + at)};
        const uint8_t *type = file.data + at + 4;
        if (at + GLB_CHUNK_HEADER_SIZE + chunk.size > length)
            return gltf_fail(doc, NULL, NULL, "the GLB chunk at byte %zu runs past the end of the file", at);
        if (at == GLB_HEADER_SIZE && memcmp(type, "JSON", 4) == 0) *text = chunk;
        if (memcmp(type, "BIN", 4) == 0) doc->binary_chunk = chunk;
        at += GLB_CHUNK_HEADER_SIZE + chunk.size;
    }
    return text->data || gltf_fail(doc, NULL, NULL, "the first GLB chunk is not JSON");
}

static bool parse(gltf_document *doc, gltf_bytes text)
{
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        return gltf_fail(doc, NULL, NULL, "the text is UTF-16; save it as UTF-8, which glTF requires");
    if (starts_with(text, "\xef\xbb\xbf")) text = (gltf_bytes){text.data + 3, text.size - 3};
    /* Some exporters pad the JSON chunk with zeros. */
    while (text.size > 0 && (text.data[text.size - 1] == 0 || text.data[text.size - 1] == ' '))
        text.size--;
    json_error_t error;
    doc->root = json_loadb((const char *)text.data, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!doc->root)
        return gltf_fail(doc, NULL, NULL, "line %d, column %d: not valid JSON: %s", error.line, error.column,
                         error.text);
    return true;
}

static bool check_version(gltf_document *doc)
{
    const json_t *asset = gltf_object(doc, doc->root, "asset");
    if (!asset) return gltf_fail(doc, NULL, NULL, "not glTF: it has no \"asset\" object");
    if (!gltf_require(doc, asset, "version")) return false;
    const char *version = gltf_string(doc, asset, "version", ""), *least = gltf_string(doc, asset, "minVersion", "2.0");
    if (strtol(version, NULL, 10) != 2)
        return gltf_fail(doc, asset, "version", "glTF %s is not supported, only 2.0", version);
    if (strcmp(least, "2.0") != 0)
        return gltf_fail(doc, asset, "minVersion", "glTF %s is not supported, only 2.0", least);
    return gltf_ok(doc);
}

static bool check_extensions(gltf_document *doc, const char *key, bool required)
{
    const json_t *names = gltf_array(doc, doc->root, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name) return gltf_fail(doc, names, NULL, "item %zu must be a string", i);
        if (word_index(name, supported_extensions) >= 0) continue;
        if (required) return gltf_fail(doc, names, NULL, "the extension %s is not supported", name);
        gltf_note(doc, "the optional extension %s is not supported, and is ignored", name);
    }
    return gltf_ok(doc);
}

bool gltf_open(gltf_document *doc, const import_source *source, glint_report *report)
{
    gltf_bytes file = {source->bytes.data, source->bytes.size}, text = file;
    *doc = (gltf_document){.path = source->path, .report = report, .input_bytes = file.size};
    doc->notes_given = json_object();
    if (starts_with(file, "glTF") && !split_glb(doc, file, &text)) return false;
    if (!parse(doc, text) || !check_version(doc) || !check_extensions(doc, "extensionsRequired", true) ||
        !check_extensions(doc, "extensionsUsed", false))
        return false;
    for (int i = 0; i < GLTF_TABLE_COUNT; i++) {
        const json_t *owner = tables[i].extension ? gltf_extension(doc, doc->root, tables[i].extension) : doc->root;
        doc->tables[i] = gltf_objects(doc, owner, tables[i].name);
    }
    return gltf_ok(doc);
}

void gltf_close(gltf_document *doc)
{
    for (size_t i = 0; i < doc->kept.count; i++)
        free(doc->kept.items[i]);
    free(doc->kept.items);
    json_decref(doc->notes_given);
    json_decref(doc->root);
}

bool gltf_spend(gltf_document *doc, uint64_t count, uint64_t size, const json_t *object)
{
    uint64_t limit = ((uint64_t)FREE_MEBIBYTES << 20) + MAX_EXPANSION * doc->input_bytes;
    if (size > 0 && count > (limit - doc->spent_bytes) / size)
        return gltf_fail(doc, object, NULL, "the model unpacks to more than the limit of %d MiB plus %d times its size",
                         FREE_MEBIBYTES, MAX_EXPANSION);
    doc->spent_bytes += count * size;
    return gltf_ok(doc);
}

bool gltf_have_memory(gltf_document *doc, bool is_enough)
{
    if (!is_enough && gltf_ok(doc)) doc->result = report_no_memory(doc->report);
    return is_enough;
}

static void *check_memory(gltf_document *doc, void *memory)
{
    gltf_have_memory(doc, memory != NULL);
    return memory;
}

void *gltf_allocate(gltf_document *doc, size_t count, size_t size, const json_t *object)
{
    return gltf_spend(doc, count, size, object) ? check_memory(doc, calloc(count * size + 1, 1)) : NULL;
}

void *gltf_allocate_kept(gltf_document *doc, size_t count, size_t size, const json_t *object)
{
    return gltf_keep(doc, gltf_allocate(doc, count, size, object));
}

void *gltf_keep(gltf_document *doc, void *memory)
{
    if (memory && array_push(&doc->kept, memory)) return memory;
    free(memory);
    return check_memory(doc, NULL);
}
