#include "import/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <optional>

static draco::DecoderBuffer buffer_of(const uint8_t *data, size_t size)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    return buffer;
}

bool gltf_draco_declared_size(const uint8_t *data, size_t size, uint64_t *elements)
try {
    draco::DecoderBuffer buffer = buffer_of(data, size);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return false;
    /* The extension fixes the bitstream at version 2.2, where both methods start with the two counts. */
    if (header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2)
        return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return false;
    uint8_t traversal = 0;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING && !buffer.Decode(&traversal)) return false;
    uint32_t first = 0, second = 0;
    if (!draco::DecodeVarint(&first, &buffer) || !draco::DecodeVarint(&second, &buffer)) return false;
    *elements = uint64_t{first} + second;
    return true;
} catch (const std::exception &) {
    return false;
}

static std::optional<gltf_component> component_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return GLTF_INT8;
    case draco::DT_UINT8:
        return GLTF_UINT8;
    case draco::DT_INT16:
        return GLTF_INT16;
    case draco::DT_UINT16:
        return GLTF_UINT16;
    case draco::DT_UINT32:
        return GLTF_UINT32;
    case draco::DT_FLOAT32:
        return GLTF_FLOAT;
    default:
        return std::nullopt;
    }
}

static bool copy_attribute(const draco::PointAttribute &from, gltf_draco_mesh *mesh)
{
    std::optional<gltf_component> type = component_of(from.data_type());
    if (!type) return true;
    auto stride = static_cast<size_t>(from.byte_stride());
    gltf_draco_attribute &to = mesh->attributes[mesh->attribute_count++];
    to = {from.unique_id(), from.num_components(), *type, stride, new uint8_t[stride * mesh->vertex_count]};
    if (!from.is_mapping_identity() && from.indices_map_size() < mesh->vertex_count) return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        draco::AttributeValueIndex value = from.mapped_index(draco::PointIndex(i));
        if (value.value() >= from.size()) return false;
        from.GetValue(value, to.data + stride * i);
    }
    return true;
}

glint_result gltf_draco_decode(const uint8_t *data, size_t size, gltf_draco_mesh *out)
try {
    draco::DecoderBuffer buffer = buffer_of(data, size);
    draco::Mesh mesh;
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) return GLINT_ERROR_INPUT;
    out->vertex_count = mesh.num_points();
    out->triangle_count = mesh.num_faces();
    out->indices = new uint32_t[size_t{3} * mesh.num_faces()];
    for (size_t i = 0; i < size_t{3} * mesh.num_faces(); i++)
        out->indices[i] = mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
    out->attributes = new gltf_draco_attribute[mesh.num_attributes()]();
    for (int i = 0; i < mesh.num_attributes(); i++)
        if (!copy_attribute(*mesh.attribute(i), out)) return GLINT_ERROR_INPUT;
    return GLINT_OK;
} catch (const std::bad_alloc &) {
    return GLINT_ERROR_MEMORY;
} catch (const std::exception &) {
    return GLINT_ERROR_INPUT;
}

void gltf_draco_destroy(gltf_draco_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        delete[] mesh->attributes[i].data;
    delete[] mesh->attributes;
    delete[] mesh->indices;
    *mesh = {};
}
