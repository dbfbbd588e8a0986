#include "meter.h"

/* Single precision, through a few cancelling steps. */
#define ROUNDING 1e-4

static glint_settings settings_for(meter how)
{
    dvec3 outwards = v3(sin(to_radians(how.angle)), cos(to_radians(how.angle)), 0);
    glint_settings settings =
        test_settings(v3_add_scaled(how.target, outwards, how.distance ? how.distance : 0.5), how.target);
    settings.camera.up = v3(0, 0, -1);
    settings.camera.orthographic_height = how.width ? how.width : 0.001;
    settings.integrator = how.integrator;
    bool is_path = how.integrator == GLINT_INTEGRATOR_PATH;
    settings.samples = !is_path ? 1 : how.samples ? how.samples : 64;
    if (how.max_depth || is_path) settings.max_depth = how.max_depth ? how.max_depth : GLINT_MAX_DEPTH;
    if (how.fresnel) settings.fresnel = how.fresnel;
    return settings;
}

static double largest_standard_error(const glint_image *image, dvec3 mean)
{
    size_t count = (size_t)image->width * image->height;
    dvec3 squares = {0};
    for (size_t i = 0; i < count; i++) {
        dvec3 deviation = v3_sub(v3_load(image->rgb + 3 * i), mean);
        squares = v3_add(squares, v3_mul(deviation, deviation));
    }
    return sqrt(v3_largest(squares) / (double)(count - 1) / (double)count);
}

static void check_one(test_scene *loaded, dvec3 expected, meter how, const char *file, int line)
{
    glint_settings settings = settings_for(how);
    glint_image image = test_scene_render(loaded, &settings);
    dvec3 mean = test_mean(&image), error = v3_sub(mean, expected);
    double noise = 5 * largest_standard_error(&image, mean), scale = v3_largest(expected);
    glint_image_destroy(&image);

    double tolerance = noise + (ROUNDING + how.allowance) * scale + 1e-7;
    if (noise <= 0.05 * scale + 1e-7 && v3_largest(v3_max(error, v3_scale(error, -1))) <= tolerance) return;
    test_stop_at(file, line, "%s at %g degrees reads (%.6g, %.6g, %.6g) with noise %.2g, not (%.6g, %.6g, %.6g)",
                 how.integrator == GLINT_INTEGRATOR_PATH ? "path" : "whitted", how.angle, mean.x, mean.y, mean.z, noise,
                 expected.x, expected.y, expected.z);
}

void meter_check(test_scene *loaded, dvec3 expected, meter how, const char *file, int line)
{
    glint_integrator wanted = how.integrator;
    for (how.integrator = GLINT_INTEGRATOR_PATH; how.integrator <= GLINT_INTEGRATOR_WHITTED; how.integrator++)
        if (wanted == GLINT_INTEGRATOR_DEFAULT || wanted == how.integrator)
            check_one(loaded, expected, how, file, line);
}

dvec3 mean_of_a_constant(double radiance, uint32_t samples)
{
    test_scene sky = test_scene_from_json(
        "'objects': [" LEVEL_QUAD(-9, 1, MATTE) "], 'environment': {'type': 'color', 'color': %g}", radiance);
    glint_settings settings = test_settings(v3(0, 0, 1), v3(0, 0, 0));
    settings.width = settings.height = 1;
    settings.samples = samples;
    glint_image image = test_scene_render(&sky, &settings);
    dvec3 mean = test_mean(&image);
    glint_image_destroy(&image);
    test_scene_destroy(&sky);
    return mean;
}

double refracted_angle(double angle, double from, double to)
{
    return asin(sin(to_radians(angle)) * from / to) * 180 / M_PI;
}

double schlick_reflectance(double angle, double from, double to)
{
    double other = refracted_angle(angle, from, to), r0 = pow((from - to) / (from + to), 2);
    return isnan(other) ? 1 : r0 + (fmin(1, 50 * r0) - r0) * pow(1 - cos(to_radians(fmax(angle, other))), 5);
}

/* Fresnel's sine and tangent laws. */
double exact_reflectance(double angle, double from, double to)
{
    double i = to_radians(angle), t = to_radians(refracted_angle(angle, from, to));
    if (angle == 0 || isnan(t)) return schlick_reflectance(angle, from, to);
    return (pow(sin(i - t) / sin(i + t), 2) + pow(tan(i - t) / tan(i + t), 2)) / 2;
}

double slab_transmittance(double r, double tau)
{
    return pow(1 - r, 2) * tau / (1 - pow(r * tau, 2));
}
