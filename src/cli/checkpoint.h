/* When a render's checkpoint is read and saved. Each function does nothing if there is no path. */
#ifndef GLINT_CLI_CHECKPOINT_H
#define GLINT_CLI_CHECKPOINT_H

#include "cli/cli.h"

typedef struct cli_checkpoint {
    const char *path;
    uint32_t samples;  /* that the file holds */
    double start, due; /* on the clock of glint_seconds */
    double seconds;    /* spent saving */
    uint32_t saves;
} cli_checkpoint;

/* Resumes from the file if it is there. */
glint_result cli_checkpoint_start(cli_checkpoint *checkpoint, glint_renderer *renderer, const glint_settings *settings,
                                  glint_report *report);

bool cli_checkpoint_is_due(const cli_checkpoint *checkpoint);

/* Saves any new samples, and gives the exit status. A failure is printed, and leaves the last checkpoint. */
int cli_checkpoint_save(cli_checkpoint *checkpoint, glint_renderer *renderer);

/* Says what the file holds. */
void cli_checkpoint_say(const cli_checkpoint *checkpoint);

#endif
