/* Checks on the files that renders leave. */
#ifndef GLINT_TESTS_FILMS_H
#define GLINT_TESTS_FILMS_H

#include "support/test.h"

#define CORNELL_BOX (GLINT_SOURCE_DIR "/scenes/cornell-box.json")

/* Destroy it. */
glint_film test_read_film(const char *path);

uint32_t test_recorded_samples(const char *path);

void assert_same_bytes(const char *path, const char *other_path);

/* The call is refused as bad input, and the error mentions `cause`. */
#define assert_bad_input(call, cause)              \
    do {                                           \
        assert_int_equal(call, GLINT_ERROR_INPUT); \
        assert_contains(test_report.error, cause); \
    } while (0)

#endif
