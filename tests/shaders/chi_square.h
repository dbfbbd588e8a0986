/* Pearson's test, of counts and of a sampler's directions against its density. */
#ifndef GLINT_TESTS_CHI_SQUARE_H
#define GLINT_TESTS_CHI_SQUARE_H

#include "probe.h"

enum { SAMPLE_COUNT = 1 << 16 };

typedef struct bin {
    double observed, expected;
    double variance; /* of `expected`, where that is an estimate */
} bin;

/* The statistic in standard deviations of a normal variable. Bins that expect too few are pooled. */
double misfit_of_bins(const bin *bins, size_t count);

/* A right sampler passes this once in a million. */
#define LARGEST_MISFIT 4.75

#define assert_fits(misfit, what)                                                          \
    do {                                                                                   \
        double misfit_ = (misfit);                                                         \
        if (!(misfit_ < LARGEST_MISFIT)) test_stop("%s: a misfit of %.1f", what, misfit_); \
    } while (0)

/* A bsdf or the lights, with all but the direction fixed. */
typedef struct sampler {
    probe *probe;
    sampler_query query;
    dvec3 axis;    /* of the cone that is divided into cells; whatever else is sampled or lost makes one more bin */
    double spread; /* its half angle, in degrees */
    bool is_even;  /* takes the density to be even over that cone, for lights that state none */
} sampler;

/* Free what these give. */
sampler_answer *sampler_draw(const sampler *s); /* SAMPLE_COUNT of them */
sampler_answer *sampler_evaluate(const sampler *s, const sampler_answer *directions, size_t count);

double misfit_of_samples(const sampler *s, const sampler_answer *samples);

/* The share of the samples whose density, value or distance is not what evaluating their direction gives. */
double share_at_odds(const sampler *s, const sampler_answer *samples);

#endif
