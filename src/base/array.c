#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < wanted) grown = wanted;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocarray(items, grown, item_size);
    if (!items) return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

int word_index(const char *word, const char *const *words)
{
    for (int i = 0; word && words[i]; i++)
        if (strcmp(word, words[i]) == 0) return i;
    return -1;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_doubles(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
}

void *array_duplicate(const void *data, size_t size, bool *ok)
{
    if (!data || !size) return NULL;
    void *copy = malloc(size);
    if (!copy) *ok = false;
    return copy ? memcpy(copy, data, size) : NULL;
}
