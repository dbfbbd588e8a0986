/* PLY's vertices and faces to meshes. Faces are read twice: to count their triangles, and to store them. */
#include "import/import.h"

#include "base/weld.h"
#include "import/mesh/mesh.h"
#include "import/mesh/polygon.h"
#include "import/parallel.h"
#include "import/ply/ply.h"

#include <stdlib.h>

enum { MAX_TEXTURES = 1024 };

/* What faces give their corners besides a vertex. */
typedef enum face_extra { EXTRA_NONE, EXTRA_UVS, EXTRA_COLORS } face_extra;

typedef struct ply_model {
    ply_file file;
    const ply_element *vertices, *faces;
    bool has_strips;
    face_extra extra;
    double *exact_positions;
    mesh_pools pools;
    size_t *block_starts; /* triangles before each block of faces, and in all */
    size_t triangle_count;
    uint32_t *indices;
    float (*extras)[3]; /* by corner: (u, v, texture) or a colour as stored */
} ply_model;

/* One thread's way through a block of faces. */
typedef struct face_reader {
    const ply_model *model;
    size_t triangle;
    polygon outline;
} face_reader;

static bool has_three(const ply_element *element, ply_role first)
{
    return element->has[first] && element->has[first + 1] && element->has[first + 2];
}

static dvec3 three_values(const ply_record *record, ply_role first)
{
    return v3(record->values[first], record->values[first + 1], record->values[first + 2]);
}

static glint_result store_vertex(void *context, const ply_record *record, size_t index, glint_report *report)
{
    (void)report;
    ply_model *model = context;
    memcpy(model->exact_positions + 3 * index, record->values + PLY_X, sizeof(double[3]));
    if (model->pools.normals) v3_store(three_values(record, PLY_NX), model->pools.normals + 3 * index);
    if (model->pools.colors) v3_store(three_values(record, PLY_RED), model->pools.colors + 4 * index);
    if (model->pools.uvs) mesh_store_uv(record->values[PLY_U], record->values[PLY_V], model->pools.uvs + 2 * index);
    return GLINT_OK;
}

static glint_result read_vertex_block(void *context, size_t block, glint_report *report)
{
    ply_model *model = context;
    return ply_read_block(&model->file, model->vertices, block, store_vertex, model, report);
}

static glint_result read_vertices(ply_model *model, bool has_texture, glint_report *report)
{
    const ply_element *vertices = model->vertices;
    size_t count = vertices->count;
    if (count > MESH_MAX_POOL) return report_bad_input(report, "more vertices than the limit of %u", MESH_MAX_POOL);
    bool has_uvs = model->extra == EXTRA_NONE && vertices->has[PLY_U] && vertices->has[PLY_V];
    mesh_pools *pools = &model->pools;
    if (!(model->exact_positions = mesh_allocate(count, sizeof(double[3]))) ||
        (has_three(vertices, PLY_NX) && !(pools->normals = mesh_allocate(count, sizeof(float[3])))) ||
        (has_three(vertices, PLY_RED) && !has_texture && !(pools->colors = mesh_allocate(count, sizeof(float[4])))) ||
        (has_uvs && !(pools->uvs = mesh_allocate(count, sizeof(float[2])))))
        return report_no_memory(report);
    TRY(parallel_run(vertices->blocks.count, read_vertex_block, model, report));
    TRY(mesh_set_positions(pools, model->exact_positions, count, report));
    free(model->exact_positions);
    model->exact_positions = NULL;
    if (pools->colors) mesh_decode_colors(pools->colors, count, vertices->white);
    return GLINT_OK;
}

/* In a strip, -1 starts another. */
static glint_result count_face(void *context, const ply_record *record, size_t index, glint_report *report)
{
    (void)index;
    face_reader *reader = context;
    const ply_model *model = reader->model;
    size_t run = 0;
    for (size_t i = 0; i < record->indices.count; i++) {
        double vertex = record->indices.items[i];
        bool restarts = model->has_strips && vertex == -1;
        if (!restarts && !(vertex >= 0 && vertex < (double)model->vertices->count && vertex == (uint32_t)vertex))
            return report_bad_input(report, "vertex index %.10g is out of range for %zu vertices", vertex,
                                    model->vertices->count);
        run = restarts ? 0 : run + 1;
        reader->triangle += run >= 3;
    }
    if (model->extra == EXTRA_UVS && record->corner_uvs.count && record->corner_uvs.count != 2 * record->indices.count)
        return report_bad_input(report, "it has %zu texture coordinates for %zu corners", record->corner_uvs.count,
                                record->indices.count);
    return GLINT_OK;
}

static glint_result store_strips(void *context, const ply_record *record, size_t index, glint_report *report)
{
    (void)index, (void)report;
    face_reader *reader = context;
    const double *vertices = record->indices.items;
    for (size_t i = 0, run = 0; i < record->indices.count; i++) {
        run = vertices[i] < 0 ? 0 : run + 1;
        if (run < 3) continue;
        uint32_t *out = reader->model->indices + 3 * reader->triangle++;
        out[0] = (uint32_t)vertices[run % 2 ? i - 2 : i - 1];
        out[1] = (uint32_t)vertices[run % 2 ? i - 1 : i - 2];
        out[2] = (uint32_t)vertices[i];
    }
    return GLINT_OK;
}

static void store_extra(const ply_model *model, const ply_record *record, size_t place, float *out)
{
    if (model->extra == EXTRA_COLORS) {
        v3_store(three_values(record, PLY_RED), out);
        return;
    }
    const ply_list *uvs = &record->corner_uvs;
    mesh_store_uv(uvs->count ? uvs->items[2 * place] : 0, uvs->count ? uvs->items[2 * place + 1] : 0, out);
    out[2] = (float)record->values[PLY_TEXTURE];
}

static glint_result store_face(void *context, const ply_record *record, size_t index, glint_report *report)
{
    (void)index;
    face_reader *reader = context;
    const ply_model *model = reader->model;
    polygon *outline = &reader->outline;
    if (record->indices.count < 3) return GLINT_OK;
    if (!array_reserve(&outline->vertices, record->indices.count)) return report_no_memory(report);
    outline->vertices.count = record->indices.count;
    for (size_t i = 0; i < record->indices.count; i++)
        outline->vertices.items[i] = (uint32_t)record->indices.items[i];
    TRY(polygon_cut(outline, model->pools.positions, report));
    for (size_t i = 0; i < outline->triangles.count; i++) {
        size_t corner = 3 * reader->triangle + i, place = outline->triangles.items[i];
        model->indices[corner] = outline->vertices.items[place];
        if (model->extras) store_extra(model, record, place, model->extras[corner]);
    }
    reader->triangle += outline->triangles.count / 3;
    return GLINT_OK;
}

static glint_result count_face_block(void *context, size_t block, glint_report *report)
{
    ply_model *model = context;
    face_reader reader = {.model = model};
    TRY(ply_read_block(&model->file, model->faces, block, count_face, &reader, report));
    model->block_starts[block + 1] = reader.triangle;
    return GLINT_OK;
}

static glint_result store_face_block(void *context, size_t block, glint_report *report)
{
    ply_model *model = context;
    face_reader reader = {.model = model, .triangle = model->block_starts[block]};
    ply_user *store = model->has_strips ? store_strips : store_face;
    glint_result result = ply_read_block(&model->file, model->faces, block, store, &reader, report);
    polygon_destroy(&reader.outline);
    return result;
}

static glint_result read_faces(ply_model *model, glint_report *report)
{
    size_t blocks = model->faces->blocks.count;
    if (!(model->block_starts = calloc(blocks + 1, sizeof *model->block_starts))) return report_no_memory(report);
    TRY(parallel_run(blocks, count_face_block, model, report));
    for (size_t i = 0; i < blocks; i++)
        model->block_starts[i + 1] += model->block_starts[i];
    size_t count = model->triangle_count = model->block_starts[blocks];
    if (!count) return report_bad_input(report, "none of its faces has three corners");
    TRY(mesh_check_triangle_count(count, report));
    if (!(model->indices = mesh_allocate(count, sizeof(uint32_t[3]))) ||
        (model->extra != EXTRA_NONE && !(model->extras = mesh_allocate(3 * count, sizeof *model->extras))))
        return report_no_memory(report);
    return parallel_run(blocks, store_face_block, model, report);
}

/* Makes the distinct extras a pool. */
static glint_result pool_extras(ply_model *model, const welded *distinct, glint_report *report)
{
    bool is_colors = model->extra == EXTRA_COLORS;
    size_t width = is_colors ? 4 : 2;
    float *pool = mesh_allocate(distinct->count, width * sizeof *pool);
    if (!pool) return report_no_memory(report);
    for (size_t i = 0; i < distinct->count; i++)
        memcpy(pool + width * i, model->extras[distinct->firsts[i]], (is_colors ? 3 : 2) * sizeof *pool);
    if (is_colors) mesh_decode_colors(pool, distinct->count, model->faces->white);
    *(is_colors ? &model->pools.colors : &model->pools.uvs) = pool;
    model->pools.has_face_colors = is_colors;
    return GLINT_OK;
}

/* Which of the materials a triangle has. Those that name no texture have the first. */
static size_t material_of(const ply_model *model, size_t triangle, size_t material_count)
{
    float texture = model->extra == EXTRA_UVS ? model->extras[3 * triangle][2] : 0;
    return texture >= 0 && texture < (float)material_count ? (size_t)texture : 0;
}

/* Sorts the triangles by material into `corners`, and adds a mesh for each material. */
static glint_result add_by_material(glint_scene *scene, const ply_model *model, const uint32_t *surfaces,
                                    uint32_t first_material, mesh_corner *corners, glint_report *report)
{
    size_t material_count = scene->materials.count - first_material, ends[MAX_TEXTURES + 1] = {0};
    for (size_t i = 0; i < model->triangle_count; i++)
        ends[material_of(model, i, material_count) + 1] += 3;
    for (size_t i = 0; i < material_count; i++)
        ends[i + 1] += ends[i];
    for (size_t i = 0; i < 3 * model->triangle_count; i++) {
        uint32_t vertex = model->indices[i];
        corners[ends[material_of(model, i / 3, material_count)]++] =
            (mesh_corner){vertex, surfaces[i], model->pools.normals ? vertex : SCENE_NONE};
    }
    for (size_t i = 0, start = 0; i < material_count; start = ends[i++])
        if (ends[i] > start)
            TRY(mesh_add_corners(scene, &model->pools, corners + start, (ends[i] - start) / 3,
                                 first_material + (uint32_t)i, NULL, report));
    return GLINT_OK;
}

static glint_result add_with_extras(glint_scene *scene, ply_model *model, uint32_t first_material, glint_report *report)
{
    welded distinct;
    bool is_welded = weld(model->extras, sizeof *model->extras, 3 * model->triangle_count, &distinct);
    mesh_corner *corners = mesh_allocate(3 * model->triangle_count, sizeof *corners);
    glint_result result = is_welded && corners ? pool_extras(model, &distinct, report) : report_no_memory(report);
    if (result == GLINT_OK) result = add_by_material(scene, model, distinct.ids, first_material, corners, report);
    free(corners);
    free(distinct.ids);
    free(distinct.firsts);
    return result;
}

/* One for each texture that the header names, or a plain one. A texture takes the place of any colours. */
static glint_result add_materials(glint_scene *scene, const ply_model *model, const char *path, glint_report *report,
                                  bool *has_texture)
{
    const text_list *names = &model->file.texture_names;
    if (names->count > MAX_TEXTURES)
        return report_bad_input(report, "more textures than the limit of %d", MAX_TEXTURES);
    bool has_colors = has_three(model->vertices, PLY_RED) || model->extra == EXTRA_COLORS;
    bool has_uvs = model->extra == EXTRA_UVS || (model->extra == EXTRA_NONE && model->vertices->has[PLY_U]);
    uint32_t index, image;
    scene_material plain = mesh_plain_material(has_colors);
    plain.unlit = has_colors && model->file.is_baked;
    if (!names->count || !has_uvs) return mesh_add_material(scene, plain, MESH_PLAIN_NAME, report, &index);
    for (size_t i = 0; i < names->count; i++) {
        text_string name = text_name(names->items[i]);
        TRY(import_image_file(scene, path, name.chars, report, &image));
        *has_texture |= image != SCENE_NONE;
        scene_material material = mesh_plain_material(has_colors || image != SCENE_NONE);
        material.textures[SCENE_SLOT_BASE_COLOR].image = image;
        TRY(mesh_add_material(scene, material, names->count > 1 ? name.chars : MESH_PLAIN_NAME, report, &index));
    }
    return GLINT_OK;
}

static const ply_element *find_element(const ply_file *file, const char *name)
{
    for (size_t i = 0; i < file->elements.count; i++)
        if (text_is(file->elements.items[i].name, name) && file->elements.items[i].count)
            return &file->elements.items[i];
    return NULL;
}

static glint_result choose_elements(ply_model *model, glint_report *report)
{
    model->vertices = find_element(&model->file, "vertex");
    model->faces = find_element(&model->file, "face");
    model->has_strips = !model->faces;
    if (model->has_strips) model->faces = find_element(&model->file, "tristrips");
    if (!model->faces) return report_bad_input(report, "it has no faces, and Glint does not draw point clouds");
    if (!model->vertices || !has_three(model->vertices, PLY_X))
        return report_bad_input(report, "it has no vertices with x, y and z");
    if (!model->faces->has[PLY_INDICES]) return report_bad_input(report, "its faces have no list \"vertex_indices\"");
    if (model->has_strips) return GLINT_OK;
    if (has_three(model->faces, PLY_RED) && !has_three(model->vertices, PLY_RED)) model->extra = EXTRA_COLORS;
    if (model->faces->has[PLY_CORNER_UVS] && (model->file.texture_names.count || model->extra == EXTRA_NONE))
        model->extra = EXTRA_UVS;
    return GLINT_OK;
}

static glint_result read_model(glint_scene *scene, const import_source *source, ply_model *model, glint_report *report)
{
    text surplus;
    TRY(ply_read_header(&model->file, source->bytes, report));
    TRY(ply_find_blocks(&model->file, report, &surplus));
    TRY(choose_elements(model, report));
    uint32_t first_material = (uint32_t)scene->materials.count;
    bool has_texture = false;
    TRY(add_materials(scene, model, source->path, report, &has_texture));
    TRY(read_vertices(model, has_texture, report));
    TRY(read_faces(model, report));
    if (text_skip_blanks(&surplus))
        report_note(report, "%s: %zu bytes after the last declared element are ignored", source->path,
                    text_length(surplus));
    if (model->extras) return add_with_extras(scene, model, first_material, report);
    uint32_t *indices = model->indices;
    model->indices = NULL;
    return mesh_add_indexed(scene, &model->pools, model->vertices->count, indices, model->triangle_count,
                            first_material, report);
}

glint_result import_ply(glint_scene *scene, const import_source *source, glint_report *report)
{
    ply_model model = {0};
    glint_result result = read_model(scene, source, &model, report);
    ply_destroy(&model.file);
    mesh_pools_destroy(&model.pools);
    free(model.exact_positions);
    free(model.block_starts);
    free(model.indices);
    free(model.extras);
    return result;
}
