#include "viewer/watch.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* All zeros for a missing file. */
typedef struct stamp {
    int64_t inode, size, seconds, nanoseconds;
} stamp;

typedef struct watched_file {
    struct watched_file *next;
    stamp seen;
    char path[];
} watched_file;

/* The status time, unlike the modification time, moves even when a copy keeps its source's date. */
static stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return (stamp){0};
    return (stamp){(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

bool watch_add(watch *files, const char *path)
{
    size_t size = strlen(path) + 1;
    watched_file *file = malloc(sizeof *file + size);
    if (!file) return false;
    file->next = files->files;
    file->seen = stamp_of(path);
    memcpy(file->path, path, size);
    files->files = file;
    files->count++;
    return true;
}

void watch_clear(watch *files)
{
    for (watched_file *file = files->files, *next; file; file = next) {
        next = file->next;
        free(file);
    }
    *files = (watch){0};
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void keep_path(void *path)
{
    (void)path;
}

void watch_take(watch *files, watch *newer)
{
    void *paths = NULL;
    watched_file **end = &newer->files;
    for (; *end; end = &(*end)->next)
        tsearch((*end)->path, &paths, compare_paths);
    for (watched_file *file = files->files, *next; file; file = next) {
        next = file->next;
        if (tfind(file->path, &paths, compare_paths)) {
            free(file);
            continue;
        }
        file->next = NULL;
        *end = file;
        end = &file->next;
        newer->count++;
    }
    tdestroy(paths, keep_path);
    *files = *newer;
    *newer = (watch){0};
}

bool watch_poll(watch *files)
{
    bool was_unsettled = files->is_unsettled;
    files->is_unsettled = false;
    for (watched_file *file = files->files; file; file = file->next) {
        stamp now = stamp_of(file->path);
        files->is_unsettled |= memcmp(&now, &file->seen, sizeof now) != 0;
        file->seen = now;
    }
    return was_unsettled && !files->is_unsettled;
}
