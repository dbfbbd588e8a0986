/* The picture files that render and merge write. */
#ifndef GLINT_CLI_PICTURES_H
#define GLINT_CLI_PICTURES_H

#include "cli/cli.h"

typedef struct cli_pictures {
    cli_texts paths;
    int is_16_bit;
    bool is_denoised;
} cli_pictures;

/* Entries for a command's options. */
cli_option cli_output_option(cli_pictures *pictures);
cli_option cli_png_bits_option(cli_pictures *pictures);

/* Exits if there is no output; otherwise finds what would stop one from being written. */
glint_result cli_pictures_check(const cli_pictures *pictures, glint_report *report);

/* The output that would replace this file, or NULL. */
const char *cli_pictures_find(const cli_pictures *pictures, const char *path);

/* Gives the exit status. One failure does not stop the rest, which may be the only copies of a long render. */
int cli_pictures_write(const cli_pictures *pictures, const glint_film *film);

#endif
