/* Rendering one picture to its end, with a progress display, a checkpoint and an ear for interrupts. */
#ifndef GLINT_CLI_FRAME_H
#define GLINT_CLI_FRAME_H

#include "cli/checkpoint.h"
#include "cli/pictures.h"
#include "cli/progress.h"

typedef struct cli_frame {
    cli_progress *display;
    uint32_t index, count; /* among the frames that the display covers */
    cli_checkpoint checkpoint;
    const glint_settings *settings;
} cli_frame;

/* Finds what would stop the pictures or the checkpoint, which may be NULL, from being written. */
glint_result cli_outputs_check(const cli_pictures *pictures, const char *checkpoint, glint_report *report);

/* Renders to the end or to an interrupt, and saves the checkpoint when that is due. */
glint_result cli_frame_accumulate(cli_frame *self, glint_renderer *renderer, glint_report *report);

void cli_say_rejected(glint_progress progress);

/* `renderer` has just been created or restarted with `settings`. `checkpoint_path` may be NULL. Writes the pictures,
   partial ones after an interrupt, and gives the exit status. */
int cli_render_frame(glint_renderer *renderer, const glint_settings *settings, const char *checkpoint_path,
                     const cli_pictures *pictures);

#endif
