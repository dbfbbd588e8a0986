/* A record is one line of a text file. In a binary one, a first pass proves that all of them lie inside the file. */
#include "import/ply/ply.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>

static inline uint64_t load_bits(const char *at, size_t size, bool is_big_endian)
{
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    switch (size) {
    case 1:
        return (uint8_t)*at;
    case 2:
        memcpy(&two, at, sizeof two);
        return is_big_endian ? be16toh(two) : le16toh(two);
    case 4:
        memcpy(&four, at, sizeof four);
        return is_big_endian ? be32toh(four) : le32toh(four);
    default:
        memcpy(&eight, at, sizeof eight);
        return is_big_endian ? be64toh(eight) : le64toh(eight);
    }
}

static inline double take_binary(text *rest, ply_type type, ply_format format)
{
    union {
        uint64_t bits;
        double real;
    } wide = {load_bits(rest->at, ply_type_size(type), format == PLY_BIG_ENDIAN)};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    rest->at += ply_type_size(type);
    switch (type) {
    case PLY_I8:
        return (int8_t)wide.bits;
    case PLY_I16:
        return (int16_t)wide.bits;
    case PLY_I32:
        return (int32_t)wide.bits;
    case PLY_U64:
        return (double)wide.bits;
    case PLY_F32:
        return narrow.real;
    case PLY_F64:
        return wide.real;
    default:
        return (double)(int64_t)wide.bits;
    }
}

static inline glint_result take(text *rest, ply_type type, ply_format format, glint_report *report, double *out)
{
    if (format != PLY_TEXT) {
        *out = take_binary(rest, type, format);
        return GLINT_OK;
    }
    return text_number(rest, out) ? GLINT_OK : text_finite_number(rest, report, out);
}

/* Whether a list of this many items of this size fits in what is left. */
static bool is_length(double length, size_t item_size, text rest)
{
    return length >= 0 && length * (double)item_size <= (double)text_length(rest) && length == (double)(int64_t)length;
}

static bool skip_binary_record(text *rest, const ply_element *element, ply_format format)
{
    for (size_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        double length = 1;
        if (property->is_list) {
            if (text_length(*rest) < ply_type_size(property->length_type)) return false;
            length = take_binary(rest, property->length_type, format);
        }
        if (!is_length(length, ply_type_size(property->type), *rest)) return false;
        rest->at += (size_t)(int64_t)length * ply_type_size(property->type);
    }
    return true;
}

/* Of a binary record without lists; otherwise 0. */
static size_t fixed_size(const ply_file *file, const ply_element *element)
{
    size_t size = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        if (element->properties.items[i].is_list || file->format == PLY_TEXT) return 0;
        size += ply_type_size(element->properties.items[i].type);
    }
    return size;
}

/* Gives how many of the records are there. */
static size_t skip_records(const ply_file *file, const ply_element *element, size_t count, text *rest)
{
    size_t size = fixed_size(file, element), skipped = 0;
    if (size) {
        skipped = count < text_length(*rest) / size ? count : text_length(*rest) / size;
        rest->at += skipped * size;
    } else if (file->format == PLY_TEXT) {
        for (; skipped < count && text_skip_blanks(rest); skipped++)
            text_line(rest);
    } else {
        while (skipped < count && skip_binary_record(rest, element, file->format))
            skipped++;
    }
    return skipped;
}

static size_t block_length(const ply_element *element, size_t block)
{
    size_t left = element->count - block * PLY_BLOCK;
    return left < PLY_BLOCK ? left : PLY_BLOCK;
}

glint_result ply_find_blocks(ply_file *file, glint_report *report, text *surplus)
{
    text rest = {file->data, file->whole.end};
    for (size_t i = 0; i < file->elements.count; i++) {
        ply_element *element = &file->elements.items[i];
        for (size_t block = 0; element->properties.count && block * PLY_BLOCK < element->count; block++) {
            if (!array_push(&element->blocks, rest.at)) return report_no_memory(report);
            size_t found = skip_records(file, element, block_length(element, block), &rest);
            if (found < block_length(element, block))
                return report_bad_input(report, "cut short or damaged: it declares %zu of \"%.*s\" and holds %zu",
                                        element->count, TEXT_QUOTED(element->name), block * PLY_BLOCK + found);
        }
    }
    *surplus = rest;
    return GLINT_OK;
}

static glint_result read_list(text *rest, const ply_property *property, ply_format format, ply_list *list,
                              glint_report *report)
{
    double length, ignored;
    TRY(take(rest, property->length_type, format, report, &length));
    if (!is_length(length, 1, *rest)) return report_bad_input(report, "a list of %g values is not there", length);
    size_t count = (size_t)(int64_t)length;
    if (list && !array_reserve(list, count)) return report_no_memory(report);
    if (list) list->count = count;
    for (size_t i = 0; i < count; i++)
        TRY(take(rest, property->type, format, report, list ? &list->items[i] : &ignored));
    return GLINT_OK;
}

static glint_result read_record(text *rest, const ply_element *element, ply_format format, ply_record *record,
                                glint_report *report)
{
    for (size_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        ply_list *list = property->role == PLY_INDICES      ? &record->indices
                         : property->role == PLY_CORNER_UVS ? &record->corner_uvs
                                                            : NULL;
        TRY(property->is_list ? read_list(rest, property, format, list, report)
                              : take(rest, property->type, format, report, &record->values[property->role]));
    }
    if (format != PLY_TEXT || !text_has_more(rest)) return GLINT_OK;
    text word = text_word(rest);
    return report_bad_input(report, "it has more values than the header declares, from \"%.*s\"", TEXT_QUOTED(word));
}

glint_result ply_read_block(const ply_file *file, const ply_element *element, size_t block, ply_user *use,
                            void *context, glint_report *report)
{
    text rest = {element->blocks.items[block], file->whole.end}, line = rest;
    bool is_text = file->format == PLY_TEXT;
    ply_record record = {0};
    glint_result result = GLINT_OK;
    size_t index = block * PLY_BLOCK;
    for (size_t end = index + block_length(element, block); index < end && result == GLINT_OK; index++) {
        if (is_text && text_skip_blanks(&rest)) line = text_line(&rest);
        result = read_record(is_text ? &line : &rest, element, file->format, &record, report);
        if (result == GLINT_OK) result = use(context, &record, index, report);
    }
    free(record.indices.items);
    free(record.corner_uvs.items);
    if (result != GLINT_ERROR_INPUT) return result;
    report_add_place(report, "%.*s %zu of %zu", TEXT_QUOTED(element->name), index, element->count);
    return is_text ? text_blame(file->whole.at, line.at, result, report) : result;
}
