/* Choosing the daylight and the exposure. */
#ifndef GLINT_SETUP_LIGHTING_H
#define GLINT_SETUP_LIGHTING_H

#include "scene/scene.h"

typedef struct lighting_request {
    bool is_metered; /* the exposure is to be chosen too */
    bool is_framed;  /* the camera is Glint's own, outside the scene */
    glint_daylight daylight;
    const glint_vec3 *sun, *lamp; /* NULL unless asked for */
} lighting_request;

/* Adds daylight if no environment is stated and the scene's own light is too little. Notes each choice. */
glint_result lighting_choose(glint_scene *scene, lighting_request request, glint_settings *settings,
                             glint_report *report);

#endif
