/* A first pass counts each piece's vertices, so that the second can store them in place and resolve negative indices.
 */
#include "import/obj/obj_file.h"

#include "base/report.h"
#include "import/parallel.h"

#include <stdlib.h>

static const char *const list_names[OBJ_LIST_COUNT] = {"vertex", "texture coordinate", "normal"};

/* One thread's way through a piece. */
typedef struct piece_reader {
    const obj_file *file;
    obj_piece piece;
    size_t seen[OBJ_LIST_COUNT]; /* in the file so far */
} piece_reader;

/* A backslash at the end of a vertex or a face continues it. Elsewhere it is more likely the end of a folder's name.
   The line's end becomes a vertical tab, which is a blank that still counts as a line. */
static void join_lines(text rest)
{
    if (!memchr(rest.at, '\\', text_length(rest))) return;
    for (bool continues = false; rest.at < rest.end;) {
        text line = text_line(&rest), words = line, keyword = text_word(&words);
        char *end = line.end;
        line = text_trim(line);
        bool is_data = continues || text_is(keyword, "f") || (text_length(keyword) && *keyword.at == 'v');
        continues = is_data && line.end > line.at && line.end[-1] == '\\' && end < rest.end &&
                    !memchr(line.at, '#', text_length(line));
        if (continues) line.end[-1] = ' ', *end = '\v';
    }
}

static obj_list list_of(text keyword)
{
    if (text_is(keyword, "v")) return OBJ_POSITIONS;
    return text_is(keyword, "vt") ? OBJ_UVS : text_is(keyword, "vn") ? OBJ_NORMALS : OBJ_LIST_COUNT;
}

static glint_result count_piece(void *context, size_t index, glint_report *report)
{
    (void)report;
    obj_file *file = context;
    size_t counts[OBJ_LIST_COUNT + 1] = {0};
    for (text rest = file->spans.items[index]; rest.at < rest.end;) {
        text line = text_line(&rest);
        counts[list_of(text_word(&line))]++;
    }
    memcpy(file->pieces[index].before, counts, sizeof file->pieces[index].before);
    return GLINT_OK;
}

static glint_result allocate_lists(obj_file *file, glint_report *report)
{
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        for (size_t i = 0; i < file->spans.count; i++) {
            size_t own = file->pieces[i].before[list];
            file->pieces[i].before[list] = file->counts[list];
            file->counts[list] += own;
        }
        if (file->counts[list] > MESH_MAX_POOL)
            return report_bad_input(report, "more %s lines than the limit of %u", list_names[list], MESH_MAX_POOL);
    }
    file->exact_positions = mesh_allocate(file->counts[OBJ_POSITIONS], sizeof(double[3]));
    file->pools.uvs = mesh_allocate(file->counts[OBJ_UVS], sizeof(float[2]));
    file->pools.normals = mesh_allocate(file->counts[OBJ_NORMALS], sizeof(float[3]));
    /* Untouched unless there are colours. Alpha marks the vertices that have one. */
    file->pools.colors = calloc(file->counts[OBJ_POSITIONS] + 1, sizeof(float[4]));
    bool ok = file->exact_positions && file->pools.uvs && file->pools.normals && file->pools.colors;
    return ok ? GLINT_OK : report_no_memory(report);
}

/* A position may be followed by a weight, a colour, or a colour and alpha. Other values may be NaN, as exporters write
   for faces with no area. */
static glint_result read_vertex(piece_reader *reader, obj_list list, text *line, glint_report *report)
{
    double values[7] = {0};
    size_t count = 0, needed = list == OBJ_UVS ? 1 : 3, index = reader->seen[list]++;
    for (; count < needed || (count < COUNT_OF(values) && text_has_more(line)); count++)
        if ((list == OBJ_POSITIONS && count < 3) || !text_number(line, &values[count]))
            TRY(text_finite_number(line, report, &values[count]));
    const mesh_pools *pools = &reader->file->pools;
    if (list == OBJ_UVS) mesh_store_uv(values[0], values[1], pools->uvs + 2 * index);
    if (list == OBJ_NORMALS) v3_store(v3(values[0], values[1], values[2]), pools->normals + 3 * index);
    if (list != OBJ_POSITIONS) return GLINT_OK;
    memcpy(reader->file->exact_positions + 3 * index, values, sizeof(double[3]));
    if (count < 6) return GLINT_OK;
    v3_store(v3(values[3], values[4], values[5]), pools->colors + 4 * index);
    pools->colors[4 * index + 3] = 1;
    reader->piece.has_colors = true;
    return GLINT_OK;
}

/* Takes a whole number, which is 0 if absent. */
static int64_t take_index(text *line)
{
    bool is_negative = line->at < line->end && *line->at == '-';
    if (is_negative || (line->at < line->end && *line->at == '+')) line->at++;
    int64_t value = 0;
    for (; line->at < line->end && *line->at >= '0' && *line->at <= '9'; line->at++)
        if (value < INT64_MAX / 16) value = value * 10 + (*line->at - '0');
    return is_negative ? -value : value;
}

static glint_result read_corner(piece_reader *reader, text *line, glint_report *report)
{
    text start = *line;
    int64_t written[OBJ_LIST_COUNT] = {take_index(line)};
    for (obj_list list = OBJ_UVS; list < OBJ_LIST_COUNT && line->at < line->end && *line->at == '/'; list++) {
        line->at++;
        written[list] = take_index(line);
    }
    if (line->at < line->end && !text_is_blank(*line->at)) {
        text word = text_word(&start);
        return report_bad_input(report, "\"%.*s\" is not a corner of a face, such as 1, 1/2, 1//3 or 1/2/3",
                                TEXT_QUOTED(word));
    }
    uint32_t places[OBJ_LIST_COUNT];
    for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
        int64_t count = (int64_t)reader->file->counts[list];
        int64_t place = written[list] + (written[list] < 0 ? (int64_t)reader->seen[list] : -1);
        /* Some exporters write indices for a list that they leave out. */
        bool is_absent = list != OBJ_POSITIONS && (written[list] == 0 || count == 0);
        if (!is_absent && (place < 0 || place >= count))
            return report_bad_input(report, "%s index %lld is out of range: the file has %lld, counted from 1",
                                    list_names[list], (long long)written[list], (long long)count);
        places[list] = is_absent ? SCENE_NONE : (uint32_t)place;
    }
    mesh_corner corner = {places[OBJ_POSITIONS], places[OBJ_UVS], places[OBJ_NORMALS]};
    return array_push(&reader->piece.corners, corner) ? GLINT_OK : report_no_memory(report);
}

static glint_result read_face(piece_reader *reader, text *line, glint_report *report)
{
    obj_piece *piece = &reader->piece;
    size_t size = 0;
    for (; text_has_more(line); size++)
        TRY(read_corner(reader, line, report));
    if (size < 3) {
        if (line->end == reader->file->whole.end) return report_bad_input(report, "the file is cut short in a face");
        piece->corners.count -= size;
        piece->has_lines = true;
        return GLINT_OK;
    }
    TRY(mesh_check_triangle_count(size - 2, report));
    obj_run *run = &piece->runs.items[piece->runs.count - 1];
    run->face_count++;
    run->triangle_count += size - 2;
    return array_push(&piece->face_sizes, (uint32_t)size) ? GLINT_OK : report_no_memory(report);
}

static bool is_among(text keyword, const char *const *words)
{
    while (*words && !text_is(keyword, *words))
        words++;
    return *words;
}

static void pass_over(obj_piece *piece, text keyword)
{
    static const char *const harmless[] = {"vp",  "mg",       "usemap",   "maplib",     "lod",       "bevel", "cstype",
                                           "deg", "c_interp", "d_interp", "shadow_obj", "trace_obj", "bmat",  "step",
                                           "end", "parm",     "trim",     "hole",       "ctech",     "stech", NULL};
    if (text_is(keyword, "l") || text_is(keyword, "p"))
        piece->has_lines = true;
    else if (text_is(keyword, "curv") || text_is(keyword, "curv2") || text_is(keyword, "surf"))
        piece->has_curves = true;
    else if (!piece->unknown.at && !is_among(keyword, harmless))
        piece->unknown = keyword;
}

static glint_result read_statement(piece_reader *reader, text *line, glint_report *report)
{
    if (!text_has_more(line)) return GLINT_OK;
    text keyword = text_word(line);
    if (text_is(keyword, "f")) return read_face(reader, line, report);
    if (list_of(keyword) != OBJ_LIST_COUNT) return read_vertex(reader, list_of(keyword), line, report);
    obj_run run = {.value = *line};
    if (text_is(keyword, "mtllib")) run.setting = OBJ_LIBRARY;
    if (text_is(keyword, "usemtl")) run.setting = OBJ_MATERIAL;
    if (text_is(keyword, "o") || text_is(keyword, "g")) run.setting = OBJ_GROUP;
    if (text_is(keyword, "s")) run.setting = OBJ_SMOOTHING;
    if (run.setting != OBJ_NOTHING) return array_push(&reader->piece.runs, run) ? GLINT_OK : report_no_memory(report);
    /* Skipping a vertex would shift every later index. */
    if ((*keyword.at == 'v' || *keyword.at == 'f') && (keyword.at[1] < 'a' || keyword.at[1] > 'z'))
        return report_bad_input(report, "\"%.*s\" needs a plain space after its first letter", TEXT_QUOTED(keyword));
    pass_over(&reader->piece, keyword);
    return GLINT_OK;
}

static glint_result read_piece(void *context, size_t index, glint_report *report)
{
    obj_file *file = context;
    piece_reader reader = {.file = file, .piece = file->pieces[index]};
    memcpy(reader.seen, reader.piece.before, sizeof reader.seen);
    glint_result result = array_push(&reader.piece.runs, (obj_run){0}) ? GLINT_OK : report_no_memory(report);
    text rest = file->spans.items[index], line = rest;
    while (rest.at < rest.end && result == GLINT_OK) {
        line = text_line(&rest);
        result = read_statement(&reader, &line, report);
    }
    file->pieces[index] = reader.piece;
    return text_blame(file->whole.at, line.at, result, report);
}

static void settle_colors(obj_file *file)
{
    bool has_colors = false;
    for (size_t i = 0; i < file->spans.count; i++)
        has_colors |= file->pieces[i].has_colors;
    float *colors = file->pools.colors;
    if (!has_colors) {
        free(colors);
        file->pools.colors = NULL;
        return;
    }
    for (size_t i = 0; i < file->counts[OBJ_POSITIONS]; i++)
        if (colors[4 * i + 3] == 0) v3_store(v3(INFINITY, INFINITY, INFINITY), colors + 4 * i);
    mesh_decode_colors(colors, file->counts[OBJ_POSITIONS], 0);
}

glint_result obj_file_read(obj_file *file, file_bytes bytes, glint_report *report)
{
    TRY(text_open(bytes, report, &file->whole));
    join_lines(file->whole);
    TRY(text_split(file->whole, "", report, &file->spans));
    if (!(file->pieces = calloc(file->spans.count + 1, sizeof *file->pieces))) return report_no_memory(report);
    TRY(parallel_run(file->spans.count, count_piece, file, report));
    TRY(allocate_lists(file, report));
    TRY(parallel_run(file->spans.count, read_piece, file, report));
    TRY(mesh_set_positions(&file->pools, file->exact_positions, file->counts[OBJ_POSITIONS], report));
    free(file->exact_positions);
    file->exact_positions = NULL;
    settle_colors(file);
    return GLINT_OK;
}

void obj_piece_destroy(obj_piece *piece)
{
    free(piece->runs.items);
    free(piece->face_sizes.items);
    free(piece->corners.items);
    *piece = (obj_piece){0};
}

void obj_file_destroy(obj_file *file)
{
    for (size_t i = 0; file->pieces && i < file->spans.count; i++)
        obj_piece_destroy(&file->pieces[i]);
    free(file->pieces);
    free(file->spans.items);
    free(file->exact_positions);
    mesh_pools_destroy(&file->pools);
}
