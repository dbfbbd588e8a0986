/* What every test includes: cmocka, and assertions on results and numbers. */
#ifndef GLINT_TESTS_TEST_H
#define GLINT_TESTS_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/array.h"
#include "glint/glint.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Collects its notes in test_notes, a line each. */
extern glint_report test_report;
extern char test_notes[16384];

#define assert_ok(call)                                                        \
    do {                                                                       \
        if ((call) != GLINT_OK) test_stop("%s: %s", #call, test_report.error); \
    } while (0)

#define assert_contains(text, part)                                                \
    do {                                                                           \
        if (!strstr(text, part)) test_stop("\"%s\" is not in \"%s\"", part, text); \
    } while (0)

/* NaN fails. */
#define assert_near(actual, expected, tolerance)                                                    \
    do {                                                                                            \
        double actual_ = (actual), expected_ = (expected), tolerance_ = (tolerance);                \
        if (!(fabs(actual_ - expected_) <= tolerance_))                                             \
            test_stop("%s is %.9g, not %.9g within %.3g", #actual, actual_, expected_, tolerance_); \
    } while (0)

/* Fails the test; unlike cmocka's fail_msg, it is known not to return. */
#define test_stop(...) test_stop_at(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void test_stop_at(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Text with no zero byte inside it. Free it. */
char *test_format(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* Paths last until the program ends. */

/* A name in a folder of this program's own, which is removed at exit. */
const char *test_scratch_path(const char *name);
const char *test_write_bytes(const char *name, const void *data, size_t size);
const char *test_write_text(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A file under $GLINT_TEST_DATA. Skips the test if that is not set. */
const char *test_data_path(const char *name);

#endif
