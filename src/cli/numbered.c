#include "cli/numbered.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *with_number(const char *pattern, uint32_t frame)
{
    const char *last = strrchr(pattern, '#'), *first = last;
    if (!last) return strdup(pattern);
    while (first > pattern && first[-1] == '#')
        first--;
    char *path;
    int length =
        asprintf(&path, "%.*s%0*u%s", (int)(first - pattern), pattern, (int)(last + 1 - first), frame, last + 1);
    return length < 0 ? NULL : path;
}

static char *as_partial(const char *path)
{
    const char *dot = strrchr(path, '.'), *extension = dot ? dot : path + strlen(path);
    char *partial;
    return asprintf(&partial, "%.*s.partial%s", (int)(extension - path), path, extension) < 0 ? NULL : partial;
}

glint_result cli_numbered_create(const cli_pictures *patterns, const char *checkpoint, uint32_t frame,
                                 glint_report *report, cli_numbered *out)
{
    *out = (cli_numbered){*patterns, *patterns, checkpoint ? with_number(checkpoint, frame) : NULL};
    bool has_memory = out->checkpoint || !checkpoint;
    for (int i = 0; i < patterns->paths.count; i++) {
        const char *path = out->finished.paths.items[i] = with_number(patterns->paths.items[i], frame);
        out->partial.paths.items[i] = path ? as_partial(path) : NULL;
        has_memory = has_memory && out->partial.paths.items[i];
    }
    return has_memory ? GLINT_OK : report_no_memory(report);
}

void cli_numbered_destroy(cli_numbered *files)
{
    for (int i = 0; i < files->finished.paths.count; i++) {
        free((char *)files->finished.paths.items[i]);
        free((char *)files->partial.paths.items[i]);
    }
    free((char *)files->checkpoint);
    *files = (cli_numbered){0};
}

bool cli_numbered_is_finished(const cli_numbered *files)
{
    for (int i = 0; i < files->finished.paths.count; i++) {
        struct stat file;
        if (stat(files->finished.paths.items[i], &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0)
            return false;
    }
    return true;
}
