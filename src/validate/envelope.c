#include "validate/envelope.h"

#include "base/array.h"
#include "base/report.h"

#include <stdlib.h>

enum { PIXELS_AN_EXCUSE = 1000 };

typedef struct envelope_span {
    dvec3 lowest, highest;
} span;

static dvec3 pixel_of(const glint_image *image, size_t pixel)
{
    return v3_load(image->rgb + 3 * pixel);
}

static span span_with(span values, dvec3 value)
{
    return (span){v3_min(values.lowest, value), v3_max(values.highest, value)};
}

/* A few rays can miss a peak between them, so the span is doubled. Rounding is a share of the brightest channel, and in
   the dark a share of the rounding of the picture's mean. */
static span widened(span values, double picture_mean)
{
    double rounding = VALIDATE_ROUNDING * (v3_largest(values.highest) + VALIDATE_ROUNDING * picture_mean);
    dvec3 margin = v3_add_scaled(v3(rounding, rounding, rounding), v3_sub(values.highest, values.lowest), 0.5);
    return (span){v3_sub(values.lowest, margin), v3_add(values.highest, margin)};
}

/* How far a value is from the span's middle, in half widths. */
static double excess_over(span values, dvec3 value)
{
    double excess = isfinite(channel_sum(value)) ? 0 : INFINITY;
    for (int c = 0; c < 3; c++) {
        double lowest = v3_at(values.lowest, c), highest = v3_at(values.highest, c);
        excess = fmax(excess, fabs(2 * v3_at(value, c) - lowest - highest) / (highest - lowest));
    }
    return excess;
}

/* On a silhouette, a ray that goes the other way gives something like a neighbour's value. */
static bool is_like_neighbours(const glint_image *reference, uint32_t x, uint32_t y, double difference)
{
    dvec3 own = pixel_of(reference, (size_t)y * reference->width + x);
    span around = {own, own};
    for (uint32_t row = y ? y - 1 : 0; row <= y + 1 && row < reference->height; row++)
        for (uint32_t column = x ? x - 1 : 0; column <= x + 1 && column < reference->width; column++)
            around = span_with(around, pixel_of(reference, (size_t)row * reference->width + column));
    return difference <= v3_largest(v3_sub(around.highest, around.lowest));
}

/* The smallest bias, up or down, that would take a value out of its span. */
static double room_for_bias(span values, dvec3 value)
{
    double up = INFINITY, down = INFINITY;
    for (int c = 0; c < 3; c++) {
        if (v3_at(value, c) <= 0) continue;
        up = fmin(up, v3_at(values.highest, c) / v3_at(value, c) - 1);
        down = fmin(down, 1 - v3_at(values.lowest, c) / v3_at(value, c));
    }
    return fmax(up, down);
}

static void judge_pixel(glint_validation *validation, size_t pixel, span values)
{
    const glint_image *reference = &validation->reference_image;
    glint_region region = {pixel % reference->width,
                           pixel / reference->width,
                           1,
                           1,
                           pixel_of(&validation->device_image, pixel),
                           pixel_of(reference, pixel),
                           0};
    region.excess = excess_over(values, region.device_mean);
    if (region.excess <= 1) return;
    dvec3 difference = v3_sub(region.device_mean, region.reference_mean);
    if (validation->silhouette_pixels < validation->silhouette_allowance && isfinite(channel_sum(difference)) &&
        is_like_neighbours(reference, region.x, region.y, v3_largest(v3_abs(difference))))
        validation->silhouette_pixels++;
    else
        findings_add(validation, region, 1);
}

glint_result envelope_create(const glint_image *reference, glint_report *report, envelope *out)
{
    size_t pixels = (size_t)reference->width * reference->height;
    *out = (envelope){.pixels = pixels, .spans = malloc(pixels * sizeof *out->spans)};
    if (!out->spans) return report_no_memory(report);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        dvec3 value = pixel_of(reference, pixel);
        out->spans[pixel] = (span){value, value};
        out->mean += channel_sum(value) / 3 / (double)pixels;
    }
    return GLINT_OK;
}

void envelope_add(envelope *range, const glint_image *nudged)
{
    for (size_t pixel = 0; pixel < range->pixels; pixel++)
        range->spans[pixel] = span_with(range->spans[pixel], pixel_of(nudged, pixel));
}

bool envelope_holds(const envelope *range, const glint_image *device)
{
    for (size_t pixel = 0; pixel < range->pixels; pixel++)
        if (excess_over(widened(range->spans[pixel], range->mean), pixel_of(device, pixel)) > 1) return false;
    return true;
}

glint_result envelope_judge(const envelope *range, glint_report *report, glint_validation *validation)
{
    double *rooms = malloc(range->pixels * sizeof *rooms);
    if (!rooms) return report_no_memory(report);
    validation->silhouette_allowance = range->pixels / PIXELS_AN_EXCUSE;
    for (size_t pixel = 0; pixel < range->pixels; pixel++) {
        span values = widened(range->spans[pixel], range->mean);
        rooms[pixel] = room_for_bias(values, pixel_of(&validation->reference_image, pixel));
        judge_pixel(validation, pixel, values);
    }
    sort_doubles(rooms, range->pixels);
    validation->detectable_bias = rooms[validation->silhouette_allowance];
    free(rooms);
    return GLINT_OK;
}
