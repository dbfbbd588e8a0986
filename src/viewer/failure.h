/* The viewer's own errors. */
#ifndef GLINT_VIEWER_FAILURE_H
#define GLINT_VIEWER_FAILURE_H

#include "base/report.h"

#include <stdio.h>

/* Sets the report's error and gives `result`. */
#define viewer_fail(report, result, ...) \
    (snprintf((report)->error, sizeof((report)->error), __VA_ARGS__), glint_make_printable((report)->error), (result))
#define viewer_no_memory(report) viewer_fail(report, GLINT_ERROR_MEMORY, "out of memory")

#endif
