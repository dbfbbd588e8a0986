/* Rendering one picture to its end, with a progress display, a checkpoint and an ear for interrupts. */
#ifndef GLINT_CLI_FRAME_H
#define GLINT_CLI_FRAME_H

#include "cli/pictures.h"

/* `renderer` has just been created or restarted with `settings`. `checkpoint_path` may be NULL. Writes the pictures,
   partial ones after an interrupt, and gives the exit status. */
int cli_render_frame(glint_renderer *renderer, const glint_settings *settings, const char *checkpoint_path,
                     const cli_pictures *pictures);

#endif
