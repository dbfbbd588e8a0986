/* What the two integrators share. */
#ifndef GLINT_REFERENCE_INTEGRATOR_H
#define GLINT_REFERENCE_INTEGRATOR_H

#include "reference/lights.h"
#include "reference/media.h"
#include "reference/reference.h"
#include "reference/trace.h"

struct reference {
    const glint_scene *scene;
    ref_tracer tracer;
    ref_lights lights;
    scene_whitted_lighting whitted;
    ref_srgb srgb;
};

/* The work on one pixel. */
typedef struct ref_job {
    const reference *renderer;
    const glint_settings *settings;
    ref_random random;
    uint64_t rays;
} ref_job;

/* Traces and counts a ray. Only a hit sets the surface. */
static inline bool ref_find_surface(ref_job *job, const ref_ray *ray, ref_hit *hit, ref_surface *surface)
{
    job->rays++;
    if (!ref_trace(&job->renderer->tracer, ray, hit)) return false;
    *surface = ref_surface_at(job->renderer->scene, &job->renderer->srgb, hit, negated(ray->direction));
    return true;
}

static inline dvec3 ref_to_environment(const ref_job *job, dvec3 direction)
{
    return turned_about_y(direction, -job->settings->environment_rotation);
}

static inline dvec3 ref_from_environment(const ref_job *job, dvec3 direction)
{
    return turned_about_y(direction, job->settings->environment_rotation);
}

/* The radiance that arrives back along a camera ray, which starts in these media. */
dvec3 ref_path_radiance(ref_job *job, ref_ray ray, ref_media media);
dvec3 ref_whitted_radiance(ref_job *job, ref_ray ray, ref_media media);

#endif
