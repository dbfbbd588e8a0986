/* Splitting an environment into a few directional lights and an ambient term. */
#include "base/report.h"
#include "scene/environment.h"
#include "scene/whitted.h"

#include <stdlib.h>

enum { COLUMNS = 128, ROWS = 64, CELLS = COLUMNS * ROWS };

static const double sun_contrast = 8;       /* a sun is what is brighter than this many times the mean */
static const double sun_reach_degrees = 12; /* around its brightest cell */
static const double least_sun_share = 0.01; /* of all the light */

typedef struct cell {
    dvec3 light;   /* radiance times solid angle */
    dvec3 heading; /* the sum of directions, weighted by the luminance of their light */
    double solid_angle;
} cell;

static size_t divide_up(size_t a, size_t b)
{
    return (a + b - 1) / b;
}

/* Each pixel goes whole to one cell; those of a small image are cut up first. `meridians` has each column's direction
   at the horizon. */
static void fill_row(const glint_image *image, size_t width, const dvec3 *meridians, size_t row, cell *cells)
{
    size_t height = image->height * divide_up(ROWS, image->height);
    for (size_t y = row * height / ROWS; y < (row + 1) * height / ROWS; y++) {
        double solid_angle = 2 * M_PI / width * (cos(M_PI * y / height) - cos(M_PI * (y + 1) / height));
        double sine = sin(M_PI * (y + 0.5) / height), cosine = cos(M_PI * (y + 0.5) / height);
        const float *pixels = image->rgb + 3 * (y * image->height / height) * image->width;
        for (size_t x = 0; x < width; x++) {
            cell *c = &cells[x * COLUMNS / width];
            dvec3 light = v3_scale(v3_load(pixels + 3 * (x * image->width / width)), solid_angle);
            c->light = v3_add(c->light, light);
            c->heading =
                v3_add_scaled(c->heading, v3(sine * meridians[x].x, cosine, sine * meridians[x].z), luminance(light));
            c->solid_angle += solid_angle;
        }
    }
}

/* Free them; NULL when memory runs out. */
static cell *make_cells(const glint_image *image)
{
    size_t width = image->width * divide_up(COLUMNS, image->width);
    dvec3 *meridians = calloc(width, sizeof *meridians);
    cell *cells = meridians ? calloc(CELLS, sizeof *cells) : NULL;
    if (cells) {
        for (size_t x = 0; x < width; x++)
            meridians[x] = scene_environment_direction((x + 0.5) / width, 0.5);
#pragma omp parallel for if (width > 512)
        for (size_t row = 0; row < ROWS; row++)
            fill_row(image, width, meridians, row, cells + row * COLUMNS);
    }
    free(meridians);
    return cells;
}

/* The luminance of the light that a cell has above the radiance `level`. */
static double excess_of(const cell *c, double level)
{
    return fmax(0, luminance(c->light) - level * c->solid_angle);
}

static bool is_near(const cell *c, dvec3 direction)
{
    return v3_dot(c->heading, direction) > cos(to_radians(sun_reach_degrees)) * v3_length(c->heading);
}

/* Moves the excess around the brightest cell into a light, unless it is less than `least`. */
static bool take_sun(cell *cells, double level, double least, scene_light *sun)
{
    const cell *peak = cells;
    for (const cell *c = cells; c < cells + CELLS; c++)
        if (excess_of(c, level) > excess_of(peak, level)) peak = c;
    if (excess_of(peak, level) == 0) return false;
    dvec3 middle = v3_normalize(peak->heading), light = {0}, heading = {0};
    double excess = 0;
    for (const cell *c = cells; c < cells + CELLS; c++)
        if (is_near(c, middle)) excess += excess_of(c, level);
    if (excess < least) return false;
    for (cell *c = cells; c < cells + CELLS; c++) {
        if (!is_near(c, middle)) continue;
        double share = excess_of(c, level) / luminance(c->light);
        light = v3_add_scaled(light, c->light, share);
        heading = v3_add_scaled(heading, c->heading, share);
        c->light = v3_scale(c->light, 1 - share);
        c->heading = v3_scale(c->heading, 1 - share);
    }
    *sun = (scene_light){
        .type = SCENE_LIGHT_DIRECTIONAL, .direction = v3_scale(v3_normalize(heading), -1), .is_visible = true};
    v3_store(light, sun->intensity);
    return true;
}

/* Irradiance over pi, to first order in the normal: the first two bands of its spherical harmonics. */
static void set_ambient(const cell *cells, scene_whitted_lighting *lighting)
{
    for (const cell *c = cells; c < cells + CELLS; c++) {
        double brightness = luminance(c->light);
        lighting->ambient = v3_add_scaled(lighting->ambient, c->light, 1 / (4 * M_PI));
        for (int k = 0; k < 3 && brightness > 0; k++)
            lighting->ambient_slope[k] =
                v3_add_scaled(lighting->ambient_slope[k], c->light, v3_at(c->heading, k) / brightness / (2 * M_PI));
    }
}

glint_result whitted_add_suns(const glint_image *environment, scene_whitted_lighting *lighting, glint_report *report)
{
    if (!environment->rgb || !environment->width || !environment->height) return GLINT_OK;
    if (!array_reserve(&lighting->lights, lighting->lights.count + WHITTED_MAX_SUNS)) return report_no_memory(report);
    cell *cells = make_cells(environment);
    if (!cells) return report_no_memory(report);
    double total = 0;
    for (const cell *c = cells; c < cells + CELLS; c++)
        total += luminance(c->light);
    scene_light sun;
    double level = sun_contrast * total / (4 * M_PI);
    for (int i = 0; i < WHITTED_MAX_SUNS && take_sun(cells, level, least_sun_share * total, &sun); i++)
        lighting->lights.items[lighting->lights.count++] = sun;
    set_ambient(cells, lighting);
    free(cells);
    return GLINT_OK;
}
