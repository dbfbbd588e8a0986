/* The statistical comparison: means and variances of independent batches, over pixels, tiles and the whole picture. */
#ifndef GLINT_VALIDATE_TALLY_H
#define GLINT_VALIDATE_TALLY_H

#include "validate/findings.h"

enum { TALLY_LEVELS = 4 };

typedef struct tally_level {
    uint32_t side, columns, rows; /* of its tiles; those at the right and bottom edges may be smaller */
    struct tally_tile *tiles;
} tally_level;

typedef struct tally {
    uint32_t width, height;
    uint32_t batch_samples, batches;
    double false_alarm_rate;
    double device_logarithms;         /* the sum of those of its batches' means */
    tally_level levels[TALLY_LEVELS]; /* from pixels to the whole picture */
} tally;

/* Destroy it whatever the result. */
glint_result tally_create(uint32_t width, uint32_t height, uint32_t batch_samples, double false_alarm_rate,
                          glint_report *report, tally *out);
void tally_destroy(tally *counts);

/* One more batch from each side. */
void tally_add(tally *counts, const glint_image *device, const glint_image *reference);

/* The share of the picture's mean that, as a bias, would fail 99 times in 100. Infinite for a black picture. */
double tally_detectable_bias(const tally *counts);

/* Over 1 if the device is surely too bright, even where its variance is unbounded. May be asked after every batch. */
double tally_runaway_excess(const tally *counts);

/* Fills in the pictures, the failing regions and the detectable bias. */
void tally_judge(const tally *counts, glint_validation *validation);

#endif
