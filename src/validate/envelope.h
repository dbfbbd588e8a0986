/* The pixel-by-pixel comparison: the device's value must be one that the reference gives for nearly the same ray. */
#ifndef GLINT_VALIDATE_ENVELOPE_H
#define GLINT_VALIDATE_ENVELOPE_H

#include "validate/findings.h"

typedef struct envelope {
    size_t pixels;
    struct envelope_span *spans; /* free it */
    double mean;                 /* of the first picture */
} envelope;

/* Starts from the reference's picture, and takes in more of its pictures from slightly moved cameras. */
glint_result envelope_create(const glint_image *reference, glint_report *report, envelope *out);
void envelope_add(envelope *range, const glint_image *nudged);

bool envelope_holds(const envelope *range, const glint_image *device);

/* Given the validation's two pictures, fills in the failing regions, the silhouette counts and the detectable bias. */
glint_result envelope_judge(const envelope *range, glint_report *report, glint_validation *validation);

#endif
