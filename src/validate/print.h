/* One printer for each format of report, and what they share. */
#ifndef GLINT_VALIDATE_PRINT_H
#define GLINT_VALIDATE_PRINT_H

#include "glint/validate.h"

#include <stdio.h>

typedef glint_result validation_printer(FILE *stream, const glint_validation *validations, uint32_t count,
                                        glint_report *report);

validation_printer validation_print_text, validation_print_json, validation_print_junit, validation_print_html;

const char *validation_integrator_name(const glint_validation *validation);
uint32_t validation_listed_regions(const glint_validation *validation);

/* The figures behind the verdict, as one sentence that needs no escaping. */
void validation_print_figures(FILE *stream, const glint_validation *validation);

/* One line for each of the worst regions, up to `most`, which needs no escaping. */
void validation_print_regions(FILE *stream, const glint_validation *validation, uint32_t most);

/* Printable text, made safe for XML or HTML, in an element or a quoted attribute. */
void validation_print_escaped(FILE *stream, const char *text);

#endif
