#include "scene/daylight.h"

#include "base/report.h"
#include "scene/environment.h"

#include <stdlib.h>

enum { SKY_WIDTH = 128, SKY_HEIGHT = 64 };

static dvec3 mix(dvec3 a, dvec3 b, double share_of_b)
{
    return v3_add_scaled(a, v3_sub(b, a), share_of_b);
}

/* Paler than a real sky, since shade and rooms that it alone lights would turn blue. */
static dvec3 sky_radiance(dvec3 direction, dvec3 towards_sun)
{
    const dvec3 zenith = {0.25, 0.33, 0.49}, horizon = {0.54, 0.57, 0.61}, ground = {0.16, 0.15, 0.14};
    const dvec3 glow = {1.0, 0.92, 0.78};
    if (direction.y < 0) return mix(ground, horizon, exp(9 * direction.y));
    double nearness = v3_dot(direction, v3_normalize(towards_sun)) - 1;
    return v3_add_scaled(mix(zenith, horizon, exp(-3.5 * direction.y)), glow,
                         0.25 * exp(4 * nearness) + 1.5 * exp(60 * nearness));
}

glint_result scene_add_daylight_from(glint_scene *scene, dvec3 towards_sun, glint_report *report)
{
    scene_light sun = {
        .type = SCENE_LIGHT_DIRECTIONAL,
        .direction = v3_scale(towards_sun, -1),
        .intensity = {2.3f, 2.1f, 1.75f},
        .radius = (float)to_radians(1),
    };
    TRY(scene_add_light(scene, sun, report));
    float *rgb = malloc(sizeof(float[SKY_HEIGHT][SKY_WIDTH][3]));
    if (!rgb) return report_no_memory(report);
    for (int y = 0; y < SKY_HEIGHT; y++)
        for (int x = 0; x < SKY_WIDTH; x++)
            v3_store(
                sky_radiance(scene_environment_direction((x + 0.5) / SKY_WIDTH, (y + 0.5) / SKY_HEIGHT), towards_sun),
                rgb + 3 * (y * SKY_WIDTH + x));
    free(scene->environment.radiance.rgb);
    scene->environment.radiance = (glint_image){SKY_WIDTH, SKY_HEIGHT, rgb};
    return GLINT_OK;
}

glint_result scene_add_daylight(glint_scene *scene, glint_report *report)
{
    return scene_add_daylight_from(scene, SCENE_USUAL_SUN, report);
}
