#include "import/json_value.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool is_number_in(const json_t *value, number_range range)
{
    double number = json_number_value(value);
    bool reaches_lowest = range.excludes_lowest ? number > range.lowest : number >= range.lowest;
    return json_is_number(value) && reaches_lowest && number <= range.highest &&
           (!range.is_whole || number == floor(number));
}

phrase phrase_of(const char *format, ...)
{
    phrase out;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out.text, sizeof out.text, format, arguments);
    va_end(arguments);
    return out;
}

phrase phrase_of_choices(const char *const *words)
{
    phrase list = {0};
    for (size_t i = 0; words[i]; i++)
        list = phrase_of("%s%s\"%s\"", list.text, i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    return list;
}

void place_prepend(phrase *place, const char *key, size_t index)
{
    const char *rest = place->text, *dot = rest[0] && rest[0] != '[' ? "." : "";
    *place = key ? phrase_of("%.80s%s%s", key, dot, rest) : phrase_of("[%zu]%s%s", index, dot, rest);
}
