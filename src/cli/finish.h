/* The options that finish a frame: passes, a transparent background, a noise target and denoising. */
#ifndef GLINT_CLI_FINISH_H
#define GLINT_CLI_FINISH_H

#include "cli/pictures.h"

typedef struct cli_finish {
    bool has_passes, is_transparent;
    double noise;
} cli_finish;

cli_option cli_passes_option(cli_finish *finish);
cli_option cli_transparent_option(cli_finish *finish);
cli_option cli_noise_option(cli_finish *finish);
cli_option cli_denoise_option(cli_pictures *pictures);

/* Exits if the outputs could not hold the result, or a share of a render could not be merged. Otherwise passes the
   wishes on to `scene`. */
void cli_finish_apply(const cli_finish *finish, const cli_pictures *pictures, bool is_share, glint_options *scene);

/* Finds what would stop the pictures from being denoised. `device` is NULL if nothing is rendered. */
glint_result cli_denoise_check(const cli_pictures *pictures, const glint_device *device, glint_report *report);

/* Denoises the film if the pictures ask for it, and gives the exit status. */
int cli_denoise(const cli_pictures *pictures, glint_film *film, glint_renderer *renderer);

/* cli_pictures_write, after denoising if they ask for it; if that fails, they are written noisy. `renderer` may be
 * NULL. */
int cli_denoise_and_write(const cli_pictures *pictures, glint_film *film, glint_renderer *renderer);

/* How a render with a noise target has ended. */
void cli_say_noise(const glint_renderer *renderer, const glint_settings *settings);

#endif
