/* Members of JSON objects, checked for type and range. */
#include "import/gltf/document.h"

#include "import/json_value.h"

#include <float.h>
#include <string.h>

#define ANY_FLOAT FROM_TO(-FLT_MAX, FLT_MAX)

uint32_t gltf_count(const gltf_document *doc, gltf_table table)
{
    return (uint32_t)json_array_size(doc->tables[table]);
}

json_t *gltf_item(const gltf_document *doc, gltf_table table, uint32_t index)
{
    return json_array_get(doc->tables[table], index);
}

json_t *gltf_member(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

bool gltf_require(gltf_document *doc, const json_t *object, const char *key)
{
    return gltf_member(object, key) ? gltf_ok(doc) : gltf_fail(doc, object, key, "is missing");
}

static json_t *typed_member(gltf_document *doc, const json_t *object, const char *key, json_type type, const char *kind)
{
    json_t *value = gltf_member(object, key);
    if (!value || json_typeof(value) == type) return value;
    gltf_set_error(doc, object, key, "must be %s", kind);
    return NULL;
}

json_t *gltf_object(gltf_document *doc, const json_t *object, const char *key)
{
    return typed_member(doc, object, key, JSON_OBJECT, "an object");
}

json_t *gltf_array(gltf_document *doc, const json_t *object, const char *key)
{
    return typed_member(doc, object, key, JSON_ARRAY, "an array");
}

json_t *gltf_objects(gltf_document *doc, const json_t *object, const char *key)
{
    json_t *array = gltf_array(doc, object, key);
    if (!gltf_spend(doc, json_array_size(array), sizeof(json_t), array)) return NULL;
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_is_object(json_array_get(array, i))) continue;
        gltf_set_error(doc, array, NULL, "item %zu must be an object", i);
        return NULL;
    }
    return array;
}

json_t *gltf_extension(gltf_document *doc, const json_t *object, const char *name)
{
    return gltf_object(doc, gltf_object(doc, object, "extensions"), name);
}

const char *gltf_string(gltf_document *doc, const json_t *object, const char *key, const char *fallback)
{
    const json_t *value = typed_member(doc, object, key, JSON_STRING, "a string");
    return value ? json_string_value(value) : fallback;
}

bool gltf_flag(gltf_document *doc, const json_t *object, const char *key)
{
    return !json_is_false(gltf_member(object, key)) && typed_member(doc, object, key, JSON_TRUE, "true or false");
}

double gltf_number(gltf_document *doc, const json_t *object, const char *key, double fallback)
{
    const json_t *value = gltf_member(object, key);
    if (is_number_in(value, ANY_FLOAT)) return json_number_value(value);
    if (value) gltf_set_error(doc, object, key, "must be a number that a float can hold");
    return fallback;
}

bool gltf_numbers(gltf_document *doc, const json_t *object, const char *key, size_t count, double *values)
{
    const json_t *array = gltf_array(doc, object, key);
    if (!array) return false;
    if (json_array_size(array) != count)
        return gltf_fail(doc, array, NULL, "has %zu numbers, but must have %zu", json_array_size(array), count);
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(array, i);
        if (!is_number_in(value, ANY_FLOAT))
            return gltf_fail(doc, array, NULL, "item %zu must be a number that a float can hold", i);
        values[i] = json_number_value(value);
    }
    return true;
}

uint64_t gltf_size(gltf_document *doc, const json_t *object, const char *key, uint64_t fallback)
{
    const json_t *value = gltf_member(object, key);
    if (is_number_in(value, WHOLE_FROM_TO(0, 0x1p48))) return (uint64_t)json_number_value(value);
    if (value) gltf_set_error(doc, object, key, "must be a whole number from 0 to 2^48");
    return fallback;
}

int gltf_choice(gltf_document *doc, const json_t *object, const char *key, const char *const *choices)
{
    const char *text = gltf_string(doc, object, key, choices[0]);
    int choice = word_index(text, choices);
    if (choice >= 0) return choice;
    gltf_set_error(doc, object, key, "\"%.80s\" is not one of %s", text, phrase_of_choices(choices).text);
    return 0;
}

static uint32_t to_index(gltf_document *doc, const json_t *value, const json_t *owner, const char *key,
                         gltf_table table)
{
    double index = json_number_value(value);
    if (!is_number_in(value, WHOLE_FROM_TO(-INFINITY, INFINITY)))
        gltf_set_error(doc, owner, key, "an index into \"%s\" must be a whole number", gltf_table_name(table));
    else if (index < 0 || index >= gltf_count(doc, table))
        gltf_set_error(doc, owner, key, "index %.15g is out of range: \"%s\" has %u", index, gltf_table_name(table),
                       gltf_count(doc, table));
    return gltf_ok(doc) ? (uint32_t)index : GLTF_NONE;
}

uint32_t gltf_index(gltf_document *doc, const json_t *object, const char *key, gltf_table table)
{
    const json_t *value = gltf_member(object, key);
    return value ? to_index(doc, value, object, key, table) : GLTF_NONE;
}

uint32_t gltf_required_index(gltf_document *doc, const json_t *object, const char *key, gltf_table table)
{
    return gltf_require(doc, object, key) ? gltf_index(doc, object, key, table) : GLTF_NONE;
}

uint32_t gltf_index_at(gltf_document *doc, const json_t *array, size_t position, gltf_table table)
{
    return to_index(doc, json_array_get(array, position), array, NULL, table);
}

char *gltf_copy_name(gltf_document *doc, const json_t *object, const char *fallback)
{
    const char *name = gltf_string(doc, object, "name", "");
    if (!name[0]) name = fallback;
    if (!name) return NULL;
    size_t size = strlen(name) + 1;
    char *copy = gltf_allocate(doc, size, 1, object);
    return copy ? memcpy(copy, name, size) : NULL;
}
