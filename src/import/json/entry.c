#include "import/json/entry.h"

#include "scene/scene.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

bool entry_check(const entry *at, glint_result result)
{
    if (result == GLINT_OK) return true;
    phrase place = {0};
    for (const entry *step = at; step->parent; step = step->parent)
        place_prepend(&place, step->key, step->index);
    if (place.text[0]) report_add_place(at->status->report, "%s", place.text);
    at->status->result = result;
    return false;
}

bool entry_fail(const entry *at, const char *format, ...)
{
    if (!entry_ok(at)) return false;
    char cause[sizeof at->status->report->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return entry_check(at, report_bad_input(at->status->report, "%s", cause));
}

bool entry_no_memory(const entry *at)
{
    return entry_ok(at) && entry_check(at, report_no_memory(at->status->report));
}

static bool expected(const entry *at, const char *what)
{
    const json_t *value = at->value;
    if (json_is_number(value)) return entry_fail(at, "expected %s, not %.12g", what, json_number_value(value));
    if (json_is_string(value)) return entry_fail(at, "expected %s, not \"%.80s\"", what, json_string_value(value));
    if (json_is_array(value)) return entry_fail(at, "expected %s, not a list of %zu", what, json_array_size(value));
    const char *word = json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false";
    return entry_fail(at, "expected %s, not %s", what, json_is_object(value) ? "an object" : word);
}

static bool is_present(const entry *at)
{
    return at->value && entry_ok(at);
}

bool entry_is_object(const entry *object)
{
    return is_present(object) && (json_is_object(object->value) || expected(object, "an object"));
}

entry entry_named(const entry *object, const char *key)
{
    json_t *value = entry_is_object(object) ? json_object_get(object->value, key) : NULL;
    return (entry){.status = object->status, .value = value, .parent = object, .key = key};
}

entry entry_optional(entry *object, const char *key)
{
    if (word_index(key, object->known_keys) < 0) {
        assert(object->known_key_count + 1 < COUNT_OF(object->known_keys));
        object->known_keys[object->known_key_count++] = key;
    }
    return entry_named(object, key);
}

entry entry_required(entry *object, const char *key)
{
    entry member = entry_optional(object, key);
    if (object->value && !member.value) entry_fail(object, "\"%s\" is missing", key);
    return member;
}

bool entry_close(const entry *object)
{
    if (!entry_is_object(object)) return entry_ok(object);
    const char *key;
    json_t *value;
    json_object_foreach(object->value, key, value)
    {
        if (word_index(key, object->known_keys) >= 0) continue;
        phrase known = phrase_of_choices(object->known_keys);
        return entry_fail(object, "unknown key \"%.80s\"; expected %s", key, known.text);
    }
    return true;
}

size_t entry_list_length(const entry *list)
{
    return is_present(list) && (json_is_array(list->value) || expected(list, "a list")) ? json_array_size(list->value)
                                                                                        : 0;
}

entry entry_item(const entry *list, size_t index)
{
    return (entry){.status = list->status, .value = json_array_get(list->value, index), .parent = list, .index = index};
}

bool entry_flag(entry from, bool *out)
{
    if (!is_present(&from)) return false;
    if (!json_is_boolean(from.value)) return expected(&from, "true or false");
    *out = json_is_true(from.value);
    return true;
}

bool entry_text(entry from, const char **out)
{
    if (!is_present(&from)) return false;
    if (!json_is_string(from.value)) return expected(&from, "text in quotes");
    *out = json_string_value(from.value);
    return true;
}

bool entry_number(entry from, number_range range, double *out)
{
    if (!is_present(&from)) return false;
    if (is_number_in(from.value, range)) {
        *out = json_number_value(from.value);
        return true;
    }
    phrase wanted = phrase_of("a %snumber %s %.10g %s %.10g", range.is_whole ? "whole " : "",
                              range.excludes_lowest ? "over" : "from", range.lowest,
                              range.excludes_lowest ? "and up to" : "to", range.highest);
    return expected(&from, wanted.text);
}

bool entry_float(entry from, number_range range, float *out)
{
    double value = 0;
    if (!entry_number(from, range, &value)) return false;
    *out = (float)value;
    return true;
}

bool entry_whole(entry from, uint32_t lowest, uint32_t highest, uint32_t *out)
{
    double value = 0;
    if (!entry_number(from, WHOLE_FROM_TO(lowest, highest), &value)) return false;
    *out = (uint32_t)value;
    return true;
}

static bool read_list(const entry *from, number_range range, size_t count, const char *alternative, double *out)
{
    if (!is_present(from)) return false;
    if (json_array_size(from->value) != count)
        return expected(from, phrase_of("%sa list of %zu numbers", alternative, count).text);
    for (size_t i = 0; i < count; i++)
        if (!entry_number(entry_item(from, i), range, &out[i])) return false;
    return true;
}

bool entry_numbers(entry from, number_range range, size_t count, double *out)
{
    return read_list(&from, range, count, "", out);
}

bool entry_spread(entry from, number_range range, size_t count, double *out)
{
    if (!json_is_number(from.value)) return read_list(&from, range, count, "a number or ", out);
    if (!entry_number(from, range, out)) return false;
    for (size_t i = 1; i < count; i++)
        out[i] = out[0];
    return true;
}

bool entry_vector(entry from, dvec3 *out)
{
    double xyz[3] = {0};
    if (!entry_numbers(from, FROM_TO(-SCENE_MAX_COORDINATE, SCENE_MAX_COORDINATE), 3, xyz)) return false;
    *out = v3(xyz[0], xyz[1], xyz[2]);
    return true;
}

bool entry_color(entry from, double highest, float out[3])
{
    double rgb[3] = {0};
    if (!entry_spread(from, FROM_TO(0, highest), 3, rgb)) return false;
    v3_store(v3(rgb[0], rgb[1], rgb[2]), out);
    return true;
}

int entry_choice(entry from, const char *const *words)
{
    if (!is_present(&from)) return -1;
    int choice = word_index(json_string_value(from.value), words);
    if (choice < 0) expected(&from, phrase_of_choices(words).text);
    return choice;
}
