/* Typed values of a JSON document, with errors that name their place. The first error sticks: after it every entry is
   absent, so a reader may run on and look at the status once. Readers give false, and leave `out` alone, when an entry
   is absent or wrong. */
#ifndef GLINT_IMPORT_JSON_ENTRY_H
#define GLINT_IMPORT_JSON_ENTRY_H

#include "base/array.h"
#include "base/vector.h"
#include "import/json_value.h"

typedef struct entry_status {
    glint_result result;
    glint_report *report;
} entry_status;

typedef struct entry {
    entry_status *status;
    json_t *value; /* NULL if absent */
    const struct entry *parent;
    const char *key; /* or NULL, and then `index` is its place in a list */
    size_t index;
    const char *known_keys[33]; /* those asked for so far, then NULL */
    size_t known_key_count;
} entry;

static inline bool entry_ok(const entry *any)
{
    return any->status->result == GLINT_OK;
}

/* Both give false. */
bool entry_fail(const entry *at, const char *format, ...) PRINTF_LIKE(2);
bool entry_no_memory(const entry *at);

/* Takes the result of a call that used the status's report. Make such calls only while entry_ok. */
bool entry_check(const entry *at, glint_result result);

entry entry_optional(entry *object, const char *key);
entry entry_required(entry *object, const char *key);

/* Refuses the keys that were not asked for, and gives entry_ok. */
bool entry_close(const entry *object);

/* For objects whose keys are the user's names. */
bool entry_is_object(const entry *object);
entry entry_named(const entry *object, const char *key);

size_t entry_list_length(const entry *list);
entry entry_item(const entry *list, size_t index);

bool entry_flag(entry from, bool *out);
bool entry_text(entry from, const char **out);
bool entry_number(entry from, number_range range, double *out);
bool entry_float(entry from, number_range range, float *out);
bool entry_whole(entry from, uint32_t lowest, uint32_t highest, uint32_t *out);

/* A list of exactly `count` numbers. */
bool entry_numbers(entry from, number_range range, size_t count, double *out);

/* The same, or one number that stands for them all. */
bool entry_spread(entry from, number_range range, size_t count, double *out);

bool entry_vector(entry from, dvec3 *out);
bool entry_color(entry from, double highest, float out[3]);

/* The word's index among `words`, which ends with NULL; -1 if absent or wrong. */
int entry_choice(entry from, const char *const *words);

#endif
