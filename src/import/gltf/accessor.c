/* Accessors: typed elements within buffer views. */
#include "import/gltf/reader.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are read as they lie");

static size_t component_size(uint64_t type)
{
    if (type == GLTF_INT8 || type == GLTF_UINT8) return 1;
    if (type == GLTF_INT16 || type == GLTF_UINT16) return 2;
    return type == GLTF_UINT32 || type == GLTF_FLOAT ? 4 : 0;
}

static size_t element_size(const gltf_accessor *accessor)
{
    return accessor->components * component_size(accessor->type);
}

static uint32_t load_unsigned(const uint8_t *bytes, gltf_component type)
{
    uint32_t value = bytes[0];
    if (component_size(type) == 2) value |= (uint32_t)bytes[1] << 8;
    if (component_size(type) == 4) memcpy(&value, bytes, sizeof value);
    return value;
}

static float load_integer(const uint8_t *bytes, gltf_component type, bool normalized)
{
    uint32_t bits = load_unsigned(bytes, type);
    float value = (float)bits, largest = (float)UINT32_MAX;
    if (type == GLTF_INT8) value = (int8_t)bits, largest = INT8_MAX;
    if (type == GLTF_INT16) value = (int16_t)bits, largest = INT16_MAX;
    if (type == GLTF_UINT8) largest = UINT8_MAX;
    if (type == GLTF_UINT16) largest = UINT16_MAX;
    if (!normalized) return value;
    return value < -largest ? -1 : value / largest;
}

bool gltf_accessor_is_unsigned(const gltf_accessor *accessor)
{
    return accessor->type == GLTF_UINT8 || accessor->type == GLTF_UINT16 || accessor->type == GLTF_UINT32;
}

uint32_t gltf_accessor_unsigned(const gltf_accessor *accessor, size_t element)
{
    return load_unsigned(accessor->data + element * accessor->stride, accessor->type);
}

void gltf_accessor_floats(const gltf_accessor *accessor, size_t element, uint32_t width, float *out)
{
    const uint8_t *bytes = accessor->data + element * accessor->stride;
    size_t size = component_size(accessor->type);
    for (uint32_t k = 0; k < width; k++) {
        if (k >= accessor->components)
            out[k] = 1;
        else if (accessor->type == GLTF_FLOAT)
            memcpy(&out[k], bytes + k * size, sizeof *out);
        else
            out[k] = load_integer(bytes + k * size, accessor->type, accessor->normalized);
    }
}

static bool read_component_type(gltf_document *doc, const json_t *json, gltf_accessor *accessor)
{
    if (!gltf_require(doc, json, "componentType")) return false;
    uint64_t type = gltf_size(doc, json, "componentType", 0);
    if (component_size(type) == 0)
        return gltf_fail(doc, json, "componentType", "%" PRIu64 " is not a component type", type);
    accessor->type = (gltf_component)type;
    return true;
}

static bool read_count(gltf_document *doc, const json_t *json, gltf_accessor *accessor)
{
    if (!gltf_require(doc, json, "count")) return false;
    uint64_t count = gltf_size(doc, json, "count", 0);
    if (count >= UINT32_MAX) return gltf_fail(doc, json, "count", "%" PRIu64 " is too many elements", count);
    accessor->count = (uint32_t)count;
    return gltf_ok(doc);
}

/* Finds the elements in the view that members "bufferView" and "byteOffset" describe. */
static bool locate(gltf_reader *reader, const json_t *json, gltf_accessor *accessor)
{
    gltf_document *doc = reader->doc;
    gltf_bytes view;
    if (!gltf_read_view(reader, json, &view)) return false;
    const json_t *view_json = gltf_item(doc, GLTF_VIEWS, gltf_index(doc, json, "bufferView", GLTF_VIEWS));
    uint64_t size = element_size(accessor), offset = gltf_size(doc, json, "byteOffset", 0);
    uint64_t stride = gltf_size(doc, view_json, "byteStride", 0);
    if (stride == 0) stride = size;
    if (stride < size || stride > UINT16_MAX)
        return gltf_fail(doc, view_json, "byteStride", "%" PRIu64 " does not suit elements of %" PRIu64 " bytes",
                         stride, size);
    uint64_t end = accessor->count > 0 ? offset + (accessor->count - 1) * stride + size : offset;
    if (end > view.size)
        return gltf_fail(doc, json, NULL, "its %u elements end at byte %" PRIu64 ", past the %zu of its buffer view",
                         accessor->count, end, view.size);
    accessor->data = view.data + offset;
    accessor->stride = stride;
    return gltf_ok(doc);
}

static bool substitute(gltf_reader *reader, const json_t *sparse, const gltf_accessor *accessor, uint8_t *dense)
{
    gltf_document *doc = reader->doc;
    const json_t *indices_json = gltf_object(doc, sparse, "indices"), *values_json = gltf_object(doc, sparse, "values");
    gltf_accessor indices = {.components = 1}, values = *accessor;
    if (!gltf_require(doc, sparse, "indices") || !gltf_require(doc, sparse, "values") ||
        !read_count(doc, sparse, &indices) || !read_component_type(doc, indices_json, &indices))
        return false;
    if (!gltf_accessor_is_unsigned(&indices)) return gltf_fail(doc, indices_json, "componentType", "must be unsigned");
    if (indices.count > accessor->count) return gltf_fail(doc, sparse, "count", "is more than the accessor's count");
    values.count = indices.count;
    if (!locate(reader, indices_json, &indices) || !locate(reader, values_json, &values)) return false;
    size_t size = element_size(accessor);
    for (size_t i = 0; i < indices.count; i++) {
        uint32_t index = gltf_accessor_unsigned(&indices, i);
        if (index >= accessor->count)
            return gltf_fail(doc, indices_json, NULL, "index %u is out of range: the accessor has %u elements", index,
                             accessor->count);
        memcpy(dense + index * size, values.data + i * values.stride, size);
    }
    return true;
}

/* MAT2 and MAT3, whose columns may be padded, have no use in a scene: no caller accepts their component counts. */
static bool load_accessor(gltf_reader *reader, const json_t *json, gltf_accessor *accessor)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
    static const uint32_t components[] = {1, 2, 3, 4, 0, 0, 16};
    gltf_document *doc = reader->doc;
    accessor->components = components[gltf_choice(doc, json, "type", types)];
    accessor->normalized = gltf_flag(doc, json, "normalized");
    if (!gltf_require(doc, json, "type") || !read_component_type(doc, json, accessor) ||
        !read_count(doc, json, accessor))
        return false;
    if (gltf_member(json, "bufferView") && !locate(reader, json, accessor)) return false;
    const json_t *sparse = gltf_object(doc, json, "sparse");
    if (accessor->data && !sparse) return gltf_ok(doc);

    size_t size = element_size(accessor);
    uint8_t *dense = gltf_allocate_kept(doc, accessor->count, size, json);
    if (!dense) return false;
    for (size_t i = 0; accessor->data && i < accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    accessor->data = dense;
    accessor->stride = size;
    return !sparse || substitute(reader, sparse, accessor, dense);
}

bool gltf_read_accessor(gltf_reader *reader, const json_t *owner, const char *key, uint32_t fewest, uint32_t most,
                        gltf_accessor *out)
{
    gltf_document *doc = reader->doc;
    uint32_t index = gltf_index(doc, owner, key, GLTF_ACCESSORS);
    if (index == GLTF_NONE) return false;
    const json_t *json = gltf_item(doc, GLTF_ACCESSORS, index);
    gltf_accessor *accessor = &reader->accessors[index];
    if (!accessor->data && !load_accessor(reader, json, accessor)) return false;
    if (accessor->components < fewest || accessor->components > most)
        return gltf_fail(doc, owner, key, "accessor %u has the wrong type, %s", index,
                         gltf_string(doc, json, "type", ""));
    *out = *accessor;
    return true;
}
