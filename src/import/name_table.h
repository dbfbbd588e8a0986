/* Numbers by name. All zeros is an empty table. */
#ifndef GLINT_IMPORT_NAME_TABLE_H
#define GLINT_IMPORT_NAME_TABLE_H

#include "scene/material.h"

typedef struct name_table {
    struct json_t *entries;
} name_table;

/* SCENE_NONE if the name is not there. */
uint32_t name_table_find(const name_table *table, const char *name);

/* Copies the name, which may be in any encoding. */
glint_result name_table_set(name_table *table, const char *name, uint32_t value, glint_report *report);

void name_table_destroy(name_table *table);

#endif
