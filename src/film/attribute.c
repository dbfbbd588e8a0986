#include "film/attribute.h"

#include "glint/scene.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The count if there is none of that name. */
static uint32_t find_attribute(const glint_film *film, const char *name)
{
    uint32_t index = 0;
    while (index < film->attribute_count && strcmp(film->attributes[index].name, name) != 0)
        index++;
    return index;
}

const char *glint_film_attribute(const glint_film *film, const char *name)
{
    uint32_t index = find_attribute(film, name);
    return index < film->attribute_count ? film->attributes[index].text : NULL;
}

glint_result glint_film_set_attribute(glint_film *film, const char *name, const char *text, glint_report *report)
{
    uint32_t index = find_attribute(film, name);
    if (index == GLINT_MAX_ATTRIBUTES)
        return report_bad_input(report, "more attributes than the limit of %d", GLINT_MAX_ATTRIBUTES);
    if (!*name || strlen(name) > GLINT_MAX_NAME)
        return report_bad_input(report, "an attribute's name has from 1 to %d bytes, unlike '%s'", GLINT_MAX_NAME,
                                name);
    glint_attribute attribute = {.text = strdup(text)};
    if (!attribute.text) return report_no_memory(report);
    glint_make_printable(attribute.text);
    snprintf(attribute.name, sizeof attribute.name, "%s", name);
    if (index < film->attribute_count)
        free(film->attributes[index].text);
    else
        film->attribute_count++;
    film->attributes[index] = attribute;
    return GLINT_OK;
}

glint_result film_print_attribute(glint_film *film, const char *name, glint_report *report, const char *format, ...)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", 0);
    if (!plain) return report_no_memory(report);
    locale_t own = uselocale(plain);
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    freelocale(uselocale(own));
    return glint_film_set_attribute(film, name, text, report);
}

double film_number(const glint_film *film, const char *name, double lowest, double highest)
{
    const char *text = glint_film_attribute(film, name);
    locale_t plain = text ? newlocale(LC_ALL_MASK, "C", 0) : 0;
    if (!plain) return 0;
    double value = strtod_l(text, NULL, plain);
    freelocale(plain);
    return value >= lowest && value <= highest ? value : 0;
}

glint_look glint_film_look(const glint_film *film)
{
    glint_look look = {.exposure = (float)film_number(film, "exposure", -GLINT_MAX_EXPOSURE, GLINT_MAX_EXPOSURE)};
    const char *name = glint_film_attribute(film, "tone");
    for (glint_tone tone = 0; name && glint_tone_name(tone); tone++)
        if (strcmp(name, glint_tone_name(tone)) == 0) look.tone = tone;
    return look;
}

glint_result glint_film_set_look(glint_film *film, glint_look look, glint_report *report)
{
    if (!glint_tone_name(look.tone)) return report_bad_input(report, "there is no tone curve %d", (int)look.tone);
    TRY(film_print_attribute(film, "exposure", report, "%.9g", look.exposure));
    return glint_film_set_attribute(film, "tone", glint_tone_name(look.tone), report);
}
