/* Draco's mesh decoder, which has only a C++ interface. Safe to call from many threads. */
#ifndef GLINT_IMPORT_GLTF_DRACO_H
#define GLINT_IMPORT_GLTF_DRACO_H

#include "glint/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* glTF's `componentType`. */
typedef enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8 = 5121,
    GLTF_INT16 = 5122,
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

typedef struct gltf_draco_attribute {
    uint32_t id, components;
    gltf_component type;
    size_t stride;
    uint8_t *data; /* an element for each vertex */
} gltf_draco_attribute;

typedef struct gltf_draco_mesh {
    uint32_t vertex_count, triangle_count, attribute_count;
    uint32_t *indices;
    gltf_draco_attribute *attributes; /* those whose type glTF has */
} gltf_draco_mesh;

/* The triangles and vertices that the header declares, added up; false if it is not a mesh's header. */
bool gltf_draco_declared_size(const uint8_t *data, size_t size, uint64_t *elements);

/* Destroy the mesh even if this fails. */
glint_result gltf_draco_decode(const uint8_t *data, size_t size, gltf_draco_mesh *out);
void gltf_draco_destroy(gltf_draco_mesh *mesh);

#ifdef __cplusplus
}
#endif
#endif
