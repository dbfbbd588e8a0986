/* A glTF file's JSON, and checked reading of its values.

   The first failure is kept, with its place in the JSON, and later ones are dropped. Getters accept a NULL object and
   give their fallback for a bad value, so that callers test gltf_ok only before they rely on what they have read. */
#ifndef GLINT_IMPORT_GLTF_DOCUMENT_H
#define GLINT_IMPORT_GLTF_DOCUMENT_H

#include "base/report.h"
#include "import/import.h"

#include <jansson.h>

#define GLTF_NONE UINT32_MAX

/* The arrays of objects that indices refer to. */
typedef enum gltf_table {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIGHTS,
    GLTF_VARIANTS,
    GLTF_TABLE_COUNT
} gltf_table;

typedef struct gltf_bytes {
    const uint8_t *data;
    size_t size;
} gltf_bytes;

typedef struct gltf_document {
    const char *path;
    glint_report *report;
    glint_result result;
    json_t *root, *tables[GLTF_TABLE_COUNT];
    json_t *notes_given;               /* as keys */
    gltf_bytes binary_chunk;           /* of a .glb */
    uint64_t input_bytes, spent_bytes; /* see gltf_spend */
    ARRAY_OF(void *) kept;
} gltf_document;

/* Parses a .gltf or .glb, told by content, and checks its version and extensions. Close it even if that fails. */
bool gltf_open(gltf_document *doc, const import_source *source, glint_report *report);
void gltf_close(gltf_document *doc);

static inline bool gltf_ok(const gltf_document *doc)
{
    return doc->result == GLINT_OK;
}

/* Blames member `key` of `object`; either may be NULL. Gives false. */
#define gltf_fail(doc, object, key, ...) (gltf_set_error(doc, object, key, __VA_ARGS__), false)
void gltf_set_error(gltf_document *doc, const json_t *object, const char *key, const char *format, ...) PRINTF_LIKE(4);

/* Takes the result of a call that was given the document's report. Make no such call after a failure. */
bool gltf_check(gltf_document *doc, glint_result result, const json_t *object, const char *key);

/* Each text is noted once. */
void gltf_note(gltf_document *doc, const char *format, ...) PRINTF_LIKE(2);

/* Accounts for data about to be produced. Reuse and compression let a tiny file ask for any amount of memory and
   time, so the total is limited in proportion to the bytes read. */
bool gltf_spend(gltf_document *doc, uint64_t count, uint64_t size, const json_t *object);

/* Zeroed memory, accounted for; NULL after any failure. The caller frees the first; the second lasts until closing. */
void *gltf_allocate(gltf_document *doc, size_t count, size_t size, const json_t *object);
void *gltf_allocate_kept(gltf_document *doc, size_t count, size_t size, const json_t *object);

/* Fails the document, for want of memory, unless `is_enough`; gives that back. */
bool gltf_have_memory(gltf_document *doc, bool is_enough);

/* Frees `memory` on closing, and gives it back. NULL stands for a failed allocation. */
void *gltf_keep(gltf_document *doc, void *memory);

uint32_t gltf_count(const gltf_document *doc, gltf_table table);
json_t *gltf_item(const gltf_document *doc, gltf_table table, uint32_t index); /* NULL for GLTF_NONE */

/* Members. One that is null counts as absent. */
json_t *gltf_member(const json_t *object, const char *key);
bool gltf_require(gltf_document *doc, const json_t *object, const char *key);
json_t *gltf_object(gltf_document *doc, const json_t *object, const char *key);
json_t *gltf_array(gltf_document *doc, const json_t *object, const char *key);
json_t *gltf_objects(gltf_document *doc, const json_t *object, const char *key); /* an array of them */
json_t *gltf_extension(gltf_document *doc, const json_t *object, const char *name);
const char *gltf_string(gltf_document *doc, const json_t *object, const char *key, const char *fallback);
bool gltf_flag(gltf_document *doc, const json_t *object, const char *key);

/* Numbers are within the range of a float. `values` holds the fallback. */
double gltf_number(gltf_document *doc, const json_t *object, const char *key, double fallback);
bool gltf_numbers(gltf_document *doc, const json_t *object, const char *key, size_t count, double *values);

/* A whole number from 0 to 2^48, so that offsets and sizes made of a few cannot overflow. */
uint64_t gltf_size(gltf_document *doc, const json_t *object, const char *key, uint64_t fallback);

/* The place of a string among `choices`, which end with NULL; 0 if absent. */
int gltf_choice(gltf_document *doc, const json_t *object, const char *key, const char *const *choices);

/* An index into `table`; GLTF_NONE if absent, and after any failure. */
uint32_t gltf_index(gltf_document *doc, const json_t *object, const char *key, gltf_table table);
uint32_t gltf_required_index(gltf_document *doc, const json_t *object, const char *key, gltf_table table);
uint32_t gltf_index_at(gltf_document *doc, const json_t *array, size_t position, gltf_table table);

/* A copy of the object's name, or else of `fallback`, to free; NULL if there is neither. */
char *gltf_copy_name(gltf_document *doc, const json_t *object, const char *fallback);

const char *gltf_table_name(gltf_table table);

#endif
