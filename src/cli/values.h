/* Option values from text. Each function exits with a message if the whole text is not a value in range. */
#ifndef GLINT_CLI_VALUES_H
#define GLINT_CLI_VALUES_H

#include "cli/cli.h"

/* Stores the value in the option's target. */
void cli_set_option(const cli_option *option, const char *text);

/* Parsers whose `custom` is a glint_options. */
void cli_parse_size(const cli_option *option, const char *text);
void cli_parse_exposure(const cli_option *option, const char *text);

/* Its `custom` is a glint_rectangle. */
void cli_parse_rectangle(const cli_option *option, const char *text);

/* "A..B" with A at most B, or one number for both. Gives false, and does not exit, if it is neither. */
bool cli_read_range(const char *text, uint32_t highest, uint32_t *first, uint32_t *last);

#endif
