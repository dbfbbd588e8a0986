/* The `path` integrator. */
#include "reference/bsdf.h"
#include "reference/integrator.h"

enum {
    LIGHTS_A_HIT = 8,  /* of the punctual ones */
    SURE_SEGMENTS = 4, /* roulette spares these */
};

typedef struct path {
    ref_job *job;
    ref_ray ray;
    ref_media media;
    uint32_t segment;
    dvec3 radiance, weight;
    double index_gain; /* undoes refraction's scaling of the weight, which roulette must not take for a loss */
    double wavelength; /* nanometres */
    bool is_dispersed, is_scattered;
    /* Where the ray was sampled, and with what density; 0 if no shadow ray can find what it finds. */
    dvec3 last_position;
    double last_density;
} path;

/* The power heuristic. */
static double mis_weight(double density, double other_density)
{
    return 1 / (1 + square(other_density / density));
}

static void collect(path *p, dvec3 radiance, double share)
{
    p->radiance = v3_add_scaled(p->radiance, v3_mul(p->weight, radiance), share);
}

static bool is_sheet(const ref_surface *surface, ref_media media)
{
    return surface->pane_thickness > 0 && media.inside[0] == SCENE_NONE;
}

static dvec3 shadow_share(const ref_surface *surface, ref_media media, glint_fresnel mode)
{
    if (is_sheet(surface, media)) return ref_sheet_of(surface, mode).through;
    if (surface->transmission <= 0 || surface->is_solid) return grey(0);
    ref_bsdf bsdf = ref_bsdf_of(surface, surface->material->ior, mode);
    return ref_bsdf_straight(&bsdf);
}

static dvec3 transmittance(ref_job *job, ref_ray ray, ref_media media)
{
    dvec3 share = ref_media_transmittance(job->renderer->scene, media, ray.end);
    ref_hit hit;
    ref_surface surface;
    while (v3_largest(share) > 0 && ref_find_surface(job, &ray, &hit, &surface)) {
        share = v3_mul(share, rgb_mix(grey(1), shadow_share(&surface, media, job->settings->fresnel), surface.alpha));
        ref_ray_cross(&ray, &hit, &surface);
    }
    return share;
}

static ref_media media_along(const path *p, const ref_surface *surface, dvec3 wi)
{
    return v3_dot(surface->n, wi) > 0 ? p->media : ref_media_beyond(p->media, surface);
}

/* `density` is that of the arrival's direction, or 0 for a light that only shadow rays find. */
static void receive(path *p, const ref_bsdf *bsdf, ref_arrival arrival, double density)
{
    double bsdf_density;
    dvec3 light = v3_mul(arrival.irradiance, ref_bsdf_evaluate(bsdf, arrival.wi, &bsdf_density));
    if (!(v3_largest(light) > 0)) return;
    ref_ray ray = ref_ray_towards(bsdf->surface, arrival.wi, arrival.distance);
    light = v3_mul(light, transmittance(p->job, ray, media_along(p, bsdf->surface, arrival.wi)));
    collect(p, light, density > 0 ? mis_weight(density, bsdf_density) : 1);
}

/* Takes one light from each of several equal runs, and so all of them where there are few. */
static void sample_punctual_lights(path *p, const ref_bsdf *bsdf)
{
    const glint_scene *scene = p->job->renderer->scene;
    size_t count = scene->lights.count, runs = count < LIGHTS_A_HIT ? count : LIGHTS_A_HIT;
    for (size_t run = 0; run < runs; run++) {
        const scene_light *light = &scene->lights.items[(run * count + random_bits(&p->job->random) % count) / runs];
        ref_arrival arrival = ref_light_sample(light, bsdf->surface->position, &p->job->random);
        arrival.irradiance = v3_scale(arrival.irradiance, (double)count / (double)runs);
        receive(p, bsdf, arrival, 0);
    }
}

static void sample_emitters(path *p, const ref_bsdf *bsdf)
{
    const reference *renderer = p->job->renderer;
    dvec3 from = bsdf->surface->position;
    ref_hit point;
    if (!ref_emitter_sample(&renderer->lights, from, &p->job->random, &point)) return;
    dvec3 way = v3_sub(ref_hit_position(renderer->scene, &point), from), wi = v3_normalize(way);
    ref_surface emitter = ref_surface_at(renderer->scene, &renderer->srgb, &point, negated(wi));
    double density = ref_emitter_density(&renderer->lights, from, &point, &emitter);
    double distance = v3_length(way) * (1 - 1e-9) - emitter.clearance / v3_dot(emitter.ng, emitter.wo);
    if (!(density > 0 && distance > 0) || ref_media_hide(media_along(p, bsdf->surface, wi), &emitter)) return;
    receive(p, bsdf, (ref_arrival){wi, v3_scale(emitter.emission, emitter.alpha / density), distance}, density);
}

static void sample_environment(path *p, const ref_bsdf *bsdf)
{
    const reference *renderer = p->job->renderer;
    dvec3 direction;
    if (!ref_environment_sample(&renderer->lights, &p->job->random, &direction)) return;
    double density = ref_environment_density(&renderer->lights, direction);
    if (density <= 0) return;
    dvec3 radiance = ref_environment_read(&renderer->scene->environment.radiance, direction);
    receive(p, bsdf, (ref_arrival){ref_from_environment(p->job, direction), v3_scale(radiance, 1 / density), INFINITY},
            density);
}

static void see_environment(path *p)
{
    const reference *renderer = p->job->renderer;
    dvec3 direction = ref_to_environment(p->job, p->ray.direction);
    collect(p, ref_environment_read(&renderer->scene->environment.radiance, direction),
            p->last_density > 0 ? mis_weight(p->last_density, ref_environment_density(&renderer->lights, direction))
                                : 1);
}

static void see_emission(path *p, const ref_hit *hit, const ref_surface *surface)
{
    if (v3_largest(surface->emission) <= 0) return;
    const ref_lights *lights = &p->job->renderer->lights;
    collect(p, surface->emission,
            p->last_density > 0
                ? mis_weight(p->last_density, ref_emitter_density(lights, p->last_position, hit, surface))
                : 1);
}

static double channel_response(double wavelength, double peak, double half_width)
{
    return 300 / half_width * fmax(0, 1 - fabs(wavelength - peak) / half_width);
}

static void disperse(path *p)
{
    double w = p->wavelength;
    p->weight =
        v3_mul(p->weight, v3(channel_response(w, 610, 70), channel_response(w, 545, 60), channel_response(w, 460, 60)));
    p->is_dispersed = true;
}

/* Takes the direct light at a surface, and chooses the way on. */
static ref_scatter shade(path *p, const ref_surface *surface)
{
    const glint_settings *settings = p->job->settings;
    if (p->is_scattered && is_sheet(surface, p->media))
        return ref_sheet_sample(surface, settings->fresnel, &p->job->random);

    ref_boundary boundary = ref_media_boundary(p->job->renderer->scene, p->media, surface, p->wavelength);
    if (boundary.disperses && !p->is_dispersed) disperse(p);
    ref_bsdf bsdf = ref_bsdf_of(surface, boundary.eta, settings->fresnel);
    if (p->segment < settings->max_depth && ref_bsdf_spreads(&bsdf)) {
        sample_punctual_lights(p, &bsdf);
        sample_emitters(p, &bsdf);
        sample_environment(p, &bsdf);
    }
    ref_scatter scatter = ref_bsdf_sample(&bsdf, &p->job->random);
    if (surface->is_solid && v3_dot(surface->n, scatter.wi) < 0) {
        p->media = ref_media_beyond(p->media, surface);
        p->index_gain *= square(boundary.eta);
    }
    return scatter;
}

static bool survives_roulette(path *p)
{
    double chance = p->segment <= SURE_SEGMENTS ? 1 : fmin(1, v3_largest(p->weight) * p->index_gain);
    p->weight = v3_scale(p->weight, 1 / chance);
    return random_unit(&p->job->random) < chance;
}

/* Follows the ray to the next surface. False when the path has ended. */
static bool extend(path *p)
{
    ref_hit hit;
    ref_surface surface;
    if (!ref_find_surface(p->job, &p->ray, &hit, &surface)) {
        see_environment(p);
        return false;
    }
    p->weight =
        v3_mul(p->weight, ref_media_transmittance(p->job->renderer->scene, p->media, hit.distance - p->ray.start));
    ref_ray_cross(&p->ray, &hit, &surface);
    if (random_unit(&p->job->random) >= surface.alpha) return true;
    if (ref_media_hide(p->media, &surface)) {
        p->media = ref_media_beyond(p->media, &surface);
        p->last_density = 0;
        return true;
    }
    see_emission(p, &hit, &surface);

    ref_scatter scatter = shade(p, &surface);
    p->weight = v3_mul(p->weight, scatter.weight);
    if (!(v3_largest(p->weight) > 0)) return false;
    if (scatter.is_straight) return true;
    p->ray = ref_ray_leaving(&surface, scatter.wi);
    p->last_position = surface.position;
    p->last_density = scatter.density;
    p->is_scattered = p->is_scattered || scatter.density > 0;
    return ++p->segment <= p->job->settings->max_depth && survives_roulette(p);
}

dvec3 ref_path_radiance(ref_job *job, ref_ray ray, ref_media media)
{
    path p = {.job = job, .ray = ray, .media = media, .segment = 1, .weight = grey(1), .index_gain = 1};
    p.wavelength = mix(400, 700, random_unit(&job->random));
    while (extend(&p))
        continue;
    return p.radiance;
}
