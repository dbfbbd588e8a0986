/* The files of one frame of a sequence: in each name, the last run of # stands for the frame's number. */
#ifndef GLINT_CLI_NUMBERED_H
#define GLINT_CLI_NUMBERED_H

#include "cli/pictures.h"

typedef struct cli_numbered {
    cli_pictures finished;
    cli_pictures partial;   /* where an interrupted frame goes, so that it cannot pass as finished */
    const char *checkpoint; /* may be NULL */
} cli_numbered;

/* `checkpoint` may be NULL. Destroy `out` whatever the result. */
glint_result cli_numbered_create(const cli_pictures *patterns, const char *checkpoint, uint32_t frame,
                                 glint_report *report, cli_numbered *out);
void cli_numbered_destroy(cli_numbered *files);

/* Pictures appear whole or not at all, so one that exists is finished. */
bool cli_numbered_is_finished(const cli_numbered *files);

#endif
