/* Typed values of a JSON document, with errors that name their place. The first error sticks: after it every field is
   absent, so a reader may run on and look at the status once. Readers give false, and leave `out` alone, when a field
   is absent or wrong. */
#ifndef GLINT_IMPORT_JSON_FIELD_H
#define GLINT_IMPORT_JSON_FIELD_H

#include "base/array.h"
#include "base/vector.h"
#include "import/json_value.h"

typedef struct field_status {
    glint_result result;
    glint_report *report;
} field_status;

typedef struct field {
    field_status *status;
    json_t *value; /* NULL if absent */
    const struct field *parent;
    const char *key; /* or NULL, and then `index` is its place in a list */
    size_t index;
    const char *known_keys[33]; /* those asked for so far, then NULL */
    size_t known_key_count;
} field;

static inline bool field_ok(const field *any)
{
    return any->status->result == GLINT_OK;
}

/* Both give false. */
bool field_fail(const field *at, const char *format, ...) PRINTF_LIKE(2);
bool field_no_memory(const field *at);

/* Takes the result of a call that used the status's report. Make such calls only while field_ok. */
bool field_check(const field *at, glint_result result);

field field_optional(field *object, const char *key);
field field_required(field *object, const char *key);

/* Refuses the keys that were not asked for, and gives field_ok. */
bool field_close(const field *object);

/* For objects whose keys are the user's names. */
bool field_is_object(const field *object);
field field_named(const field *object, const char *key);

size_t field_list_length(const field *list);
field field_item(const field *list, size_t index);

bool field_flag(field from, bool *out);
bool field_text(field from, const char **out);
bool field_number(field from, number_range range, double *out);
bool field_float(field from, number_range range, float *out);
bool field_whole(field from, uint32_t lowest, uint32_t highest, uint32_t *out);

/* A list of exactly `count` numbers. */
bool field_numbers(field from, number_range range, size_t count, double *out);

/* The same, or one number that stands for them all. */
bool field_spread(field from, number_range range, size_t count, double *out);

bool field_vector(field from, dvec3 *out);
bool field_color(field from, double highest, float out[3]);

/* The word's index among `words`, which ends with NULL; -1 if absent or wrong. */
int field_choice(field from, const char *const *words);

#endif
