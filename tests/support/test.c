#include "support/test.h"

#include "base/file.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

char test_notes[16384];

static void keep_note(void *user, const char *text)
{
    (void)user;
    size_t used = strlen(test_notes);
    snprintf(test_notes + used, sizeof test_notes - used, "%s\n", text);
}

glint_report test_report = {.note = keep_note};

void test_stop_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

char *test_format(const char *format, va_list arguments)
{
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0) test_stop("out of memory");
    assert_int_equal(strlen(text), length);
    return text;
}

static ARRAY_OF(char *) paths;
static char scratch_folder[] = "/tmp/glint-test-XXXXXX";

static const char *join(const char *folder, const char *name)
{
    char *path;
    if (asprintf(&path, "%s/%s", folder, name) < 0 || !array_push(&paths, path)) test_stop("out of memory");
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_scratch_path(const char *name)
{
    static bool exists;
    if (!exists) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
        exists = true;
    }
    return join(scratch_folder, name);
}

const char *test_write_bytes(const char *name, const void *data, size_t size)
{
    const char *path = test_scratch_path(name);
    assert_ok(file_write(path, data, size, &test_report));
    return path;
}

const char *test_write_text(const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = test_format(format, arguments);
    va_end(arguments);
    const char *path = test_write_bytes(name, text, strlen(text));
    free(text);
    return path;
}

const char *test_data_path(const char *name)
{
    const char *folder = getenv("GLINT_TEST_DATA");
    if (!folder) skip();
    return join(folder, name);
}
