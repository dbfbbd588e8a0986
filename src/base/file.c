#include "base/file.h"

#include "base/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static glint_result read_open_file(int descriptor, glint_report *report, file_bytes *out)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) return report_bad_input(report, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode)) return report_bad_input(report, "not a regular file");
    size_t size = (size_t)status.st_size, done = 0;
    uint8_t *data = malloc(size + 1);
    if (!data) return report_no_memory(report);
    for (ssize_t got = 1; done < size && got > 0; done += (size_t)got) {
        got = read(descriptor, data + done, size - done);
        if (got < 0) {
            free(data);
            return report_bad_input(report, "%s", strerror(errno));
        }
    }
    data[done] = 0;
    *out = (file_bytes){data, done};
    return GLINT_OK;
}

glint_result file_read(const char *path, glint_report *report, file_bytes *out)
{
    *out = (file_bytes){0};
    if (report->opening) report->opening(report->user, path);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return report_bad_input(report, "%s: %s", path, strerror(errno));
    glint_result result = read_open_file(descriptor, report, out);
    close(descriptor);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

/* A new file that is renamed over its target once it is whole. */
typedef struct replacement {
    char *target, *temporary;
    FILE *file;
} replacement;

static glint_result output_failure(glint_report *report)
{
    return report_fail(report, GLINT_ERROR_OUTPUT, "%s", strerror(errno));
}

static glint_result replacement_open(const char *path, glint_report *report, replacement *out)
{
    *out = (replacement){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return report_fail(report, GLINT_ERROR_OUTPUT, "not a regular file");
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) return output_failure(report);
    unsigned long long unique;
    if (getentropy(&unique, sizeof unique) != 0) return output_failure(report);
    char name[32];
    snprintf(name, sizeof name, ".glint-%016llx.part", unique);
    out->target = exists ? realpath(path, NULL) : strdup(path);
    out->temporary = out->target ? path_beside(out->target, name) : NULL;
    out->file = out->temporary ? fopen(out->temporary, "wbxe") : NULL;
    if (!out->file) return output_failure(report);
    if (exists) fchmod(fileno(out->file), old.st_mode & ACCESSPERMS); /* some file systems have no permissions */
    return GLINT_OK;
}

static glint_result replacement_commit(const replacement *pending, glint_report *report)
{
    bool is_whole = fflush(pending->file) == 0 && !ferror(pending->file) && fsync(fileno(pending->file)) == 0;
    return is_whole && rename(pending->temporary, pending->target) == 0 ? GLINT_OK : output_failure(report);
}

static glint_result replacement_close(replacement *pending, const char *path, glint_result result, glint_report *report)
{
    if (pending->file) {
        fclose(pending->file);
        unlink(pending->temporary);
    }
    free(pending->temporary);
    free(pending->target);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

glint_result file_write_with(const char *path, file_writer *write, const void *user, glint_report *report)
{
    replacement pending;
    glint_result result = replacement_open(path, report, &pending);
    if (result == GLINT_OK) result = write(user, pending.file, report);
    if (result == GLINT_OK) result = replacement_commit(&pending, report);
    return replacement_close(&pending, path, result, report);
}

glint_result glint_check_writable(const char *path, glint_report *report)
{
    replacement pending;
    glint_result result = replacement_open(path, report, &pending);
    return replacement_close(&pending, path, result, report);
}

glint_result file_put(FILE *stream, const void *data, size_t size, glint_report *report)
{
    return size == 0 || fwrite(data, size, 1, stream) == 1 ? GLINT_OK : output_failure(report);
}

static glint_result put_bytes(const void *user, FILE *stream, glint_report *report)
{
    const file_bytes *bytes = user;
    return file_put(stream, bytes->data, bytes->size, report);
}

glint_result file_write(const char *path, const void *data, size_t size, glint_report *report)
{
    return file_write_with(path, put_bytes, &(file_bytes){(uint8_t *)data, size}, report);
}

glint_result file_make_temporary_folder(glint_report *report, char path[PATH_MAX])
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = P_tmpdir;
    snprintf(path, PATH_MAX, "%s/glint-XXXXXX", parent);
    if (mkdtemp(path)) return GLINT_OK;
    return report_fail(report, GLINT_ERROR_OUTPUT, "%s: cannot make a temporary folder: %s", parent, strerror(errno));
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

char *path_beside(const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash - file) + 1 : 0;
    char *path;
    return asprintf(&path, "%.*s%s", folder_length, file, name) < 0 ? NULL : path;
}
