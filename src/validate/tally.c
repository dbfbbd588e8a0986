#include "validate/tally.h"

#include "base/report.h"
#include "validate/student.h"

#include <stdlib.h>

#define MISS_RATE 0.01

enum { DEVICE, REFERENCE, SIDES };
enum { GREY = 3, CHANNELS }; /* red, green, blue and their mean */

typedef struct tally_tile {
    double batch[SIDES][CHANNELS]; /* the sum of the batch that is being added */
    double mean[SIDES][CHANNELS];
    double squares[SIDES][CHANNELS]; /* of the batches' deviations from the mean */
} tally_tile;

static size_t tile_count(const tally_level *level)
{
    return (size_t)level->columns * level->rows;
}

static tally_tile *tile_holding(const tally_level *level, uint32_t x, uint32_t y)
{
    return &level->tiles[(size_t)(y / level->side) * level->columns + x / level->side];
}

static const tally_level *whole_picture(const tally *counts)
{
    return &counts->levels[TALLY_LEVELS - 1];
}

static double both_squares(const tally_tile *tile, int channel)
{
    return tile->squares[DEVICE][channel] + tile->squares[REFERENCE][channel];
}

static glint_region bounds_of(const tally *counts, const tally_level *level, const tally_tile *tile)
{
    uint32_t index = tile - level->tiles, x = index % level->columns * level->side,
             y = index / level->columns * level->side;
    uint32_t right = counts->width - x, below = counts->height - y;
    return (glint_region){.x = x,
                          .y = y,
                          .width = right < level->side ? right : level->side,
                          .height = below < level->side ? below : level->side};
}

static double area_of(const tally *counts, const tally_level *level, const tally_tile *tile)
{
    glint_region bounds = bounds_of(counts, level, tile);
    return (double)bounds.width * bounds.height;
}

glint_result tally_create(uint32_t width, uint32_t height, uint32_t batch_samples, double false_alarm_rate,
                          glint_report *report, tally *out)
{
    static const uint32_t sides[TALLY_LEVELS] = {1, 8, 32, GLINT_MAX_IMAGE_SIDE};
    *out =
        (tally){.width = width, .height = height, .batch_samples = batch_samples, .false_alarm_rate = false_alarm_rate};
    for (int i = 0; i < TALLY_LEVELS; i++) {
        tally_level *level = &out->levels[i];
        *level = (tally_level){sides[i], (width - 1) / sides[i] + 1, (height - 1) / sides[i] + 1, NULL};
        level->tiles = calloc(tile_count(level), sizeof *level->tiles);
        if (!level->tiles) return report_no_memory(report);
    }
    return GLINT_OK;
}

void tally_destroy(tally *counts)
{
    for (int i = 0; i < TALLY_LEVELS; i++)
        free(counts->levels[i].tiles);
    *counts = (tally){0};
}

static void gather(const tally_level *level, const glint_image *image, int side)
{
    const float *rgb = image->rgb;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++, rgb += 3) {
            double *batch = tile_holding(level, x, y)->batch[side];
            for (int c = 0; c < GREY; c++)
                batch[c] += rgb[c];
            batch[GREY] += channel_sum(v3_load(rgb)) / 3;
        }
    }
}

/* Welford's update. */
static void close_batch(tally_tile *tile, double area, uint32_t batches)
{
    for (int side = 0; side < SIDES; side++) {
        for (int c = 0; c < CHANNELS; c++) {
            double value = tile->batch[side][c] / area, step = value - tile->mean[side][c];
            tile->mean[side][c] += step / batches;
            tile->squares[side][c] += step * (value - tile->mean[side][c]);
            tile->batch[side][c] = 0;
        }
    }
}

void tally_add(tally *counts, const glint_image *device, const glint_image *reference)
{
    counts->batches++;
    for (const tally_level *level = counts->levels; level < counts->levels + TALLY_LEVELS; level++) {
        gather(level, device, DEVICE);
        gather(level, reference, REFERENCE);
        if (level == whole_picture(counts))
            counts->device_logarithms += log(level->tiles->batch[DEVICE][GREY] / counts->width / counts->height);
        for (tally_tile *tile = level->tiles; tile < level->tiles + tile_count(level); tile++)
            close_batch(tile, area_of(counts, level, tile), counts->batches);
    }
}

/* How strict each of a level's tests is. */
typedef struct strictness {
    double errors;      /* standard errors that a difference may reach */
    double rare_events; /* as many as one side can be expected to see, and still see none */
} strictness;

/* The levels have equal shares of the false alarms, and so have the tests of a level. With equal batch counts, one less
   than that count is a safe number of degrees of freedom however the two sides' variances differ. */
static strictness strictness_of(const tally *counts, const tally_level *level)
{
    double chance = counts->false_alarm_rate / TALLY_LEVELS / CHANNELS / (double)tile_count(level);
    return (strictness){student_limit(chance, counts->batches - 1), -log(chance)};
}

/* Of the difference of the two sides' means. */
static double standard_error(const tally *counts, double squares)
{
    return sqrt(squares / counts->batches / (counts->batches - 1));
}

static double largest_passing(const tally *counts, strictness strict, const tally_tile *tile, double area, int channel,
                              double squares)
{
    double level = fmax(v3_largest(v3(tile->mean[DEVICE][0], tile->mean[DEVICE][1], tile->mean[DEVICE][2])),
                        v3_largest(v3(tile->mean[REFERENCE][0], tile->mean[REFERENCE][1], tile->mean[REFERENCE][2])));
    double samples = area * counts->batches * counts->batch_samples;
    return strict.errors * standard_error(counts, squares) + strict.rare_events * level / samples +
           VALIDATE_ROUNDING * tile->mean[REFERENCE][channel];
}

double tally_detectable_bias(const tally *counts)
{
    const tally_level *level = whole_picture(counts);
    const tally_tile *whole = level->tiles;
    if (counts->batches < 2 || !(whole->mean[REFERENCE][GREY] > 0)) return INFINITY;
    strictness strict = strictness_of(counts, level);
    strict.errors += student_limit(2 * MISS_RATE, counts->batches - 1);
    return largest_passing(counts, strict, whole, area_of(counts, level, whole), GREY, both_squares(whole, GREY)) /
           whole->mean[REFERENCE][GREY];
}

/* Batches are not negative, so the product of their ratios to any bound on their true mean has an expectation of at
   most 1, and by Ville's inequality it reaches 1 / p with a chance of at most p, however often one looks. */
double tally_runaway_excess(const tally *counts)
{
    if (counts->batches < 2) return 0;
    const tally_tile *whole = whole_picture(counts)->tiles;
    strictness strict = strictness_of(counts, whole_picture(counts));
    strict.errors *= 2; /* the bound, too, must hold at every look */
    double bound =
        whole->mean[REFERENCE][GREY] + largest_passing(counts, strict, whole, (double)counts->width * counts->height,
                                                       GREY, whole->squares[REFERENCE][GREY]);
    return fmax(0, (counts->device_logarithms - counts->batches * log(bound)) / strict.rare_events);
}

/* A tile that happens to have met none of its rare bright paths understates its variance. The larger tile around it
   has met some, so it is given at least that one's variance for each pixel, scaled down if it is the darker. */
static double squares_of(const tally *counts, const tally_level *level, glint_region bounds, int channel)
{
    const tally_tile *tile = tile_holding(level, bounds.x, bounds.y);
    if (level == whole_picture(counts)) return both_squares(tile, channel);
    const tally_tile *around = tile_holding(level + 1, bounds.x, bounds.y);
    double brightness = fmin(1, (tile->mean[DEVICE][channel] + tile->mean[REFERENCE][channel]) /
                                    (around->mean[DEVICE][channel] + around->mean[REFERENCE][channel]));
    double scale = brightness * brightness * area_of(counts, level + 1, around) / area_of(counts, level, tile);
    return fmax(both_squares(tile, channel), scale * squares_of(counts, level + 1, bounds, channel));
}

static glint_region judge_tile(const tally *counts, const tally_level *level, strictness strict, const tally_tile *tile)
{
    glint_region region = bounds_of(counts, level, tile);
    const double *device = tile->mean[DEVICE], *reference = tile->mean[REFERENCE];
    region.device_mean = v3(device[0], device[1], device[2]);
    region.reference_mean = v3(reference[0], reference[1], reference[2]);
    for (int c = 0; c < CHANNELS && counts->batches > 1; c++) {
        double limit = largest_passing(counts, strict, tile, area_of(counts, level, tile), c,
                                       squares_of(counts, level, region, c));
        region.excess = fmax(region.excess, fabs(device[c] - reference[c]) / limit);
    }
    if (level == whole_picture(counts)) region.excess = fmax(region.excess, tally_runaway_excess(counts));
    if (!isfinite(device[GREY] + reference[GREY])) region.excess = INFINITY;
    return region;
}

void tally_judge(const tally *counts, glint_validation *validation)
{
    validation->detectable_bias = tally_detectable_bias(counts);
    for (int i = 0; i < TALLY_LEVELS; i++) {
        const tally_level *level = &counts->levels[i];
        strictness strict = strictness_of(counts, level);
        for (size_t t = 0; t < tile_count(level); t++) {
            glint_region region = judge_tile(counts, level, strict, &level->tiles[t]);
            if (region.excess > 1) findings_add(validation, region, i < TALLY_LEVELS - 1 ? level->side : 0);
            if (i > 0) continue;
            v3_store(region.device_mean, validation->device_image.rgb + 3 * t);
            v3_store(region.reference_mean, validation->reference_image.rgb + 3 * t);
        }
    }
}
