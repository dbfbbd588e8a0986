/* Glint's own scene format: docs/scene-format.md. */
#ifndef GLINT_IMPORT_JSON_SCENE_FILE_H
#define GLINT_IMPORT_JSON_SCENE_FILE_H

#include "scene/scene.h"

/* Errors name the file. */
glint_result scene_file_read(glint_scene *scene, const char *path, const glint_options *options, glint_report *report);

#endif
