/* An OBJ file's statements, read in pieces by many threads. */
#ifndef GLINT_IMPORT_OBJ_OBJ_FILE_H
#define GLINT_IMPORT_OBJ_OBJ_FILE_H

#include "import/mesh/mesh.h"
#include "import/text.h"

typedef enum obj_list { OBJ_POSITIONS, OBJ_UVS, OBJ_NORMALS, OBJ_LIST_COUNT } obj_list;
typedef enum obj_setting { OBJ_NOTHING, OBJ_LIBRARY, OBJ_MATERIAL, OBJ_GROUP, OBJ_SMOOTHING } obj_setting;

/* A statement that holds for later faces, and the faces up to the next one or the piece's end. */
typedef struct obj_run {
    obj_setting setting;
    text value;
    size_t face_count, triangle_count;

    /* For whoever gathers the faces. */
    uint32_t part, smoothing;
    size_t first_triangle; /* in its part */
} obj_run;

typedef struct obj_piece {
    size_t before[OBJ_LIST_COUNT]; /* entries in the pieces before it */
    ARRAY_OF(obj_run) runs;
    ARRAY_OF(uint32_t) face_sizes;
    ARRAY_OF(mesh_corner) corners;
    bool has_colors, has_lines, has_curves;
    text unknown; /* its first keyword that is not OBJ's */
} obj_piece;

typedef struct obj_file {
    text whole;
    text_list spans;
    obj_piece *pieces; /* one for each span */
    size_t counts[OBJ_LIST_COUNT];
    double *exact_positions;
    mesh_pools pools;
} obj_file;

/* Checks every index. `file` starts as all zeros; destroy it whatever the outcome. */
glint_result obj_file_read(obj_file *file, file_bytes bytes, glint_report *report);
void obj_piece_destroy(obj_piece *piece);
void obj_file_destroy(obj_file *file);

#endif
