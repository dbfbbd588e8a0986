#include "import/ply/ply.h"

#include <math.h>
#include <stdlib.h>

static glint_result read_type(text word, glint_report *report, ply_type *out)
{
    static const char *const names[][2] = {
        {"char", "int8"},   {"uchar", "uint8"}, {"short", "int16"},  {"ushort", "uint16"}, {"int", "int32"},
        {"uint", "uint32"}, {"long", "int64"},  {"ulong", "uint64"}, {"float", "float32"}, {"double", "float64"},
    };
    for (*out = PLY_I8; *out <= PLY_F64; ++*out)
        if (text_is(word, names[*out][0]) || text_is(word, names[*out][1])) return GLINT_OK;
    return report_bad_input(report, "\"%.*s\" is not a type of PLY", TEXT_QUOTED(word));
}

static ply_role role_of(text name, bool is_list)
{
    static const char *const names[PLY_ROLE_COUNT][4] = {
        [PLY_X] = {"x"},
        [PLY_Y] = {"y"},
        [PLY_Z] = {"z"},
        [PLY_NX] = {"nx", "normal_x"},
        [PLY_NY] = {"ny", "normal_y"},
        [PLY_NZ] = {"nz", "normal_z"},
        [PLY_U] = {"u", "s", "texture_u", "texture_s"},
        [PLY_V] = {"v", "t", "texture_v", "texture_t"},
        [PLY_RED] = {"red", "r", "diffuse_red"},
        [PLY_GREEN] = {"green", "g", "diffuse_green"},
        [PLY_BLUE] = {"blue", "b", "diffuse_blue"},
        [PLY_TEXTURE] = {"texnumber"},
        [PLY_INDICES] = {"vertex_indices", "vertex_index"},
        [PLY_CORNER_UVS] = {"texcoord"},
    };
    for (ply_role role = PLY_X; role < PLY_ROLE_COUNT; role++)
        for (size_t i = 0; i < 4 && names[role][i]; i++)
            if (text_is(name, names[role][i]) && is_list == (role >= PLY_INDICES)) return role;
    return PLY_UNUSED;
}

static glint_result read_property(ply_file *file, text line, glint_report *report)
{
    if (!file->elements.count) return report_bad_input(report, "a property comes before any element");
    ply_element *element = &file->elements.items[file->elements.count - 1];
    text type = text_word(&line);
    ply_property property = {.is_list = text_is(type, "list")};
    if (property.is_list) {
        TRY(read_type(text_word(&line), report, &property.length_type));
        type = text_word(&line);
    }
    TRY(read_type(type, report, &property.type));
    property.role = role_of(text_word(&line), property.is_list);
    if (element->has[property.role]) property.role = PLY_UNUSED;
    element->has[property.role] = true;
    if (property.role == PLY_RED && property.type < PLY_F32) element->white = property.type == PLY_U16 ? 65535 : 255;
    return array_push(&element->properties, property) ? GLINT_OK : report_no_memory(report);
}

static glint_result read_element(ply_file *file, text line, glint_report *report)
{
    ply_element element = {.name = text_word(&line)};
    double count;
    TRY(text_finite_number(&line, report, &count));
    if (count < 0 || count != floor(count)) return report_bad_input(report, "%g is not a count", count);
    if (count > (double)text_length(file->whole))
        return report_bad_input(report, "cut short: it declares %.0f of \"%.*s\" in only %zu bytes", count,
                                TEXT_QUOTED(element.name), text_length(file->whole));
    element.count = (size_t)count;
    return array_push(&file->elements, element) ? GLINT_OK : report_no_memory(report);
}

static glint_result read_format(ply_file *file, text line, glint_report *report)
{
    static const char *const names[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    text word = text_word(&line);
    for (file->format = PLY_TEXT; file->format <= PLY_BIG_ENDIAN; file->format++)
        if (text_is(word, names[file->format])) return GLINT_OK;
    return report_bad_input(report, "\"%.*s\" is not a format of PLY", TEXT_QUOTED(word));
}

/* Some writers leave out "comment" before their remarks, so other lines are passed over. */
static glint_result read_header_line(ply_file *file, text keyword, text line, glint_report *report)
{
    if (text_is(keyword, "format")) return read_format(file, line, report);
    if (text_is(keyword, "element")) return read_element(file, line, report);
    if (text_is(keyword, "property")) return read_property(file, line, report);
    if (!text_is(keyword, "comment")) return GLINT_OK;
    text subject = text_word(&line);
    if (text_is(subject, "texturefile"))
        return array_push(&file->texture_names, line) ? GLINT_OK : report_no_memory(report);
    file->is_baked |=
        text_is(subject, "radiosity") && text_is(text_word(&line), "by") && text_is(text_word(&line), "glint");
    return GLINT_OK;
}

glint_result ply_read_header(ply_file *file, file_bytes bytes, glint_report *report)
{
    TRY(text_open(bytes, report, &file->whole));
    text rest = file->whole;
    if (!text_is(text_word(&rest), "ply"))
        return report_bad_input(report, "not a PLY file: it does not start with \"ply\"");
    bool has_format = false;
    while (rest.at < rest.end) {
        text line = text_line(&rest), keyword = text_word(&line);
        if (text_is(keyword, "end_header")) {
            file->data = rest.at;
            return has_format ? GLINT_OK : report_bad_input(report, "the header has no \"format\" line");
        }
        has_format |= text_is(keyword, "format");
        TRY(text_blame(file->whole.at, keyword.at, read_header_line(file, keyword, line, report), report));
    }
    return report_bad_input(report, "cut short: the header has no \"end_header\"");
}

void ply_destroy(ply_file *file)
{
    for (size_t i = 0; i < file->elements.count; i++) {
        free(file->elements.items[i].properties.items);
        free(file->elements.items[i].blocks.items);
    }
    free(file->elements.items);
    free(file->texture_names.items);
}
