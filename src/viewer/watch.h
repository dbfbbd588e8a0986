/* Notices when files change, however they are saved: in place, by renaming, or by deleting and creating. */
#ifndef GLINT_VIEWER_WATCH_H
#define GLINT_VIEWER_WATCH_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros watches nothing. */
typedef struct watch {
    struct watched_file *files;
    size_t count;
    bool is_unsettled;
} watch;

/* The file need not exist. Gives false when memory runs out. */
bool watch_add(watch *files, const char *path);
void watch_clear(watch *files);

/* Moves the files of `newer` over, in place of any with the same path. */
void watch_take(watch *files, watch *newer);

/* True once files have changed and then stayed the same from one call to the next, which is when a save is over. */
bool watch_poll(watch *files);

#endif
