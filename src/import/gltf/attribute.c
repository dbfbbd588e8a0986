/* A primitive's vertex attributes, from accessors or from Draco. */
#include "import/gltf/reader.h"

enum { PARALLEL_VERTICES = 1 << 17 };

static bool find_in_draco(gltf_document *doc, const gltf_primitive *primitive, const char *name, uint32_t fewest,
                          uint32_t most, gltf_accessor *out)
{
    const gltf_draco_mesh *mesh = primitive->draco;
    const json_t *json = gltf_item(doc, GLTF_ACCESSORS, gltf_index(doc, primitive->attributes, name, GLTF_ACCESSORS));
    uint64_t id = gltf_size(doc, primitive->draco_ids, name, 0);
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const gltf_draco_attribute *found = &mesh->attributes[i];
        if (found->id != id || found->components < fewest || found->components > most) continue;
        *out = (gltf_accessor){found->data,       found->stride, mesh->vertex_count,
                               found->components, found->type,   gltf_flag(doc, json, "normalized")};
        return gltf_ok(doc);
    }
    return gltf_fail(doc, primitive->draco_ids, name, "the Draco data has no such attribute");
}

bool gltf_find_attribute(gltf_reader *reader, const gltf_primitive *primitive, const json_t *owner, const char *name,
                         uint32_t fewest, uint32_t most, gltf_accessor *out)
{
    if (owner == primitive->attributes && gltf_member(primitive->draco_ids, name))
        return find_in_draco(reader->doc, primitive, name, fewest, most, out);
    return gltf_read_accessor(reader, owner, name, fewest, most, out);
}

float *gltf_read_attribute(gltf_reader *reader, const gltf_primitive *primitive, const json_t *owner, const char *name,
                           uint32_t fewest, uint32_t width)
{
    const gltf_selection *vertices = &primitive->vertices;
    gltf_accessor accessor;
    if (!gltf_find_attribute(reader, primitive, owner, name, fewest, width, &accessor)) return NULL;
    if (accessor.count != vertices->total)
        gltf_set_error(reader->doc, owner, name, "has %u elements, but there are %u positions", accessor.count,
                       vertices->total);
    float *values = gltf_allocate(reader->doc, vertices->count, width * sizeof *values, primitive->json);
    if (!values) return NULL;
#pragma omp parallel for if (vertices->count > PARALLEL_VERTICES)
    for (size_t i = 0; i < vertices->count; i++)
        gltf_accessor_floats(&accessor, vertices->elements ? vertices->elements[i] : i, width, values + i * width);
    return values;
}
