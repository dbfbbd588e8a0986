/* The `whitted` integrator. */
#include "reference/fresnel.h"
#include "reference/integrator.h"

#define LEAST_WEIGHT (1.0 / 4096)

typedef struct branch {
    ref_ray ray;
    ref_media media;
    dvec3 weight;
    uint32_t segment;
} branch;

/* The terms of docs/shading.md at one hit. */
typedef struct terms {
    const ref_surface *surface;
    ref_fresnel fresnel;
    double gloss;
    dvec3 diffuse;
} terms;

static dvec3 reflectance(const terms *at, double cosine)
{
    return rgb_mix(ref_fresnel_dielectric(&at->fresnel, cosine), ref_fresnel_metal(&at->fresnel, cosine),
                   at->surface->metallic);
}

static dvec3 transmitted(const ref_surface *s, const ref_fresnel *fresnel, double cosine)
{
    double share = (1 - s->metallic) * s->transmission * (1 - v3_largest(ref_fresnel_dielectric(fresnel, cosine)));
    return v3_scale(s->is_solid ? each_of(s->base, sqrt) : s->base, share);
}

static dvec3 transmittance(ref_job *job, ref_ray ray)
{
    dvec3 share = grey(1);
    ref_hit hit;
    ref_surface s;
    while (v3_largest(share) > 0 && ref_find_surface(job, &ray, &hit, &s)) {
        ref_fresnel fresnel = ref_fresnel_of(&s, s.material->ior, job->settings->fresnel);
        share = v3_mul(share, rgb_mix(grey(1), transmitted(&s, &fresnel, v3_dot(s.ng, s.wo)), s.alpha));
        if (s.is_solid && !s.is_front)
            share = v3_mul(share, ref_material_transmittance(s.material, hit.distance - ray.start));
        ref_ray_cross(&ray, &hit, &s);
    }
    return share;
}

static dvec3 lit_by(ref_job *job, const terms *at, scene_light light)
{
    const ref_surface *s = at->surface;
    if (light.type == SCENE_LIGHT_DIRECTIONAL && light.is_visible)
        light.direction = ref_from_environment(job, light.direction);
    ref_arrival arrival = ref_light_as_point(&light, s->position);
    double cosine = v3_dot(s->n, arrival.wi);
    if (cosine <= 0) return grey(0);

    dvec3 h = v3_normalize(v3_add(s->wo, arrival.wi));
    double exponent = 2 / square(square(fmax(s->roughness, 0.15))) - 2;
    double highlight =
        (exponent + 8) / (8 * M_PI) * pow(v3_dot(s->n, h), exponent) * (light.is_visible ? 1 - at->gloss : 1);
    dvec3 brdf = v3_add_scaled(v3_scale(at->diffuse, 1 / M_PI), reflectance(at, v3_dot(s->wo, h)), highlight);
    dvec3 unshadowed = v3_scale(v3_mul(arrival.irradiance, brdf), cosine);
    if (v3_largest(unshadowed) <= 0) return grey(0);
    return v3_mul(unshadowed, transmittance(job, ref_ray_towards(s, arrival.wi, arrival.distance)));
}

static dvec3 direct_light(ref_job *job, const terms *at)
{
    const scene_whitted_lighting *lighting = &job->renderer->whitted;
    dvec3 n = ref_to_environment(job, at->surface->n), ambient = lighting->ambient;
    for (int axis = 0; axis < 3; axis++)
        ambient = v3_add_scaled(ambient, lighting->ambient_slope[axis], v3_at(n, axis));
    dvec3 sum = v3_mul(v3_max(ambient, grey(0)), v3_add_scaled(at->diffuse, reflectance(at, 1), 1 - at->gloss));
    for (size_t i = 0; i < lighting->lights.count; i++)
        sum = v3_add(sum, lit_by(job, at, lighting->lights.items[i]));
    return sum;
}

static dvec3 follow(ref_job *job, branch b);

/* The light that a surface turns towards the branch, times the branch's weight. */
static dvec3 turned_light(ref_job *job, branch b, const ref_surface *s, const ref_fresnel *fresnel)
{
    double mu = v3_dot(s->n, s->wo);
    terms at = {.surface = s, .fresnel = *fresnel, .gloss = clamp((0.4 - s->roughness) / 0.3, 0, 1)};
    double unreflected = 1 - at.gloss * v3_largest(ref_fresnel_dielectric(fresnel, mu));
    at.diffuse = v3_scale(s->base, (1 - s->metallic) * (1 - s->transmission) * unreflected);
    dvec3 weight = v3_scale(b.weight, s->alpha), sum = v3_mul(weight, direct_light(job, &at));

    dvec3 mirror = v3_scale(reflectance(&at, mu), mix(at.gloss, 1, (1 - s->metallic) * s->transmission));
    dvec3 wi = v3_normalize(mirrored(s->wo, s->n));
    sum = v3_add(sum, follow(job, (branch){ref_ray_leaving(s, wi), b.media, v3_mul(weight, mirror), b.segment + 1}));
    if (!s->is_solid || !ref_refract(s->wo, s->n, fresnel->eta, &wi)) return sum;
    weight = v3_mul(weight, transmitted(s, fresnel, mu));
    return v3_add(sum,
                  follow(job, (branch){ref_ray_leaving(s, wi), ref_media_beyond(b.media, s), weight, b.segment + 1}));
}

/* The light along a branch, times its weight. */
static dvec3 follow(ref_job *job, branch b)
{
    const glint_scene *scene = job->renderer->scene;
    dvec3 sum = grey(0);
    while (v3_largest(b.weight) >= LEAST_WEIGHT) {
        ref_hit hit;
        ref_surface s;
        if (!ref_find_surface(job, &b.ray, &hit, &s)) {
            dvec3 sky = ref_environment_read(&scene->environment.radiance, ref_to_environment(job, b.ray.direction));
            return v3_add(sum, v3_mul(b.weight, sky));
        }
        b.weight = v3_mul(b.weight, ref_media_transmittance(scene, b.media, hit.distance - b.ray.start));
        ref_ray_cross(&b.ray, &hit, &s);
        if (ref_media_hide(b.media, &s)) {
            b.media = ref_media_beyond(b.media, &s);
            continue;
        }
        sum = v3_add_scaled(sum, v3_mul(b.weight, s.emission), s.alpha);
        ref_fresnel fresnel = ref_fresnel_of(&s, ref_media_boundary(scene, b.media, &s, 0).eta, job->settings->fresnel);
        if (b.segment < job->settings->max_depth && !s.material->unlit)
            sum = v3_add(sum, turned_light(job, b, &s, &fresnel));
        dvec3 straight = s.is_solid ? grey(0) : transmitted(&s, &fresnel, v3_dot(s.n, s.wo));
        b.weight = v3_mul(b.weight, rgb_mix(grey(1), straight, s.alpha));
    }
    return sum;
}

dvec3 ref_whitted_radiance(ref_job *job, ref_ray ray, ref_media media)
{
    return follow(job, (branch){ray, media, grey(1), 1});
}
