/* Numbers in a film's attributes, with a decimal point whatever the program's locale. */
#ifndef GLINT_FILM_ATTRIBUTE_H
#define GLINT_FILM_ATTRIBUTE_H

#include "base/report.h"
#include "glint/film.h"

glint_result film_print_attribute(glint_film *film, const char *name, glint_report *report, const char *format, ...)
    PRINTF_LIKE(4);

/* 0 unless the attribute is there, and is a number within the limits. */
double film_number(const glint_film *film, const char *name, double lowest, double highest);

#endif
