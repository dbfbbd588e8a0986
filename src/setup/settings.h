/* The settings of a render: their defaults and their limits. */
#ifndef GLINT_SETUP_SETTINGS_H
#define GLINT_SETUP_SETTINGS_H

#include "glint/scene.h"

glint_result settings_check(const glint_settings *settings, glint_report *report);

/* The options, with the scene's wishes wherever they are silent. */
glint_options settings_merge_wishes(const glint_options *options, const glint_options *wishes);

/* All but the camera and the environment's rotation. `aspect` is the camera's, or 0. Notes the choices that it makes.
 */
glint_settings settings_from_options(const glint_options *options, double aspect, glint_report *report);

/* The first of passes, a transparent background and a noise target that they ask for, in words; or NULL. */
const char *settings_extra_asked_for(const glint_settings *settings);

#endif
