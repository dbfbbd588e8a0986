/* How far two pictures are apart. */
#include "image/codecs.h"

#include "base/array.h"
#include "film/tone.h"

#include <math.h>

/* Keeps black pixels from ruling the relative error; the value that the rendering literature uses. */
#define RELATIVE_FLOOR 0.01

static glint_result check_sizes(const glint_image *image, const glint_image *reference, glint_report *report)
{
    if (image->width == reference->width && image->height == reference->height) return GLINT_OK;
    return report_bad_input(report, "the sizes differ: %ux%u and %ux%u", image->width, image->height, reference->width,
                            reference->height);
}

static bool is_finite(const float *rgb)
{
    return isfinite(rgb[0]) && isfinite(rgb[1]) && isfinite(rgb[2]);
}

static double square(double value)
{
    return value * value;
}

static double relative_squared_error(const float *rgb, const float *reference)
{
    double sum = 0;
    for (int channel = 0; channel < 3; channel++)
        sum += square((double)rgb[channel] - reference[channel]) / (square(reference[channel]) + RELATIVE_FLOOR);
    return sum / 3;
}

glint_result glint_image_compare(const glint_image *image, const glint_image *reference, glint_report *report,
                                 glint_difference *out)
{
    *out = (glint_difference){0};
    TRY(check_sizes(image, reference, report));
    size_t pixels = (size_t)image->width * image->height, not_finite = 0;
    double squared = 0, relative = 0, encoded = 0, largest = 0, sum[3] = {0}, reference_sum[3] = {0};
#pragma omp parallel for if (pixels >= IMAGE_PARALLEL_PIXELS) reduction(max : largest) \
    reduction(+ : not_finite, squared, relative, encoded, sum, reference_sum)
    for (size_t i = 0; i < pixels; i++) {
        const float *a = image->rgb + 3 * i, *b = reference->rgb + 3 * i;
        if (!is_finite(a) || !is_finite(b)) {
            not_finite++;
            continue;
        }
        relative += relative_squared_error(a, b);
        for (int channel = 0; channel < 3; channel++) {
            double error = fabs((double)a[channel] - b[channel]);
            squared += square(error);
            encoded += square(tone_linear_to_srgb(a[channel]) - tone_linear_to_srgb(b[channel]));
            largest = error > largest ? error : largest;
            sum[channel] += a[channel];
            reference_sum[channel] += b[channel];
        }
    }
    double count = fmax((double)(pixels - not_finite), 1);
    *out = (glint_difference){
        .rmse = sqrt(squared / (3 * count)),
        .relative_mse = relative / count,
        .psnr = encoded > 0 ? 10 * log10(3 * count / encoded) : INFINITY,
        .largest = largest,
        .mean = {sum[0] / count, sum[1] / count, sum[2] / count},
        .reference_mean = {reference_sum[0] / count, reference_sum[1] / count, reference_sum[2] / count},
        .not_finite = not_finite,
    };
    return GLINT_OK;
}

/* One stop of the ramp for each power of ten, from 0.01% to 100%. */
static void false_colour(double relative_error, float *rgb)
{
    static const float ramp[][3] = {{0, 0, 0}, {0.1f, 0.1f, 0.6f}, {0.8f, 0.15f, 0.3f}, {1, 0.8f, 0.1f}, {1, 1, 1}};
    const int last = (int)COUNT_OF(ramp) - 1;
    float position = tone_clamp((float)log10(relative_error) + (float)last, (float)last);
    int stop = position < (float)last ? (int)position : last - 1;
    for (int channel = 0; channel < 3; channel++) {
        float low = ramp[stop][channel], high = ramp[stop + 1][channel];
        rgb[channel] = tone_srgb_to_linear(low + (high - low) * (position - (float)stop));
    }
}

glint_result glint_image_difference(const glint_image *image, const glint_image *reference, glint_report *report,
                                    glint_image *out)
{
    *out = (glint_image){0};
    TRY(check_sizes(image, reference, report));
    TRY(glint_image_create(image->width, image->height, report, out));
    size_t pixels = (size_t)image->width * image->height;
#pragma omp parallel for if (pixels >= IMAGE_PARALLEL_PIXELS)
    for (size_t i = 0; i < pixels; i++) {
        const float *a = image->rgb + 3 * i, *b = reference->rgb + 3 * i;
        if (is_finite(a) && is_finite(b))
            false_colour(sqrt(relative_squared_error(a, b)), out->rgb + 3 * i);
        else
            out->rgb[3 * i + 1] = 1;
    }
    return GLINT_OK;
}
