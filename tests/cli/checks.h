/* What the tests of the commands share. */
#ifndef GLINT_TESTS_CLI_CHECKS_H
#define GLINT_TESTS_CLI_CHECKS_H

#include "support/program.h"

#include <jansson.h>

/* The program gave `status`, no result, and one error that mentions `cause`. */
void assert_fails(program_result result, int status, const char *cause);

/* The whole output of a run that succeeded. Release it. */
json_t *printed_json(program_result result);

/* A scene whose every pixel has the radiance 0.25, 0.5, 2. */
const char *glowing_scene(void);

/* A one-pixel grey picture. */
const char *write_pixel(const char *name, float value);

#endif
