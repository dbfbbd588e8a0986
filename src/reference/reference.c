#include "base/report.h"
#include "reference/integrator.h"

#include <stdlib.h>

glint_result reference_create(const glint_scene *scene, glint_report *report, reference **out)
{
    *out = NULL;
    reference *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return report_no_memory(report);
    renderer->scene = scene;
    ref_srgb_fill(&renderer->srgb);
    glint_result result =
        ref_tracer_build(&renderer->tracer, scene) ? reference_relight(renderer, report) : report_no_memory(report);
    if (result == GLINT_OK)
        *out = renderer;
    else
        reference_destroy(renderer);
    return result;
}

static void forget_lights(reference *renderer)
{
    ref_lights_destroy(&renderer->lights);
    free(renderer->whitted.lights.items);
    renderer->whitted = (scene_whitted_lighting){0};
}

void reference_destroy(reference *renderer)
{
    if (!renderer) return;
    forget_lights(renderer);
    ref_tracer_destroy(&renderer->tracer);
    free(renderer);
}

glint_result reference_relight(reference *renderer, glint_report *report)
{
    forget_lights(renderer);
    if (!ref_lights_build(&renderer->lights, renderer->scene)) return report_no_memory(report);
    return scene_whitted_lights(renderer->scene, report, &renderer->whitted);
}

glint_result reference_update(reference *renderer, scene_changes seen, glint_report *report)
{
    scene_changes now = renderer->scene->changes;
    if (now.poses != seen.poses && !ref_tracer_update(&renderer->tracer, now.shapes != seen.shapes))
        return report_no_memory(report);
    return now.lights != seen.lights || now.sun != seen.sun ? reference_relight(renderer, report) : GLINT_OK;
}

/* `x` and `y` are in pixels from the picture's top left corner, and `lens` is on the unit disc. */
static ref_ray camera_ray(const glint_settings *settings, const ref_frame *axes, double x, double y, dvec3 lens)
{
    const glint_camera *camera = &settings->camera;
    dvec3 on_film = v3((x - settings->width / 2.0) / settings->height, 0.5 - y / settings->height, 0);
    dvec3 origin = v3_scale(on_film, camera->orthographic_height), direction = v3(0, 0, -1);
    if (camera->orthographic_height == 0)
        direction = v3_add_scaled(direction, on_film, 2 * tan(to_radians(camera->fov) / 2));
    if (camera->aperture > 0) {
        origin = v3_add_scaled(origin, lens, camera->aperture);
        direction = v3_add_scaled(direction, lens, -camera->aperture / camera->focus_distance);
    }
    return (ref_ray){v3_add(camera->eye, from_frame(axes, origin)), v3_normalize(from_frame(axes, direction)), 0,
                     INFINITY};
}

static dvec3 sample_pixel(ref_job *job, const ref_frame *axes, ref_media media, uint32_t pixel, uint32_t sample)
{
    const glint_settings *settings = job->settings;
    uint32_t column = pixel % settings->width, row = pixel / settings->width;
    if (settings->integrator == GLINT_INTEGRATOR_WHITTED) {
        uint32_t k = sample + 65537 * settings->seed, x = 0x80000000 + k * 0xC13FA9A9, y = 0x80000000 + k * 0x91E10DA5;
        return ref_whitted_radiance(job, camera_ray(settings, axes, column + x * 0x1p-32, row + y * 0x1p-32, grey(0)),
                                    media);
    }
    ref_random *random = &job->random;
    random->state = settings->seed;
    random->state = random_bits(random) ^ ((uint64_t)pixel << 32 | sample);
    random->state = random_bits(random);
    double x = column + random_unit(random), y = row + random_unit(random), radius = sqrt(random_unit(random));
    return ref_path_radiance(job, camera_ray(settings, axes, x, y, random_on_circle(random, radius, 0)), media);
}

void reference_render(const reference *renderer, const glint_settings *settings, uint32_t first, uint32_t count,
                      reference_film *film)
{
    const glint_camera *camera = &settings->camera;
    dvec3 back = v3_normalize(v3_sub(camera->eye, camera->target));
    ref_frame axes = frame_about(back, v3_cross(camera->up, back));
    ref_media media;
    scene_media_at(renderer->scene, camera->eye, media.inside);

    glint_rectangle window = glint_settings_window(settings);
    uint64_t rays = 0, rejected = 0;
#pragma omp parallel for schedule(dynamic, count < 64 ? 16 : 1) reduction(+ : rays, rejected)
    for (uint32_t place = 0; place < window.width * window.height; place++) {
        uint32_t pixel = (window.y + place / window.width) * settings->width + window.x + place % window.width;
        ref_job job = {.renderer = renderer, .settings = settings};
        double *sums = film->sums + 3 * (size_t)place;
        dvec3 sum = v3(sums[0], sums[1], sums[2]);
        for (uint32_t i = 0; i < count; i++) {
            dvec3 radiance = sample_pixel(&job, &axes, media, pixel, first + i);
            if (isfinite(radiance.x + radiance.y + radiance.z))
                sum = v3_add(sum, radiance);
            else
                rejected++;
        }
        sums[0] = sum.x, sums[1] = sum.y, sums[2] = sum.z;
        rays += job.rays;
    }
    film->rays += rays;
    film->rejected += rejected;
}
