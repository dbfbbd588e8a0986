/* The environment map, and the table that samples it. */
#include "render/pack/pack.h"

#include <stdlib.h>

enum { MOST_CELLS_ACROSS = 1024, MOST_CELLS_DOWN = 512, FEWEST_CELLS = 32 };

/* Below this share of the light, what is left after compensation is not worth a shadow ray. */
#define LEAST_SAMPLED_SHARE 0.02

/* Of the mean square over the squared mean, which is 2 for an even sky over black ground. A sky that varies less leaves
   the shadow rays to the scene's other lights. */
#define LEAST_COMPETING_CONTRAST 3

static glint_result pack_texels(packed_scene *packed, const glint_image *map, glint_report *report)
{
    size_t count = (size_t)map->width * map->height;
    vec4 *texels = malloc(count * sizeof *texels);
#pragma omp parallel for if (count > 1 << 20)
    for (size_t i = 0; i < (texels ? count : 0); i++)
        texels[i] = (vec4){map->rgb[3 * i], map->rgb[3 * i + 1], map->rgb[3 * i + 2], 0};
    return pack_and_free(packed, texels, count * sizeof *texels, report, &packed->constants.environment);
}

/* The integral up to `x` of the bilinear filter's tent around 0. */
static double tent_integral(double x)
{
    x = clamp(x, -1, 1);
    return 0.5 + x - 0.5 * x * fabs(x);
}

/* The share of a texel in the mean over [start, end), all in texels. */
static double texel_share(int64_t texel, double start, double end)
{
    double center = (double)texel + 0.5;
    return (tent_integral(end - center) - tent_integral(start - center)) / (end - start);
}

/* The mean of the filtered map over a cell, so that a sun's spill into the next cell is sampled too. */
static double cell_brightness(const glint_image *map, uint32_t column, uint32_t row, uint32_t across, uint32_t down)
{
    double left = (double)column * map->width / across, right = (column + 1.0) * map->width / across;
    double top = (double)row * map->height / down, bottom = (row + 1.0) * map->height / down;
    double sum = 0;
    for (int64_t y = (int64_t)floor(top - 0.5); (double)y < bottom + 0.5; y++) {
        const float *line = map->rgb + 3 * (size_t)map->width *
                                           (size_t)(y < 0             ? 0
                                                    : y < map->height ? y
                                                                      : map->height - 1);
        double line_sum = 0;
        for (int64_t x = (int64_t)floor(left - 0.5); (double)x < right + 0.5; x++) {
            const float *rgb = line + 3 * (x < 0 ? x + map->width : x < map->width ? x : x - map->width);
            line_sum += texel_share(x, left, right) * ((double)rgb[0] + rgb[1] + rgb[2]);
        }
        sum += texel_share(y, top, bottom) * line_sum;
    }
    return sum / 3;
}

/* The share of the sphere that each cell of a row covers. */
static double cell_size(uint32_t row, uint32_t across, uint32_t down)
{
    return (cos(M_PI * row / down) - cos(M_PI * (row + 1) / down)) / (2 * across);
}

/* Scattered rays find the even part of the sky well enough, so shadow rays go only where it is brighter than its mean
   (Karlík et al. 2019). Gives the mean of that excess, or 0 if there is too little. */
static double weigh_cells(const glint_image *map, uint32_t across, uint32_t down, bool competes, double *weights)
{
#pragma omp parallel for if (across * down > 1 << 14)
    for (uint32_t row = 0; row < down; row++)
        for (uint32_t column = 0; column < across; column++)
            weights[row * across + column] = cell_brightness(map, column, row, across, down);

    double mean = 0, mean_square = 0, excess = 0;
    for (uint32_t row = 0; row < down; row++) {
        double size = cell_size(row, across, down);
        for (uint32_t i = row * across; i < (row + 1) * across; i++)
            mean += size * weights[i], mean_square += size * weights[i] * weights[i];
    }
    if (competes && mean_square < LEAST_COMPETING_CONTRAST * mean * mean) return 0;
    for (uint32_t row = 0; row < down; row++) {
        double size = cell_size(row, across, down);
        for (uint32_t i = row * across; i < (row + 1) * across; i++)
            excess += weights[i] = size * fmax(0, weights[i] - mean);
    }
    return excess > LEAST_SAMPLED_SHARE * mean ? excess : 0;
}

glint_result pack_environment(packed_scene *packed, glint_report *report)
{
    const glint_image *map = &packed->scene->environment.radiance;
    scene_constants *constants = &packed->constants;
    if (!map->rgb) return GLINT_OK;
    constants->environment_color = pack_floats(map->rgb);
    if (map->width == 1 && map->height == 1) return GLINT_OK;

    packed->features |= FEATURE_ENVIRONMENT_MAP;
    constants->environment_width = map->width, constants->environment_height = map->height;
    TRY(pack_texels(packed, map, report));

    uint32_t across = constants->environment_cells_across =
        (uint32_t)clamp(map->width, FEWEST_CELLS, MOST_CELLS_ACROSS);
    uint32_t down = constants->environment_cells_down = (uint32_t)clamp(map->height, FEWEST_CELLS, MOST_CELLS_DOWN);
    double *weights = calloc((size_t)across * down, sizeof *weights);
    if (!weights) return report_no_memory(report);
    glint_result result = GLINT_OK;
    bool competes = packed->features & (FEATURE_SUNS | FEATURE_LAMPS | FEATURE_EMITTERS);
    constants->environment_importance = (float)(M_PI * weigh_cells(map, across, down, competes, weights));
    if (constants->environment_importance > 0) {
        packed->features |= FEATURE_ENVIRONMENT_SAMPLES;
        result = pack_aliases(packed, weights, across * down, report, &constants->environment_aliases);
    }
    free(weights);
    return result;
}
