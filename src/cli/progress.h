/* Progress on standard error: a bar on a terminal, and an occasional line in a log. */
#ifndef GLINT_CLI_PROGRESS_H
#define GLINT_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cli_progress {
    bool is_terminal;
    double start, next_due; /* on the clock of glint_seconds */
    double start_fraction;  /* done before the start, by a render that is now resumed */
} cli_progress;

cli_progress cli_progress_start(void);

/* Prints only when it is due. `fraction` is of the whole job, from 0 to 1. */
void cli_progress_show(cli_progress *progress, double fraction, uint32_t samples);

/* Takes the bar away, if one is showing. cli_say does so too, from any thread. */
void cli_progress_clear(void);

typedef struct cli_duration {
    char text[32];
} cli_duration;

/* Such as "0.25 s", "42 s", "3 min 05 s" or "2 h 10 min". */
cli_duration cli_format_duration(double seconds);

#endif
