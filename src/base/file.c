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
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return report_bad_input(report, "%s: %s", path, strerror(errno));
    glint_result result = read_open_file(descriptor, report, out);
    close(descriptor);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

glint_result file_write(const char *path, const void *data, size_t size, glint_report *report)
{
    char *temporary;
    if (asprintf(&temporary, "%s.%d.part", path, (int)gettid()) < 0) return report_no_memory(report);
    FILE *file = fopen(temporary, "wbe");
    bool written = file && fwrite(data, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    if (file && fclose(file) != 0) written = false;
    glint_result result = GLINT_OK;
    if (!written || rename(temporary, path) != 0) {
        result = report_fail(report, GLINT_ERROR_OUTPUT, "%s: %s", path, strerror(errno));
        unlink(temporary);
    }
    free(temporary);
    return result;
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
