/* The pixel-by-pixel comparison: the device's value must be one that the reference gives for nearly the same ray. */
#ifndef GLINT_VALIDATE_ENVELOPE_H
#define GLINT_VALIDATE_ENVELOPE_H

#include "validate/findings.h"

/* Compares the validation's two pictures, given more of the reference's from slightly moved cameras. Fills in the
   failing regions, the silhouette counts and the detectable bias. */
glint_result envelope_judge(const glint_image *nudged, uint32_t count, glint_report *report,
                            glint_validation *validation);

#endif
