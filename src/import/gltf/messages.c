/* Errors and notes. A value's place is found by searching for it, so that reading a good file keeps no paths. */
#include "import/gltf/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PLACE_SIZE = 400, MAX_NOTES = 100 };

/* Puts a key, or an index in brackets, before a place such as "primitives[0].mode". */
static void prepend(char place[PLACE_SIZE], const char *step)
{
    char rest[PLACE_SIZE];
    memcpy(rest, place, sizeof rest);
    snprintf(place, PLACE_SIZE, "%.80s%s%.300s", step, rest[0] && rest[0] != '[' ? "." : "", rest);
}

static bool find_place(json_t *within, const json_t *wanted, char place[PLACE_SIZE])
{
    if (within == wanted) return true;
    for (size_t i = 0; i < json_array_size(within); i++) {
        if (!find_place(json_array_get(within, i), wanted, place)) continue;
        char step[32];
        snprintf(step, sizeof step, "[%zu]", i);
        prepend(place, step);
        return true;
    }
    for (void *member = json_object_iter(within); member; member = json_object_iter_next(within, member)) {
        if (!find_place(json_object_iter_value(member), wanted, place)) continue;
        prepend(place, json_object_iter_key(member));
        return true;
    }
    return false;
}

bool gltf_check(gltf_document *doc, glint_result result, const json_t *object, const char *key)
{
    if (result == GLINT_OK || !gltf_ok(doc)) return gltf_ok(doc);
    doc->result = result;
    char place[PLACE_SIZE] = "";
    if (key) prepend(place, key);
    if (object) find_place(doc->root, object, place);
    if (place[0]) report_add_place(doc->report, "%s", place);
    return false;
}

void gltf_set_error(gltf_document *doc, const json_t *object, const char *key, const char *format, ...)
{
    if (!gltf_ok(doc)) return;
    char cause[sizeof doc->report->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gltf_check(doc, report_bad_input(doc->report, "%s", cause), object, key);
}

void gltf_note(gltf_document *doc, const char *format, ...)
{
    if (!gltf_ok(doc) || json_object_size(doc->notes_given) >= MAX_NOTES) return;
    char text[sizeof doc->report->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (json_object_get(doc->notes_given, text)) return;
    json_object_set_new_nocheck(doc->notes_given, text, json_true());
    report_note(doc->report, "%s: %s", doc->path, text);
}
