/* Growing arrays. All zeros is an empty one; free `items` when done. */
#ifndef GLINT_BASE_ARRAY_H
#define GLINT_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define ARRAY_OF(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Both give false when memory runs out, and leave the array as it was. */
#define array_reserve(array, wanted) \
    ((wanted) <= (array)->capacity || array_grow(&(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))
#define array_push(array, ...) \
    (array_reserve(array, (array)->count + 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

bool array_grow(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size);

/* A copy to free, or NULL for no data. Clears `*ok` when memory runs out. */
void *array_duplicate(const void *data, size_t size, bool *ok);

/* The index of `word` among `words`, which end with NULL; -1 if it is not there, or is NULL. */
int word_index(const char *word, const char *const *words);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Lowest first. None may be NaN. */
void sort_doubles(double *values, size_t count);

#endif
