/* The layout of a PLY file, and reading its values. */
#ifndef GLINT_IMPORT_PLY_PLY_H
#define GLINT_IMPORT_PLY_PLY_H

#include "base/report.h"
#include "import/text.h"

typedef enum ply_format { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_format;
typedef enum ply_type {
    PLY_I8,
    PLY_U8,
    PLY_I16,
    PLY_U16,
    PLY_I32,
    PLY_U32,
    PLY_I64,
    PLY_U64,
    PLY_F32,
    PLY_F64
} ply_type;

/* What a property means. Those from PLY_INDICES on are lists. */
typedef enum ply_role {
    PLY_UNUSED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_TEXTURE,
    PLY_INDICES,
    PLY_CORNER_UVS,
    PLY_ROLE_COUNT
} ply_role;

enum { PLY_BLOCK = 1 << 13 }; /* records that one thread reads at a time */

typedef struct ply_property {
    ply_role role;
    ply_type type, length_type;
    bool is_list;
} ply_property;

typedef struct ply_element {
    text name;
    size_t count;
    ARRAY_OF(ply_property) properties;
    bool has[PLY_ROLE_COUNT];
    double white;            /* of its colours; 0 if they are floats */
    ARRAY_OF(char *) blocks; /* where every PLY_BLOCK records start */
} ply_element;

typedef struct ply_file {
    text whole;
    ply_format format;
    char *data; /* after the header */
    ARRAY_OF(ply_element) elements;
    text_list texture_names;
    bool is_baked; /* by `glint bake`, so its colours are already lit */
} ply_file;

typedef ARRAY_OF(double) ply_list;

/* All zeros is a fresh one, and one serves record after record. */
typedef struct ply_record {
    double values[PLY_INDICES]; /* by role */
    ply_list indices, corner_uvs;
} ply_record;

static inline size_t ply_type_size(ply_type type)
{
    return type == PLY_F32 ? 4 : type == PLY_F64 ? 8 : (size_t)1 << type / 2;
}

/* header.c */
glint_result ply_read_header(ply_file *file, file_bytes bytes, glint_report *report);
void ply_destroy(ply_file *file);

/* record.c: finds the blocks, and that every record is there. `surplus` is what follows the last one. */
glint_result ply_find_blocks(ply_file *file, glint_report *report, text *surplus);

/* Calls `use` on each record of a block. Errors name the record. */
typedef glint_result ply_user(void *context, const ply_record *record, size_t index, glint_report *report);
glint_result ply_read_block(const ply_file *file, const ply_element *element, size_t block, ply_user *use,
                            void *context, glint_report *report);

#endif
