/* Whole files in and out. Errors name the path. */
#ifndef GLINT_BASE_FILE_H
#define GLINT_BASE_FILE_H

#include "glint/base.h"

#include <limits.h>
#include <stdio.h>

typedef struct file_bytes {
    uint8_t *data; /* followed by a zero byte; free it */
    size_t size;
} file_bytes;

/* Reads a regular file. Devices and pipes are refused, since they may never end. */
glint_result file_read(const char *path, glint_report *report, file_bytes *out);

/* Replaces the file with these bytes, or leaves it as it was. Follows links, and keeps the file's permissions. */
glint_result file_write(const char *path, const void *data, size_t size, glint_report *report);

/* The same for a file that `write` streams out. Its errors need not name the path. */
typedef glint_result file_writer(const void *user, FILE *stream, glint_report *report);
glint_result file_write_with(const char *path, file_writer *write, const void *user, glint_report *report);

/* fwrite, with the cause of a failure. */
glint_result file_put(FILE *stream, const void *data, size_t size, glint_report *report);

/* Makes an empty folder under $TMPDIR, or else the system's own. The caller removes it. */
glint_result file_make_temporary_folder(glint_report *report, char path[PATH_MAX]);

/* What follows the name's last dot, or "". Compare it with strcasecmp. */
const char *path_extension(const char *path);

/* `name` as seen from the folder that holds `file`. Free it; NULL when memory runs out. */
char *path_beside(const char *file, const char *name);

#endif
