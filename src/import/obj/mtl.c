#include "import/obj/mtl.h"

#include "base/report.h"
#include "import/import.h"
#include "import/mesh/mesh.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_FILES = 1024, MAX_UNDEFINED_NOTES = 8 };

/* A definition as it is read. */
typedef struct mtl_reader {
    mtl_library *library;
    size_t file;
    mtl_values values;
    scene_material material;
    mtl_unsettled unsettled;
} mtl_reader;

static glint_result find_definitions(mtl_library *library, glint_report *report)
{
    size_t index = library->files.count - 1, first = library->definitions.count;
    mtl_file *file = &library->files.items[index];
    text rest;
    TRY(text_open(file->bytes, report, &rest));
    text start = rest;
    file->is_blenders = text_is(text_word(&start), "#") && text_is(text_word(&start), "blender");
    while (rest.at < rest.end) {
        text line = text_line(&rest), keyword = text_word(&line);
        if (!text_is(keyword, "newmtl")) continue;
        uint32_t count = (uint32_t)library->definitions.count;
        if (count > first) library->definitions.items[count - 1].body.end = keyword.at;
        if (!array_push(&library->definitions, (mtl_definition){index, rest})) return report_no_memory(report);
        TRY(name_table_set(&library->definition_names, text_name(line).chars, count, report));
    }
    return GLINT_OK;
}

/* Takes over `path`. */
static glint_result read_file(mtl_library *library, char *path, glint_report *report)
{
    char *real_path = realpath(path, NULL);
    bool is_new = real_path && name_table_find(&library->seen_files, real_path) == SCENE_NONE;
    glint_result result = is_new ? name_table_set(&library->seen_files, real_path, 0, report) : GLINT_OK;
    free(real_path);
    if (is_new && result == GLINT_OK && !array_reserve(&library->files, library->files.count + 1))
        result = report_no_memory(report);
    if (!is_new || result != GLINT_OK) {
        free(path);
        return result;
    }
    mtl_file *file = &library->files.items[library->files.count++];
    *file = (mtl_file){.path = path};
    TRY(file_read(path, report, &file->bytes));
    result = find_definitions(library, report);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

static glint_result find_file(mtl_library *library, const char *name, glint_report *report, char **path)
{
    if (++library->named_files > MAX_FILES)
        return report_bad_input(report, "it names more material files than the limit of %d", MAX_FILES);
    *path = import_find_file(library->model_path, name, report);
    return GLINT_OK;
}

/* A model that was renamed along with its materials still names the old file. */
static glint_result replace_missing(mtl_library *library, const char *name, glint_report *report)
{
    const char *model = library->model_path, *slash = strrchr(model, '/'), *stem = slash ? slash + 1 : model;
    text_string twin;
    snprintf(twin.chars, sizeof twin.chars, "%.*smtl", (int)(strlen(stem) - strlen(path_extension(stem))), stem);
    char *path = import_find_file(model, twin.chars, report);
    report_note(report, "%s: the material file \"%s\" is missing, so %s stands in", model, name,
                path ? twin.chars : "a plain material");
    library->misses_a_file |= !path;
    return path ? read_file(library, path, report) : GLINT_OK;
}

/* The statement is one name with spaces in it, or several names that each end in .mtl. */
glint_result mtl_read_libraries(mtl_library *library, text names, glint_report *report)
{
    while (text_has_more(&names)) {
        text span = names, word;
        do
            word = text_word(&names);
        while (word.at < word.end && (text_length(word) < 4 || !text_is((text){word.end - 4, word.end}, ".mtl")));
        span.end = names.at;
        text_string name = text_name(span);
        char key[sizeof name + 1], *path = NULL;
        snprintf(key, sizeof key, "\"%s", name.chars); /* unlike any real path */
        if (name_table_find(&library->seen_files, key) != SCENE_NONE) continue;
        TRY(name_table_set(&library->seen_files, key, 0, report));
        TRY(find_file(library, name.chars, report, &path));
        TRY(path ? read_file(library, path, report) : replace_missing(library, name.chars, report));
    }
    return GLINT_OK;
}

static glint_result read_value(mtl_reader *reader, mtl_key key, text line, glint_report *report)
{
    text after = line, word = text_word(&after);
    if (text_is(word, "spectral") || !text_has_more(&line)) return GLINT_OK;
    if (text_is(word, "xyz") || text_is(word, "-halo")) line = after;
    double values[3];
    TRY(text_finite_number(&line, report, &values[0]));
    bool has_three = (key < MTL_NS || key == MTL_PS) && text_has_more(&line);
    for (int c = 1; c < 3; c++) {
        values[c] = values[0];
        if (has_three) TRY(text_finite_number(&line, report, &values[c]));
    }
    reader->values.has[key] = true;
    reader->values.of[key] = v3(values[0], values[1], values[2]);
    return GLINT_OK;
}

typedef struct map_options {
    double scale[3], offset[3], bump_scale;
    bool clamps;
    uint32_t channel; /* or SCENE_NONE */
} map_options;

/* Takes at most `most` numbers, but never the line's last word, which belongs to the file's name. */
static void take_numbers(text *line, double *out, int most)
{
    double value;
    text after = *line;
    for (int i = 0; i < most && text_number(&after, &value) && text_skip_blanks(&after); i++) {
        if (isfinite(value)) out[i] = clamp(value, -1e6, 1e6);
        *line = after;
    }
}

static bool take_option(text *line, map_options *options)
{
    text rest = *line, word = text_word(&rest);
    double ignored[3];
    if (text_is(word, "-s")) {
        take_numbers(&rest, options->scale, 3);
    } else if (text_is(word, "-o")) {
        take_numbers(&rest, options->offset, 3);
    } else if (text_is(word, "-bm")) {
        take_numbers(&rest, &options->bump_scale, 1);
    } else if (text_is(word, "-t") || text_is(word, "-mm")) {
        take_numbers(&rest, ignored, text_is(word, "-t") ? 3 : 2);
    } else if (text_is(word, "-clamp")) {
        options->clamps = text_is(text_word(&rest), "on");
    } else if (text_is(word, "-imfchan")) {
        static const char *const channels[] = {"r", "g", "b", "m"};
        text channel = text_word(&rest);
        for (uint32_t i = 0; i < COUNT_OF(channels); i++)
            if (text_is(channel, channels[i])) options->channel = i;
    } else if (text_is(word, "-blendu") || text_is(word, "-blendv") || text_is(word, "-cc") ||
               text_is(word, "-boost") || text_is(word, "-texres") || text_is(word, "-type") ||
               text_is(word, "-colorspace")) {
        text_word(&rest);
    } else {
        return false;
    }
    *line = rest;
    return true;
}

static glint_result find_image(mtl_reader *reader, const char *name, glint_report *report, uint32_t *image)
{
    mtl_library *library = reader->library;
    char key[sizeof(text_string) + 32];
    snprintf(key, sizeof key, "%zu %s", reader->file, name);
    uint32_t known = name_table_find(&library->image_names, key);
    *image = known - 1;
    if (known != SCENE_NONE) return GLINT_OK;
    TRY(import_image_file(library->scene, library->files.items[reader->file].path, name, report, image));
    return name_table_set(&library->image_names, key, *image + 1, report);
}

/* Options come before the name, and from some exporters after it. */
static text take_name_and_options(text line, map_options *options)
{
    while (take_option(&line, options)) {
    }
    text name = line;
    for (name.end = name.at; text_skip_blanks(&line); name.end = text_word(&line).end) {
        text after = line;
        double value;
        if (name.end > name.at && text_is(text_word(&after), "-bm") && text_number(&after, &value)) {
            if (isfinite(value)) options->bump_scale = clamp(value, -1e6, 1e6);
            break;
        }
    }
    return name;
}

static glint_result read_map(mtl_reader *reader, text keyword, scene_slot slot, text line, glint_report *report)
{
    map_options options = {.scale = {1, 1, 1}, .bump_scale = 1, .channel = SCENE_NONE};
    text_string name = text_name(take_name_and_options(line, &options));
    bool is_bump = slot == SCENE_SLOT_NORMAL && !text_is(keyword, "norm") && !text_is(keyword, "map_kn");
    bool is_shininess = text_is(keyword, "map_ns");
    scene_texture *texture = &reader->material.textures[slot];
    if (!name.chars[0] || ((is_bump || is_shininess) && texture->image != SCENE_NONE)) return GLINT_OK;
    uint32_t image;
    TRY(find_image(reader, name.chars, report, &image));
    if (slot == SCENE_SLOT_BASE_COLOR) reader->values.misses_color_map = image == SCENE_NONE;
    if (image == SCENE_NONE) return GLINT_OK;

    texture->image = image;
    texture->channel = options.channel == SCENE_NONE ? 0 : options.channel;
    texture->wrap[0] = texture->wrap[1] = options.clamps ? SCENE_WRAP_CLAMP : SCENE_WRAP_REPEAT;
    /* The options measure v upwards. */
    v3_store(v3(options.scale[0], 0, options.offset[0]), texture->transform[0]);
    v3_store(v3(0, options.scale[1], 1 - options.scale[1] - options.offset[1]), texture->transform[1]);
    if (slot == SCENE_SLOT_ALPHA) reader->unsettled.has_alpha_map = options.channel == SCENE_NONE;
    if (slot == SCENE_SLOT_ROUGHNESS) reader->values.has_shininess_map = is_shininess;
    if (slot == SCENE_SLOT_NORMAL) {
        reader->unsettled.has_bump_map = is_bump;
        reader->material.normal_scale = (float)options.bump_scale;
    }
    return GLINT_OK;
}

static glint_result read_statement(mtl_reader *reader, text line, glint_report *report)
{
    static const char *const keys[MTL_KEY_COUNT] = {"kd",    "ks", "ke", "ka", "tf", "ns",  "ni",    "d",     "tr",
                                                    "illum", "pr", "pm", "ps", "pc", "pcr", "aniso", "anisor"};
    static const struct {
        const char *keyword;
        scene_slot slot;
    } maps[] = {
        {"map_kd", SCENE_SLOT_BASE_COLOR}, {"map_ks", SCENE_SLOT_SPECULAR_COLOR}, {"map_ke", SCENE_SLOT_EMISSION},
        {"map_d", SCENE_SLOT_ALPHA},       {"map_ns", SCENE_SLOT_ROUGHNESS},      {"map_pr", SCENE_SLOT_ROUGHNESS},
        {"map_pm", SCENE_SLOT_METALLIC},   {"map_ps", SCENE_SLOT_SHEEN_COLOR},    {"norm", SCENE_SLOT_NORMAL},
        {"map_kn", SCENE_SLOT_NORMAL},     {"map_bump", SCENE_SLOT_NORMAL},       {"bump", SCENE_SLOT_NORMAL},
    };
    text keyword = text_word(&line);
    for (mtl_key key = 0; key < MTL_KEY_COUNT; key++)
        if (text_is(keyword, keys[key])) return read_value(reader, key, line, report);
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (text_is(keyword, maps[i].keyword)) return read_map(reader, keyword, maps[i].slot, line, report);
    if (reader->values.is_blenders && (text_is(keyword, "map_refl") || text_is(keyword, "refl")))
        return read_map(reader, keyword, SCENE_SLOT_METALLIC, line, report);
    return GLINT_OK;
}

static glint_result add_defined(mtl_library *library, mtl_definition definition, const char *name, glint_report *report,
                                uint32_t *index)
{
    const mtl_file *file = &library->files.items[definition.file];
    mtl_reader reader = {
        .library = library,
        .file = definition.file,
        .values = {.is_blenders = file->is_blenders},
        .material = scene_default_material(),
    };
    while (definition.body.at < definition.body.end) {
        text line = text_line(&definition.body);
        glint_result result = read_statement(&reader, line, report);
        if (result == GLINT_OK) continue;
        text_blame((const char *)file->bytes.data, line.at, result, report);
        report_add_place(report, "%s", file->path);
        return result;
    }
    mtl_set_shading(&reader.material, &reader.values);
    if (reader.material.alpha == 0)
        report_note(report, "%s: \"%s\" is invisible, since it has d 0 or Tr 1", file->path, name);
    TRY(mesh_add_material(library->scene, reader.material, name, report, index));
    reader.unsettled.material = *index;
    if (!reader.unsettled.has_alpha_map && !reader.unsettled.has_bump_map) return GLINT_OK;
    return array_push(&library->unsettled, reader.unsettled) ? GLINT_OK : report_no_memory(report);
}

glint_result mtl_find_material(mtl_library *library, const char *name, glint_report *report, uint32_t *index)
{
    *index = name_table_find(&library->material_names, name);
    if (*index != SCENE_NONE) return GLINT_OK;
    uint32_t definition = name_table_find(&library->definition_names, name);
    if (definition != SCENE_NONE) {
        TRY(add_defined(library, library->definitions.items[definition], name, report, index));
    } else {
        if (name[0] && !library->misses_a_file && ++library->undefined_materials <= MAX_UNDEFINED_NOTES)
            report_note(report, "%s: no material file defines \"%s\", so it is plain", library->model_path, name);
        TRY(mesh_add_material(library->scene, mesh_plain_material(library->has_colors),
                              name[0] ? name : MESH_PLAIN_NAME, report, index));
    }
    return name_table_set(&library->material_names, name, *index, report);
}

void mtl_library_destroy(mtl_library *library)
{
    for (size_t i = 0; i < library->files.count; i++) {
        free(library->files.items[i].path);
        free(library->files.items[i].bytes.data);
    }
    free(library->files.items);
    free(library->definitions.items);
    free(library->unsettled.items);
    name_table_destroy(&library->seen_files);
    name_table_destroy(&library->definition_names);
    name_table_destroy(&library->material_names);
    name_table_destroy(&library->image_names);
}
