/* Errors and notes. A value's place is found by searching for it, so that reading a good file keeps no paths. */
#include "import/gltf/document.h"

#include "import/json_value.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_NOTES = 100 };

static bool find_place(json_t *within, const json_t *wanted, phrase *place)
{
    if (within == wanted) return true;
    for (size_t i = 0; i < json_array_size(within); i++) {
        if (!find_place(json_array_get(within, i), wanted, place)) continue;
        place_prepend(place, NULL, i);
        return true;
    }
    for (void *member = json_object_iter(within); member; member = json_object_iter_next(within, member)) {
        if (!find_place(json_object_iter_value(member), wanted, place)) continue;
        place_prepend(place, json_object_iter_key(member), 0);
        return true;
    }
    return false;
}

bool gltf_check(gltf_document *doc, glint_result result, const json_t *object, const char *key)
{
    if (result == GLINT_OK || !gltf_ok(doc)) return gltf_ok(doc);
    doc->result = result;
    phrase place = {0};
    if (key) place_prepend(&place, key, 0);
    if (object) find_place(doc->root, object, &place);
    if (place.text[0]) report_add_place(doc->report, "%s", place.text);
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
