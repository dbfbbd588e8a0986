/* Filling in a glint_report. Every text is made printable here. */
#ifndef GLINT_BASE_REPORT_H
#define GLINT_BASE_REPORT_H

#include "glint/base.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Returns early with a failed result. For functions that own nothing yet. */
#define TRY(call)                              \
    do {                                       \
        glint_result tried_ = (call);          \
        if (tried_ != GLINT_OK) return tried_; \
    } while (0)

/* Sets the error and gives `result`. A macro, so that static analysis sees what it gives. */
#define report_fail(report, result, ...) (report_set_error(report, __VA_ARGS__), (result))
#define report_bad_input(report, ...) report_fail(report, GLINT_ERROR_INPUT, __VA_ARGS__)
#define report_no_memory(report) report_fail(report, GLINT_ERROR_MEMORY, "out of memory")

void report_set_error(glint_report *report, const char *format, ...) PRINTF_LIKE(2);

/* Puts "PLACE: " before the error, as it passes up through a caller that knows the file or the element. */
void report_add_place(glint_report *report, const char *format, ...) PRINTF_LIKE(2);

void report_note(glint_report *report, const char *format, ...) PRINTF_LIKE(2);

#endif
