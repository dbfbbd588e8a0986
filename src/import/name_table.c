/* A jansson object is a seeded hash table, so no choice of names makes it slow. */
#include "import/name_table.h"

#include "base/report.h"

#include <jansson.h>

uint32_t name_table_find(const name_table *table, const char *name)
{
    const json_t *value = json_object_get(table->entries, name);
    return value ? (uint32_t)json_integer_value(value) : SCENE_NONE;
}

glint_result name_table_set(name_table *table, const char *name, uint32_t value, glint_report *report)
{
    if (!table->entries) table->entries = json_object();
    if (json_object_set_new_nocheck(table->entries, name, json_integer(value)) != 0) return report_no_memory(report);
    return GLINT_OK;
}

void name_table_destroy(name_table *table)
{
    json_decref(table->entries);
    table->entries = NULL;
}
