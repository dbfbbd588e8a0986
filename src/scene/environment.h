/* The latitude and longitude mapping of scene_environment. */
#ifndef GLINT_SCENE_ENVIRONMENT_H
#define GLINT_SCENE_ENVIRONMENT_H

#include "base/vector.h"

/* The direction at (u, v), which run from 0 to 1, right and down from the top left corner. */
static inline dvec3 scene_environment_direction(double u, double v)
{
    double longitude = 2 * M_PI * (u - 0.5), sine = sin(M_PI * v);
    return v3(sine * sin(longitude), cos(M_PI * v), -sine * cos(longitude));
}

#endif
