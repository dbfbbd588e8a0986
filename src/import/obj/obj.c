/* OBJ's faces to meshes: one for each pair of a group and a material. */
#include "import/import.h"

#include "base/report.h"
#include "import/mesh/polygon.h"
#include "import/obj/mtl.h"
#include "import/obj/obj_file.h"
#include "import/parallel.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct obj_part {
    text name;
    uint32_t material;
    size_t triangle_count;
    mesh_corner *corners;
} obj_part;

typedef struct obj_model {
    obj_file file;
    mtl_library library;
    name_table part_keys;
    ARRAY_OF(obj_part) parts;
} obj_model;

/* What holds for the next faces. */
typedef struct obj_state {
    text group, material;
    uint32_t smoothing; /* a corner's normal where it gives none */
    uint32_t part;      /* SCENE_NONE until it is looked up */
} obj_state;

static glint_result read_libraries(obj_model *model, glint_report *report)
{
    for (size_t i = 0; i < model->file.spans.count; i++) {
        const obj_piece *piece = &model->file.pieces[i];
        for (size_t k = 0; k < piece->runs.count; k++)
            if (piece->runs.items[k].setting == OBJ_LIBRARY)
                TRY(mtl_read_libraries(&model->library, piece->runs.items[k].value, report));
    }
    return GLINT_OK;
}

static uint32_t read_smoothing(text value)
{
    double group = 0;
    if (!text_number(&value, &group) && text_is(text_word(&value), "on")) group = 1;
    return group >= 1 && isfinite(group) ? MESH_SMOOTH + (uint32_t)fmod(group, INT32_MAX) : SCENE_NONE;
}

static glint_result find_part(obj_model *model, obj_state *state, glint_report *report)
{
    obj_part part = {.name = state->group};
    TRY(mtl_find_material(&model->library, text_name(state->material).chars, report, &part.material));
    char key[sizeof(text_string) + 16];
    snprintf(key, sizeof key, "%u %s", part.material, text_name(state->group).chars);
    state->part = name_table_find(&model->part_keys, key);
    if (state->part != SCENE_NONE) return GLINT_OK;
    state->part = (uint32_t)model->parts.count;
    if (!array_push(&model->parts, part)) return report_no_memory(report);
    return name_table_set(&model->part_keys, key, state->part, report);
}

static glint_result assign_run(obj_model *model, obj_run *run, obj_state *state, glint_report *report)
{
    if (run->setting == OBJ_SMOOTHING) state->smoothing = read_smoothing(run->value);
    if (run->setting == OBJ_GROUP || run->setting == OBJ_MATERIAL) {
        *(run->setting == OBJ_GROUP ? &state->group : &state->material) = text_trim(run->value);
        state->part = SCENE_NONE;
    }
    if (!run->face_count) return GLINT_OK;
    if (state->part == SCENE_NONE) TRY(find_part(model, state, report));
    obj_part *part = &model->parts.items[state->part];
    run->part = state->part;
    run->smoothing = state->smoothing;
    run->first_triangle = part->triangle_count;
    part->triangle_count += run->triangle_count;
    return GLINT_OK;
}

static glint_result make_parts(obj_model *model, glint_report *report)
{
    text nothing = {model->file.whole.at, model->file.whole.at};
    obj_state state = {.group = nothing, .material = nothing, .smoothing = SCENE_NONE, .part = SCENE_NONE};
    uint64_t triangles = 0;
    for (size_t i = 0; i < model->file.spans.count; i++) {
        const obj_piece *piece = &model->file.pieces[i];
        for (size_t k = 0; k < piece->runs.count; k++) {
            TRY(assign_run(model, &piece->runs.items[k], &state, report));
            triangles += piece->runs.items[k].triangle_count;
        }
    }
    if (!triangles)
        return report_bad_input(report, "it has no faces, and Glint does not draw points, lines or free-form surfaces");
    TRY(mesh_check_triangle_count(triangles, report));
    for (size_t i = 0; i < model->parts.count; i++) {
        obj_part *part = &model->parts.items[i];
        if (!(part->corners = mesh_allocate(part->triangle_count, sizeof(mesh_corner[3]))))
            return report_no_memory(report);
    }
    return GLINT_OK;
}

static glint_result cut_face(polygon *outline, const mesh_corner *corners, size_t size, const float *positions,
                             glint_report *report)
{
    if (!array_reserve(&outline->vertices, size)) return report_no_memory(report);
    outline->vertices.count = size;
    for (size_t i = 0; i < size; i++)
        outline->vertices.items[i] = corners[i].position;
    glint_result result = polygon_cut(outline, positions, report);
    if (result == GLINT_ERROR_INPUT) report_add_place(report, "the face from vertex %u", corners[0].position + 1);
    return result;
}

static glint_result cut_faces(const obj_model *model, const obj_piece *piece, polygon *outline, glint_report *report)
{
    const uint32_t *size = piece->face_sizes.items;
    const mesh_corner *corners = piece->corners.items;
    for (size_t k = 0; k < piece->runs.count; k++) {
        const obj_run *run = &piece->runs.items[k];
        mesh_corner *out = model->parts.items[run->part].corners + 3 * run->first_triangle;
        for (size_t face = 0; face < run->face_count; face++, corners += *size++) {
            TRY(cut_face(outline, corners, *size, model->file.pools.positions, report));
            for (size_t i = 0; i < outline->triangles.count; i++, out++) {
                *out = corners[outline->triangles.items[i]];
                if (out->normal == SCENE_NONE) out->normal = run->smoothing;
            }
        }
    }
    return GLINT_OK;
}

static glint_result cut_piece(void *context, size_t index, glint_report *report)
{
    obj_model *model = context;
    polygon outline = {0};
    glint_result result = cut_faces(model, &model->file.pieces[index], &outline, report);
    polygon_destroy(&outline);
    obj_piece_destroy(&model->file.pieces[index]);
    return result;
}

static void note_skipped(const obj_file *file, const char *path, glint_report *report)
{
    obj_piece all = {0};
    for (size_t i = 0; i < file->spans.count; i++) {
        all.has_lines |= file->pieces[i].has_lines;
        all.has_curves |= file->pieces[i].has_curves;
        if (!all.unknown.at) all.unknown = file->pieces[i].unknown;
    }
    if (all.has_lines) report_note(report, "%s: points and lines are skipped", path);
    if (all.has_curves) report_note(report, "%s: free-form curves and surfaces are skipped", path);
    if (all.unknown.at)
        report_note(report, "%s: unknown statements, such as \"%.*s\", are skipped", path, TEXT_QUOTED(all.unknown));
}

static glint_result read_model(glint_scene *scene, const import_source *source, obj_model *model, glint_report *report)
{
    TRY(obj_file_read(&model->file, source->bytes, report));
    model->library = (mtl_library){.scene = scene, .model_path = source->path, .has_colors = model->file.pools.colors};
    TRY(read_libraries(model, report));
    TRY(make_parts(model, report));
    note_skipped(&model->file, source->path, report);
    TRY(parallel_run(model->file.spans.count, cut_piece, model, report));
    for (size_t i = 0; i < model->parts.count; i++) {
        obj_part *part = &model->parts.items[i];
        text_string name = text_name(part->name);
        TRY(mesh_add_corners(scene, &model->file.pools, part->corners, part->triangle_count, part->material,
                             name.chars[0] ? name.chars : NULL, report));
        free(part->corners);
        part->corners = NULL;
    }
    return mtl_settle_maps(&model->library, report);
}

glint_result import_obj(glint_scene *scene, const import_source *source, glint_report *report)
{
    obj_model model = {0};
    glint_result result = read_model(scene, source, &model, report);
    for (size_t i = 0; i < model.parts.count; i++)
        free(model.parts.items[i].corners);
    free(model.parts.items);
    name_table_destroy(&model.part_keys);
    mtl_library_destroy(&model.library);
    obj_file_destroy(&model.file);
    return result;
}
