/* What both comparisons share. */
#ifndef GLINT_VALIDATE_FINDINGS_H
#define GLINT_VALIDATE_FINDINGS_H

#include "base/vector.h"
#include "glint/validate.h"

/* A share of the value: the error that Vulkan allows its sine and cosine, the least exact functions that shaders use.
 */
#define VALIDATE_ROUNDING 0x1p-11

static inline double channel_sum(dvec3 rgb)
{
    return rgb.x + rgb.y + rgb.z;
}

/* Makes room for the pictures and the map of failures, at the size of the validation's settings. */
glint_result findings_create(glint_validation *validation, glint_report *report);

/* Counts a failing region, and keeps it if it is among the worst. `side` is that of its tile; 0 for the whole picture.
 */
void findings_add(glint_validation *validation, glint_region region, uint8_t side);

/* Sets the measured bias and the verdict, once the pictures, the regions and the detectable bias are there. */
void findings_conclude(glint_validation *validation, double wanted_bias);

#endif
