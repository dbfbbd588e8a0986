#include "gltf/draco_encoder.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

size_t draco_encode_square(bool sequential, uint8_t *out, size_t capacity)
{
    const float positions[4][3] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const uint8_t colors[4][3] = {{0, 0, 51}, {255, 0, 51}, {255, 255, 51}, {0, 255, 51}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    for (draco::FaceIndex face(0); face < 2; ++face) {
        uint32_t i = face.value();
        builder.SetAttributeValuesForFace(position, face, positions[0], positions[i + 1], positions[i + 2]);
        builder.SetAttributeValuesForFace(color, face, colors[0], colors[i + 1], colors[i + 2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(sequential ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 11);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() || buffer.size() > capacity) return 0;
    memcpy(out, buffer.data(), buffer.size());
    return buffer.size();
}
