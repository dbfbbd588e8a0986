/* A light meter: a narrow orthographic view whose pixels all have one expected value, so that their spread measures
   the noise of their mean. */
#ifndef GLINT_TESTS_METER_H
#define GLINT_TESTS_METER_H

#include "support/render.h"

#define NO_SKY "'environment': {'type': 'none'}"
#define WHITE_SKY "'environment': {'type': 'color', 'color': 1}"

/* A level square that faces up, given its height, its side and its material. */
#define LEVEL_QUAD(y, side, material)                                                          \
    "{'type': 'quad', 'position': [0, " #y ", 0], 'u': [" #side ", 0, 0], 'v': [0, 0, -" #side \
    "], 'material': " material "}"
#define MATTE "{'base_color': 0.5, 'specular': 0}"
#define GLASS_KEYS "'transmission': 1, 'roughness': 0"

typedef struct meter {
    double angle;    /* degrees from +Y towards +X, of the eye as seen from the target */
    double distance; /* 0 selects 0.5 */
    dvec3 target;
    double width;     /* 0 selects 0.001 */
    uint32_t samples; /* for each of 256 pixels; 0 selects 64 */
    uint32_t max_depth;
    glint_fresnel fresnel;
    glint_integrator integrator; /* the default reads with both */
    double allowance;            /* for what the closed form leaves out, as a share of it */
} meter;

#define PATH .integrator = GLINT_INTEGRATOR_PATH
#define WHITTED .integrator = GLINT_INTEGRATOR_WHITTED

/* The mean must be within five standard errors of the expected value, and those within 5% of its largest channel. */
#define assert_reads(scene, expected, ...) meter_check(scene, expected, (meter){__VA_ARGS__}, __FILE__, __LINE__)
void meter_check(test_scene *loaded, dvec3 expected, meter how, const char *file, int line);

/* One pixel of an even sky. */
dvec3 mean_of_a_constant(double radiance, uint32_t samples);

static inline dvec3 all(double value)
{
    return v3(value, value, value);
}

/* Closed forms, for light that goes from index `from` towards index `to`. Angles are in degrees. */
double refracted_angle(double angle, double from, double to); /* NaN past the critical angle */
double schlick_reflectance(double angle, double from, double to);
double exact_reflectance(double angle, double from, double to);

/* Of a slab whose faces reflect `r`, and whose inside lets `tau` through. */
double slab_transmittance(double r, double tau);

#endif
