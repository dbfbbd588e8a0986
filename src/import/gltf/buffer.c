/* Buffers and buffer views. */
#include "import/gltf/reader.h"

#include <inttypes.h>
#include <stdlib.h>

/* Gives the real path, to free. */
static char *find_buffer_file(gltf_document *doc, const json_t *json)
{
    char *name = gltf_uri_file_name(doc, json);
    char *path = name ? import_find_file(doc->path, name, doc->report) : NULL;
    char *real_path = path ? realpath(path, NULL) : NULL;
    if (name && !real_path) gltf_set_error(doc, json, "uri", "\"%.400s\" is missing or is not a regular file", name);
    free(path);
    free(name);
    return real_path;
}

static gltf_bytes keep_bytes(gltf_document *doc, file_bytes bytes)
{
    return (gltf_bytes){gltf_keep(doc, bytes.data), bytes.size};
}

/* A file is read once, however many buffers name it. */
static void read_buffer_file(gltf_reader *reader, uint32_t index, const json_t *json)
{
    gltf_document *doc = reader->doc;
    char *path = find_buffer_file(doc, json);
    if (!path) return;
    const json_t *earlier = json_object_get(reader->buffer_files, path);
    file_bytes file;
    if (earlier) {
        reader->buffers[index] = reader->buffers[json_integer_value(earlier)];
    } else if (gltf_check(doc, file_read(path, doc->report, &file), json, "uri")) {
        reader->buffers[index] = keep_bytes(doc, file);
        doc->input_bytes += file.size;
        json_object_set_new_nocheck(reader->buffer_files, path, json_integer(index));
    }
    free(path);
}

static void load_buffer(gltf_reader *reader, uint32_t index, const json_t *json)
{
    gltf_document *doc = reader->doc;
    const char *uri = gltf_string(doc, json, "uri", NULL);
    file_bytes decoded;
    if (!uri && index == 0 && doc->binary_chunk.data)
        reader->buffers[index] = doc->binary_chunk;
    else if (!uri)
        gltf_set_error(doc, json, NULL, "has no uri, and is not the binary chunk of a GLB file");
    else if (!gltf_uri_is_data(uri))
        read_buffer_file(reader, index, json);
    else if (gltf_decode_data_uri(doc, json, &decoded))
        reader->buffers[index] = keep_bytes(doc, decoded);
}

/* The range that members "buffer", "byteOffset" and "byteLength" describe. */
static bool read_range(gltf_reader *reader, const json_t *range, gltf_bytes *out)
{
    gltf_document *doc = reader->doc;
    uint32_t index = gltf_required_index(doc, range, "buffer", GLTF_BUFFERS);
    const json_t *json = gltf_item(doc, GLTF_BUFFERS, index);
    if (!json || !gltf_require(doc, json, "byteLength") || !gltf_require(doc, range, "byteLength")) return false;
    const gltf_bytes *buffer = &reader->buffers[index];
    if (!buffer->data) load_buffer(reader, index, json);

    uint64_t declared = gltf_size(doc, json, "byteLength", 0);
    uint64_t offset = gltf_size(doc, range, "byteOffset", 0), length = gltf_size(doc, range, "byteLength", 0);
    if (!gltf_ok(doc)) return false;
    if (declared > buffer->size)
        return gltf_fail(doc, json, NULL, "is truncated: it has %zu of its %" PRIu64 " bytes", buffer->size, declared);
    if (offset + length > declared)
        return gltf_fail(doc, range, NULL, "ends at byte %" PRIu64 ", past the %" PRIu64 " bytes of its buffer",
                         offset + length, declared);
    *out = (gltf_bytes){buffer->data + offset, length};
    return true;
}

bool gltf_read_view(gltf_reader *reader, const json_t *owner, gltf_bytes *out)
{
    gltf_document *doc = reader->doc;
    uint32_t index = gltf_required_index(doc, owner, "bufferView", GLTF_VIEWS);
    if (index == GLTF_NONE) return false;
    gltf_bytes *view = &reader->views[index], packed;
    if (!view->data) {
        const json_t *json = gltf_item(doc, GLTF_VIEWS, index);
        const json_t *meshopt = gltf_extension(doc, json, "EXT_meshopt_compression");
        if (!meshopt)
            read_range(reader, json, view);
        else if (read_range(reader, meshopt, &packed))
            gltf_decode_meshopt(doc, meshopt, packed, view);
    }
    *out = *view;
    return gltf_ok(doc);
}
