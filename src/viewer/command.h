/* The `glint render` command that reproduces a view. */
#ifndef GLINT_VIEWER_COMMAND_H
#define GLINT_VIEWER_COMMAND_H

#include "glint/render.h"

#include <stdio.h>

/* Prints it as one line for a POSIX shell, with no control codes. `options` say how the scene was loaded. */
void command_print(FILE *stream, const char *scene, const glint_options *options, const glint_settings *settings,
                   const glint_device_desc *device, const char *output, uint32_t frame);

#endif
