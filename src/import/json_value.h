/* What the readers of glTF and of scene files share: ranges of numbers, and the wording of places and choices. */
#ifndef GLINT_IMPORT_JSON_VALUE_H
#define GLINT_IMPORT_JSON_VALUE_H

#include "base/report.h"

#include <jansson.h>

typedef struct number_range {
    double lowest, highest;
    bool excludes_lowest, is_whole;
} number_range;

#define FROM_TO(low, high) ((number_range){.lowest = (low), .highest = (high)})
#define OVER_ZERO_TO(high) ((number_range){.highest = (high), .excludes_lowest = true})
#define WHOLE_FROM_TO(low, high) ((number_range){.lowest = (low), .highest = (high), .is_whole = true})

bool is_number_in(const json_t *value, number_range range);

typedef struct phrase {
    char text[640];
} phrase;

phrase phrase_of(const char *format, ...) PRINTF_LIKE(1);

/* Such as "a", "b" or "c". The words end with NULL. */
phrase phrase_of_choices(const char *const *words);

/* Puts a key, or the index if that is NULL, before a place such as "primitives[0].mode". */
void place_prepend(phrase *place, const char *key, size_t index);

#endif
