/* STL, binary and text. Its normals are ignored: the winding decides. */
#include "import/import.h"

#include "base/report.h"
#include "base/weld.h"
#include "import/mesh/mesh.h"
#include "import/parallel.h"
#include "import/text.h"

#include <endian.h>
#include <stdlib.h>

enum {
    TITLE_BYTES = 80,
    HEADER_BYTES = TITLE_BYTES + 4,
    FACET_BYTES = 50, /* a normal, three corners and two bytes of colour */
    COLOR_FLAG = 0x8000,
    OWN_COLOR = COLOR_FLAG, /* the place in the palette of the whole part's colour */
    PARALLEL_FACETS = 1 << 14,
};

typedef struct stl {
    size_t triangle_count;
    mesh_pools pools;      /* three positions a triangle, until they are welded */
    uint16_t *face_colors; /* places in the pools' palette; may be NULL */
} stl;

/* Text */

typedef ARRAY_OF(double) coordinate_list;

typedef struct stl_piece {
    coordinate_list coordinates;
    bool ends_solid, is_blank;
} stl_piece;

typedef struct stl_text {
    text whole;
    text_list spans;
    stl_piece *pieces;
} stl_text;

static glint_result read_vertex(text *rest, coordinate_list *coordinates, glint_report *report)
{
    if (!array_reserve(coordinates, coordinates->count + 3)) return report_no_memory(report);
    for (int k = 0; k < 3; k++)
        TRY(text_finite_number(rest, report, &coordinates->items[coordinates->count++]));
    return GLINT_OK;
}

static glint_result read_facets(text *rest, stl_piece *piece, glint_report *report)
{
    size_t corners = 0;
    while (text_skip_blanks(rest)) {
        text word = text_word(rest);
        piece->is_blank = false;
        piece->ends_solid = text_is(word, "endsolid");
        if (text_is(word, "vertex")) {
            TRY(read_vertex(rest, &piece->coordinates, report));
            corners++;
        } else if (text_is(word, "normal")) {
            for (double ignored; text_number(rest, &ignored);) {
            }
        } else if (text_is(word, "endfacet") || (piece->ends_solid && corners)) {
            if (corners != 3 || piece->ends_solid)
                return report_bad_input(report, "a facet needs 3 vertices and \"endfacet\"; this has %zu", corners);
            corners = 0;
        } else if (piece->ends_solid || text_is(word, "solid") || text_is(word, "color")) {
            text_line(rest);
        } else if (!text_is(word, "facet") && !text_is(word, "outer") && !text_is(word, "loop") &&
                   !text_is(word, "endloop")) {
            return report_bad_input(report, "\"%.*s\" is not a word of STL", TEXT_QUOTED(word));
        }
    }
    return corners ? report_bad_input(report, "the file is cut short inside a facet") : GLINT_OK;
}

static glint_result read_piece(void *context, size_t index, glint_report *report)
{
    stl_text *file = context;
    text rest = file->spans.items[index];
    stl_piece piece = {.is_blank = true};
    glint_result result = read_facets(&rest, &piece, report);
    file->pieces[index] = piece;
    return text_blame(file->whole.at, rest.at, result, report);
}

static glint_result join_pieces(stl_text *file, stl *model, glint_report *report)
{
    size_t count = 0;
    bool is_whole = false;
    for (size_t i = 0; i < file->spans.count; i++) {
        count += file->pieces[i].coordinates.count;
        if (!file->pieces[i].is_blank) is_whole = file->pieces[i].ends_solid;
    }
    if (!is_whole) return report_bad_input(report, "the file is cut short: it does not end with \"endsolid\"");
    model->triangle_count = count / 9;
    TRY(mesh_check_triangle_count(model->triangle_count, report));
    double *all = mesh_allocate(count, sizeof *all), *next = all;
    if (!all) return report_no_memory(report);
    for (size_t i = 0; i < file->spans.count; i++) {
        coordinate_list *part = &file->pieces[i].coordinates;
        if (part->count) next = mempcpy(next, part->items, part->count * sizeof *all);
        free(part->items);
        part->items = NULL;
    }
    glint_result result = mesh_set_positions(&model->pools, all, count / 3, report);
    free(all);
    return result;
}

static glint_result read_text(text whole, stl *model, glint_report *report)
{
    stl_text file = {.whole = whole};
    glint_result result = text_split(whole, "endfacet", report, &file.spans);
    file.pieces = calloc(file.spans.count + 1, sizeof *file.pieces);
    if (!file.pieces) result = report_no_memory(report);
    if (result == GLINT_OK) result = parallel_run(file.spans.count, read_piece, &file, report);
    if (result == GLINT_OK) result = join_pieces(&file, model, report);
    for (size_t i = 0; file.pieces && i < file.spans.count; i++)
        free(file.pieces[i].coordinates.items);
    free(file.pieces);
    free(file.spans.items);
    return result;
}

/* Binary */

static uint32_t load_word(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return le32toh(word);
}

static uint16_t color_bits(const uint8_t *file, size_t facet)
{
    const uint8_t *bytes = file + HEADER_BYTES + FACET_BYTES * (facet + 1) - 2;
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

/* Five bits a channel. VisCAM's have blue lowest and count when the flag is set. Magics', told by the part's colour in
   the title, have red lowest and count when it is clear. Other writers leave zeros or blanks there. */
static glint_result read_colors(const uint8_t *file, stl *model, glint_report *report)
{
    const uint8_t *magics = memmem(file, TITLE_BYTES - 4, "COLOR=", 6);
    bool has_face_colors = false;
    for (size_t i = 0; i < model->triangle_count && !has_face_colors; i++)
        has_face_colors = magics ? color_bits(file, i) != 0 : color_bits(file, i) > COLOR_FLAG;
    if (!magics && !has_face_colors) return GLINT_OK;

    float *palette = model->pools.colors = mesh_allocate(OWN_COLOR + 1, sizeof(float[4]));
    model->face_colors = mesh_allocate(model->triangle_count, sizeof *model->face_colors);
    if (!palette || !model->face_colors) return report_no_memory(report);
    model->pools.has_face_colors = true;
    for (int bits = 0; bits < OWN_COLOR; bits++) {
        int low = bits & 31, middle = bits >> 5 & 31, high = bits >> 10;
        mesh_store_color(magics ? v3(low, middle, high) : v3(high, middle, low), 31, palette + 4 * bits);
    }
    mesh_store_color(magics ? v3(magics[6], magics[7], magics[8]) : v3(204, 204, 204), 255, palette + 4 * OWN_COLOR);
    for (size_t i = 0; i < model->triangle_count; i++) {
        uint16_t bits = color_bits(file, i);
        bool is_own = has_face_colors && (bits >= COLOR_FLAG) == !magics;
        model->face_colors[i] = is_own ? bits & (COLOR_FLAG - 1) : OWN_COLOR;
    }
    return GLINT_OK;
}

static glint_result read_binary(const import_source *source, stl *model, glint_report *report)
{
    const uint8_t *file = source->bytes.data;
    if (source->bytes.size < HEADER_BYTES)
        return report_bad_input(report, "not an STL file: it is too short, and does not start with \"solid\"");
    size_t count = load_word(file + TITLE_BYTES), room = (source->bytes.size - HEADER_BYTES) / FACET_BYTES;
    if (count > room)
        return report_bad_input(report, "cut short, or not an STL file: it declares %zu triangles and holds %zu", count,
                                room);
    if (count < room)
        report_note(report, "%s: data for %zu triangles after the %zu declared is ignored", source->path, room - count,
                    count);
    TRY(mesh_check_triangle_count(count, report));
    model->triangle_count = count;
    float *positions = model->pools.positions = mesh_allocate(count, sizeof(float[9]));
    if (!positions) return report_no_memory(report);
    size_t first_bad = count;
#pragma omp parallel for reduction(min : first_bad) if (count > PARALLEL_FACETS)
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 9; k++) {
            uint32_t word = load_word(file + HEADER_BYTES + FACET_BYTES * i + sizeof(float) * (3 + k));
            memcpy(&positions[9 * i + k], &word, sizeof word);
            if (!isfinite(positions[9 * i + k]) && i < first_bad) first_bad = i;
        }
    }
    if (first_bad < count)
        return report_bad_input(report, "triangle %zu of %zu: a position is not finite", first_bad + 1, count);
    return read_colors(file, model, report);
}

/* Both */

/* A binary file's title may start with "solid" too, so its size speaks first, and then any zero byte in its count. */
static bool is_text(file_bytes bytes)
{
    bool has_header = bytes.size >= HEADER_BYTES;
    if (has_header && bytes.size == HEADER_BYTES + FACET_BYTES * (uint64_t)load_word(bytes.data + TITLE_BYTES))
        return false;
    if (text_is_utf16(bytes)) return true;
    if (has_header && memchr(bytes.data + TITLE_BYTES, 0, 4)) return false;
    const char *start = (const char *)bytes.data;
    return strncasecmp(start + strspn(start, "\xef\xbb\xbf \t\r\n"), "solid", 5) == 0;
}

static glint_result add_colored(glint_scene *scene, stl *model, const welded *vertices, uint32_t material,
                                glint_report *report)
{
    mesh_corner *corners = mesh_allocate(3 * model->triangle_count, sizeof *corners);
    if (!corners) return report_no_memory(report);
    for (size_t i = 0; i < 3 * model->triangle_count; i++)
        corners[i] = (mesh_corner){vertices->firsts[vertices->ids[i]], model->face_colors[i / 3], SCENE_NONE};
    glint_result result =
        mesh_add_corners(scene, &model->pools, corners, model->triangle_count, material, NULL, report);
    free(corners);
    return result;
}

static glint_result add_plain(glint_scene *scene, stl *model, welded *vertices, uint32_t material, glint_report *report)
{
    float *distinct = mesh_allocate(vertices->count, sizeof(float[3]));
    if (!distinct) return report_no_memory(report);
#pragma omp parallel for if (model->triangle_count > PARALLEL_FACETS)
    for (size_t i = 0; i < vertices->count; i++)
        memcpy(distinct + 3 * i, model->pools.positions + 3 * (size_t)vertices->firsts[i], sizeof(float[3]));
    free(model->pools.positions);
    model->pools.positions = distinct;
    uint32_t *indices = vertices->ids;
    vertices->ids = NULL;
    return mesh_add_indexed(scene, &model->pools, vertices->count, indices, model->triangle_count, material, report);
}

static glint_result add_model(glint_scene *scene, stl *model, glint_report *report)
{
    if (!model->triangle_count) return report_bad_input(report, "it has no triangles");
    uint32_t material;
    TRY(mesh_add_material(scene, mesh_plain_material(model->face_colors), MESH_PLAIN_NAME, report, &material));
#pragma omp parallel for if (model->triangle_count > PARALLEL_FACETS)
    for (size_t i = 0; i < 9 * model->triangle_count; i++)
        model->pools.positions[i] += 0.0f; /* turns -0 into 0, so that they weld */
    welded vertices;
    glint_result result = weld(model->pools.positions, sizeof(float[3]), 3 * model->triangle_count, &vertices)
                              ? GLINT_OK
                              : report_no_memory(report);
    if (result == GLINT_OK)
        result = model->face_colors ? add_colored(scene, model, &vertices, material, report)
                                    : add_plain(scene, model, &vertices, material, report);
    free(vertices.ids);
    free(vertices.firsts);
    return result;
}

glint_result import_stl(glint_scene *scene, const import_source *source, glint_report *report)
{
    stl model = {0};
    glint_result result;
    if (is_text(source->bytes)) {
        text whole;
        TRY(text_open(source->bytes, report, &whole));
        result = read_text(whole, &model, report);
    } else {
        result = read_binary(source, &model, report);
    }
    if (result == GLINT_OK) result = add_model(scene, &model, report);
    mesh_pools_destroy(&model.pools);
    free(model.face_colors);
    return result;
}
