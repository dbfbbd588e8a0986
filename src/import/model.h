/* Reading a model file of any format, and moving what it brought. */
#ifndef GLINT_IMPORT_MODEL_H
#define GLINT_IMPORT_MODEL_H

#include "import/import.h"

/* Leaves the model in its own axes; `up` is the axis that its format usually has upwards. Errors name the file. */
glint_result model_read(glint_scene *scene, const char *path, const char *variant, glint_report *report, glint_up *up);

/* The rotation that turns this axis to +Y. */
affine model_upright(glint_up up);

/* As in glTF, scale changes neither a light's intensity nor its range. */
void model_move_light(scene_light *light, const affine *transform);
void model_move_camera(glint_camera *camera, const affine *transform);

#endif
