/* A primitive's lists, strips and fans as indexed triangles. */
#include "import/gltf/reader.h"

#include <stdlib.h>

enum { PARALLEL_TRIANGLES = 1 << 17 };

/* `data` is NULL if the vertices are simply taken in order. */
static bool find_indices(gltf_reader *reader, const gltf_primitive *primitive, gltf_accessor *out)
{
    const gltf_draco_mesh *draco = primitive->draco;
    *out = (gltf_accessor){.count = primitive->vertices.total, .components = 1, .type = GLTF_UINT32};
    if (draco) {
        out->data = (const uint8_t *)draco->indices;
        out->stride = sizeof *draco->indices;
        out->count = 3 * draco->triangle_count;
    } else if (gltf_read_accessor(reader, primitive->json, "indices", 1, 1, out) && !gltf_accessor_is_unsigned(out)) {
        return gltf_fail(reader->doc, primitive->json, "indices", "must be unsigned integers");
    }
    return gltf_ok(reader->doc);
}

/* The place in the indices of a triangle's corner. */
static size_t corner_place(uint64_t mode, size_t triangle, size_t corner)
{
    if (mode == GLTF_MODE_STRIP) return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
    if (mode == GLTF_MODE_FAN) return corner == 2 ? 0 : triangle + corner + 1;
    return 3 * triangle + corner;
}

/* Gives the largest index. */
static uint32_t fill_indices(const gltf_accessor *source, uint64_t mode, scene_mesh *mesh)
{
    uint32_t largest = 0;
#pragma omp parallel for reduction(max : largest) if (mesh->triangle_count > PARALLEL_TRIANGLES)
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        for (size_t corner = 0; corner < 3; corner++) {
            size_t place = corner_place(mode, triangle, corner);
            uint32_t index = source->data ? gltf_accessor_unsigned(source, place) : (uint32_t)place;
            mesh->indices[3 * triangle + corner] = index;
            if (index > largest) largest = index;
        }
    }
    return largest;
}

static uint32_t *reserve_marks(gltf_reader *reader, const gltf_primitive *primitive)
{
    if (reader->vertex_mark_count < primitive->vertices.total) {
        free(reader->vertex_marks);
        reader->vertex_mark_count = primitive->vertices.total;
        reader->vertex_marks = gltf_allocate(reader->doc, reader->vertex_mark_count, sizeof(uint32_t), primitive->json);
    }
    return reader->vertex_marks;
}

/* Keeps only the vertices in use, in time that depends on the triangles alone: exporters often give thousands of
   primitives one long array of vertices. */
static bool select_vertices(gltf_reader *reader, gltf_primitive *primitive, scene_mesh *mesh)
{
    size_t corners = 3 * (size_t)mesh->triangle_count;
    uint32_t total = primitive->vertices.total, count = 0;
    uint32_t *marks = reserve_marks(reader, primitive); /* a vertex's new index plus 1 */
    if (!marks) return false;
    uint32_t *used = gltf_allocate(reader->doc, corners < total ? corners : total, sizeof *used, primitive->json);
    if (!used) return false;
    for (size_t i = 0; i < corners; i++) {
        uint32_t vertex = mesh->indices[i];
        if (marks[vertex]) continue;
        used[count++] = vertex;
        marks[vertex] = count;
    }
    for (size_t i = 0; count < total && i < corners; i++)
        mesh->indices[i] = marks[mesh->indices[i]] - 1;
    for (uint32_t i = 0; i < count; i++)
        marks[used[i]] = 0;
    if (count < total)
        primitive->vertices.elements = used;
    else
        free(used);
    mesh->vertex_count = primitive->vertices.count = count;
    return true;
}

uint32_t gltf_triangle_count(uint64_t mode, uint32_t corners)
{
    if (mode == GLTF_MODE_STRIP || mode == GLTF_MODE_FAN) return corners > 2 ? corners - 2 : 0;
    return mode == GLTF_MODE_TRIANGLES ? corners / 3 : 0;
}

bool gltf_read_triangles(gltf_reader *reader, gltf_primitive *primitive, scene_mesh *mesh)
{
    gltf_document *doc = reader->doc;
    uint64_t mode = gltf_size(doc, primitive->json, "mode", GLTF_MODE_TRIANGLES);
    if (mode > GLTF_MODE_FAN) return gltf_fail(doc, primitive->json, "mode", "must be from 0 to 6");
    if (mode < GLTF_MODE_TRIANGLES) {
        gltf_note(doc, "points and lines have no surface, and are skipped");
        return false;
    }
    if (primitive->draco) mode = GLTF_MODE_TRIANGLES;
    gltf_accessor positions, indices;
    if (!gltf_find_attribute(reader, primitive, primitive->attributes, "POSITION", 3, 3, &positions)) {
        gltf_note(doc, "primitives without positions are skipped");
        return false;
    }
    primitive->vertices.total = positions.count;
    if (!find_indices(reader, primitive, &indices)) return false;
    if (mode == GLTF_MODE_TRIANGLES && indices.count % 3 != 0)
        return gltf_fail(doc, primitive->json, NULL, "has %u corners, which do not make whole triangles",
                         indices.count);
    mesh->triangle_count = gltf_triangle_count(mode, indices.count);
    if (mesh->triangle_count == 0) return false;

    mesh->indices = gltf_allocate(doc, mesh->triangle_count, 3 * sizeof *mesh->indices, primitive->json);
    if (!mesh->indices) return false;
    uint32_t largest = fill_indices(&indices, mode, mesh);
    if (largest >= positions.count)
        return gltf_fail(doc, primitive->json, "indices", "index %u is out of range: there are %u vertices", largest,
                         positions.count);
    return select_vertices(reader, primitive, mesh);
}
