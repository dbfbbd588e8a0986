#include "chi_square.h"

#include <stdlib.h>

enum {
    RINGS = 16,
    SECTORS = 32,
    CELLS = RINGS * SECTORS,
    COARSEST_GRID = 4,
    FINEST_GRID = 128,
    FEWEST_EXPECTED = 20,
};

static double term_of(bin b)
{
    return square(b.observed - b.expected) / (fmax(b.expected, FEWEST_EXPECTED) + b.variance);
}

double misfit_of_bins(const bin *bins, size_t count)
{
    double sum = 0, degrees = 1;
    bin pooled = {0};
    for (const bin *b = bins; b < bins + count; b++) {
        pooled = (bin){pooled.observed + b->observed, pooled.expected + b->expected, pooled.variance + b->variance};
        if (pooled.expected < FEWEST_EXPECTED) continue;
        sum += term_of(pooled), degrees++;
        pooled = (bin){0};
    }
    sum += term_of(pooled);
    /* Wilson and Hilferty: the cube root is close to normal. */
    double variance = 2 / (9 * degrees);
    return (cbrt(sum / degrees) - 1 + variance) / sqrt(variance);
}

static float random_float(ref_random *random)
{
    return (float)(random_bits(random) >> 40) * 0x1p-24f;
}

sampler_answer *sampler_draw(const sampler *s)
{
    ref_random random = {1};
    sampler_query *queries = allocate(SAMPLE_COUNT, sizeof *queries);
    for (sampler_query *query = queries; query < queries + SAMPLE_COUNT; query++) {
        *query = s->query;
        query->random.x = random_float(&random), query->random.y = random_float(&random);
        query->random.z = random_float(&random), query->random.w = random_float(&random);
    }
    sampler_answer *samples = probe_run(s->probe, queries, SAMPLE_COUNT);
    free(queries);
    return samples;
}

sampler_answer *sampler_evaluate(const sampler *s, const sampler_answer *directions, size_t count)
{
    sampler_query *queries = allocate(count, sizeof *queries);
    for (size_t i = 0; i < count; i++) {
        queries[i] = s->query;
        queries[i].direction = directions[i].direction;
    }
    sampler_answer *answers = probe_run(s->probe, queries, count);
    free(queries);
    return answers;
}

static ref_frame axes_of(const sampler *s)
{
    return frame_about(v3_normalize(s->axis), v3(0.3, 0.5, 0.8));
}

/* CELLS if it is outside the cone. */
static size_t cell_of(const sampler *s, const ref_frame *axes, dvec3 direction)
{
    dvec3 local = to_frame(axes, direction);
    double ring = RINGS * atan2(hypot(local.x, local.y), local.z) / to_radians(s->spread);
    size_t sector = (size_t)(SECTORS * (atan2(local.y, local.x) / (2 * M_PI) + 1)) % SECTORS;
    return ring < RINGS ? (size_t)ring * SECTORS + sector : CELLS;
}

/* 1 - cos at a ring's inner edge. */
static double ring_height(const sampler *s, size_t ring)
{
    return 2 * square(sin(to_radians(s->spread) * (double)ring / RINGS / 2));
}

static double cell_solid_angle(const sampler *s, size_t cell)
{
    return 2 * M_PI / SECTORS * (ring_height(s, cell / SECTORS + 1) - ring_height(s, cell / SECTORS));
}

/* A jittered grid of side * side directions, even in solid angle. */
static void fill_cell(const sampler *s, size_t cell, size_t side, ref_random *random, sampler_answer *points)
{
    ref_frame axes = axes_of(s);
    double inner = ring_height(s, cell / SECTORS), outer = ring_height(s, cell / SECTORS + 1);
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++) {
            double drop = mix(inner, outer, ((double)row + random_unit(random)) / (double)side);
            double turns = (double)(cell % SECTORS) + ((double)column + random_unit(random)) / (double)side;
            double angle = 2 * M_PI / SECTORS * turns, sine = sqrt(drop * (2 - drop));
            points++->direction = pack_vector(from_frame(&axes, v3(sine * cos(angle), sine * sin(angle), 1 - drop)));
        }
}

/* The differences across each block of four points bound the grid's error. */
static void sum_cell(const sampler_answer *points, size_t side, double solid_angle, bin *b)
{
    double weight = SAMPLE_COUNT * solid_angle / (double)(side * side);
    b->expected = b->variance = 0;
    for (size_t row = 0; row < side; row += 2)
        for (const sampler_answer *top = points + row * side; top < points + (row + 1) * side; top += 2) {
            const sampler_answer *bottom = top + side;
            b->expected += weight * ((double)top[0].density + top[1].density + bottom[0].density + bottom[1].density);
            b->variance += square(weight) *
                           (square(top[0].density - bottom[1].density) + square(top[1].density - bottom[0].density));
        }
}

/* A grid that disagrees with the count may have missed a peak. A finer one cannot hide a real misfit. */
static bool needs_finer_grid(bin b)
{
    return b.variance > 0.1 * b.expected + 0.01 || square(b.observed - b.expected) > 9 * b.expected;
}

static void integrate_density(const sampler *s, bin *bins)
{
    ref_random random = {2};
    size_t open[CELLS], count = CELLS;
    for (size_t cell = 0; cell < CELLS; cell++)
        open[cell] = cell;
    for (size_t side = COARSEST_GRID; side <= FINEST_GRID && count > 0; side *= 2) {
        sampler_answer *grid = allocate(count * side * side, sizeof *grid);
        for (size_t i = 0; i < count; i++)
            fill_cell(s, open[i], side, &random, grid + i * side * side);
        sampler_answer *points = sampler_evaluate(s, grid, count * side * side);
        size_t still_open = 0;
        for (size_t i = 0; i < count; i++) {
            sum_cell(points + i * side * side, side, cell_solid_angle(s, open[i]), &bins[open[i]]);
            if (needs_finer_grid(bins[open[i]])) open[still_open++] = open[i];
        }
        count = still_open;
        free(points);
        free(grid);
    }
}

double misfit_of_samples(const sampler *s, const sampler_answer *samples)
{
    ref_frame axes = axes_of(s);
    bin bins[CELLS + 1] = {[CELLS] = {.expected = SAMPLE_COUNT}};
    for (const sampler_answer *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        bool has_density = s->is_even || sample->density > 0;
        bins[has_density ? cell_of(s, &axes, unpacked(sample->direction)) : CELLS].observed++;
    }
    if (bins[CELLS].observed > 0.98 * SAMPLE_COUNT) test_stop("too few samples are in the cone to test");
    if (!s->is_even) integrate_density(s, bins);
    for (size_t cell = 0; cell < CELLS; cell++) {
        if (s->is_even)
            bins[cell].expected = SAMPLE_COUNT * cell_solid_angle(s, cell) / (2 * M_PI * ring_height(s, RINGS));
        bins[CELLS].expected -= bins[cell].expected;
        bins[CELLS].variance += bins[cell].variance;
    }
    /* Among so many bins, a density that does not sum to the share of the samples in the cone could pass. */
    double excess = fabs(bins[CELLS].observed - bins[CELLS].expected);
    double of_total = excess / sqrt(fmax(bins[CELLS].expected, FEWEST_EXPECTED) + bins[CELLS].variance);
    return fmax(misfit_of_bins(bins, CELLS), of_total);
}

static bool is_close(double a, double b)
{
    return fabs(a - b) <= 0.005 * fmax(a, b);
}

double share_at_odds(const sampler *s, const sampler_answer *samples)
{
    enum { CHECKED = SAMPLE_COUNT / 8 };
    sampler_answer *answers = sampler_evaluate(s, samples, CHECKED);
    double at_odds = 0;
    for (size_t i = 0; i < CHECKED; i++) {
        if (samples[i].density == 0) continue;
        bool agrees = is_close(samples[i].density, answers[i].density);
        agrees &= is_close(samples[i].distance, answers[i].distance);
        for (int c = 0; c < 3; c++)
            agrees &= is_close(v3_at(unpacked(samples[i].value), c) * samples[i].density,
                               v3_at(unpacked(answers[i].value), c));
        at_odds += !agrees;
    }
    free(answers);
    return at_odds / CHECKED;
}
