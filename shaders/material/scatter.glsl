// Evaluating and sampling a bsdf's lobes together.
#ifndef MATERIAL_SCATTER_GLSL
#define MATERIAL_SCATTER_GLSL
#include "material/bsdf.glsl"

struct facet_split {
    vec3 reflected, transmitted;
    float reflection_chance;
};

// What one facet does with light that meets it at this cosine.
facet_split split_at_facet(bsdf b, float cosine)
{
    float w = fresnel_weight(cosine, b.eta);
    vec3 reflected = max(b.mirror + b.dielectric_rise * w + b.metal_rise * fifth_power(saturate(1.0 - cosine)), 0.0);
    if (!HAS(TRANSMISSION)) return facet_split(reflected, vec3(0.0), 1.0);
    vec3 transmitted = b.transmitted;
    if (b.is_solid) transmitted *= w >= 1.0 ? 0.0 : max(0.0, 1.0 - mix(b.held_back.x, b.held_back.y, w));
    float passing = largest(transmitted);
    return facet_split(reflected, transmitted,
                       passing > 0.0 ? largest(reflected) / (largest(reflected) + passing) : 1.0);
}

float clearcoat_fresnel(float cosine)
{
    return mix(CLEARCOAT_F0, 1.0, fresnel_weight(cosine, CLEARCOAT_IOR));
}

// The functions below give the lobes' value times the cosine in rgb, and their density in a. Directions are local.

vec4 evaluate_facets(bsdf b, vec3 wi)
{
    bool is_through = wi.z < 0.0, refracts = is_through && b.is_solid;
    vec3 h = normalize(b.wo + (refracts ? b.eta * wi : vec3(wi.xy, abs(wi.z))));
    if (h.z < 0.0) h = -h;
    float cosine = dot(b.wo, h), density = ggx_visible_density(b.wo, h, b.alpha);
    if (refracts) {
        float far_cosine = dot(wi, h);
        if (cosine <= 0.0 || far_cosine >= 0.0) return vec4(0.0);
        density *= cosine * -far_cosine * square(b.eta / (cosine + b.eta * far_cosine));
    } else {
        density *= 0.25;
    }
    facet_split split = split_at_facet(b, cosine);
    vec3 color = is_through ? split.transmitted / (refracts ? square(b.eta) : 1.0) : split.reflected;
    float chance = b.facet_chance * (is_through ? 1.0 - split.reflection_chance : split.reflection_chance);
    return density * vec4(color * ggx_unshadowed(b.wo, wi, b.alpha), chance);
}

vec4 evaluate_clearcoat(bsdf b, vec3 local_wi)
{
    mat3 axes = frame_around(b.coat_normal);
    vec3 wo = b.wo * axes, wi = local_wi * axes, h = normalize(wo + wi);
    if (wi.z <= 0.0 || wo.z <= 0.0) return vec4(0.0);
    vec2 alpha = vec2(b.coat_alpha);
    float value = b.coat * clearcoat_fresnel(dot(wo, h)) * ggx_unshadowed(wo, wi, alpha);
    return 0.25 * ggx_visible_density(wo, h, alpha) * vec4(vec3(value), b.coat_chance);
}

vec4 evaluate_diffuse(bsdf b, vec3 wi)
{
    vec3 value = b.diffuse / PI;
    if (HAS(SHEEN) && largest(b.sheen) > 0.0) {
        float sine = max(length(normalize(b.wo + wi).xy), 1e-12);
        float charlie = (2.0 + 1.0 / b.sheen_alpha) * pow(sine, 1.0 / b.sheen_alpha) / (2.0 * PI);
        value += b.sheen * charlie / (4.0 * (b.wo.z + wi.z - b.wo.z * wi.z));
    }
    return wi.z * vec4(value, b.diffuse_chance / PI);
}

bool has_rough_facets(bsdf b)
{
    return HAS(SPECULAR) && b.facet_chance > 0.0 && !b.is_perfect;
}

bool has_rough_clearcoat(bsdf b)
{
    return HAS(CLEARCOAT) && b.coat_chance > 0.0 && b.coat_alpha >= SMOOTHEST_ALPHA;
}

// Whether shadow rays can bring it any light: from anywhere, and from behind.
bool bsdf_is_rough(bsdf b)
{
    return b.diffuse_chance > 0.0 || has_rough_facets(b) || has_rough_clearcoat(b);
}

bool bsdf_is_translucent(bsdf b)
{
    return HAS(TRANSMISSION) && has_rough_facets(b) && largest(b.transmitted) > 0.0;
}

// All but the perfect lobes.
vec4 bsdf_evaluate(bsdf b, vec3 wi)
{
    vec4 sum = vec4(0.0);
    if (wi.z > 0.0) sum += evaluate_diffuse(b, wi);
    if (wi.z > 0.0 && has_rough_clearcoat(b)) sum += evaluate_clearcoat(b, wi);
    if (wi.z > 0.0 ? has_rough_facets(b) : wi.z < 0.0 && bsdf_is_translucent(b)) sum += evaluate_facets(b, wi);
    return sum;
}

struct scattering {
    vec3 wi;          // local
    vec3 weight;      // value times cosine over density; black if the path ends
    float density;    // 0 for a perfect lobe
    bool is_unturned; // straight through a thin wall
};

// `u` picks the lobe and the direction, and `side` reflection or transmission.
scattering bsdf_sample(bsdf b, vec2 u, float side)
{
    scattering result = scattering(vec3(0.0, 0.0, 1.0), vec3(0.0), 0.0, false);
    bool is_through = false, is_perfect = false;
    if (HAS(CLEARCOAT) && b.coat_chance > 0.0 && choose(u.x, b.coat_chance)) {
        mat3 axes = frame_around(b.coat_normal);
        is_perfect = !has_rough_clearcoat(b);
        vec3 h = is_perfect ? b.coat_normal : axes * ggx_sample(b.wo * axes, vec2(b.coat_alpha), u);
        result.wi = reflect(-b.wo, h);
        if (dot(result.wi, b.coat_normal) <= 0.0) return result;
        if (is_perfect) result.weight = vec3(b.coat * clearcoat_fresnel(dot(b.wo, h)) / b.coat_chance);
    } else if (HAS(SPECULAR) && b.facet_chance > 0.0 &&
               choose(u.x, b.facet_chance / (b.facet_chance + b.diffuse_chance))) {
        is_perfect = b.is_perfect;
        vec3 h = is_perfect ? vec3(0.0, 0.0, 1.0) : ggx_sample(b.wo, b.alpha, u);
        facet_split split = split_at_facet(b, dot(b.wo, h));
        is_through = HAS(TRANSMISSION) && side >= split.reflection_chance;
        result.wi = reflect(-b.wo, h);
        if (is_through) result.wi = b.is_solid ? refracted(b.wo, h, b.eta) : vec3(result.wi.xy, -result.wi.z);
        if (is_perfect) {
            result.weight =
                is_through ? split.transmitted / ((1.0 - split.reflection_chance) * (b.is_solid ? square(b.eta) : 1.0))
                           : split.reflected / split.reflection_chance;
            result.weight /= b.facet_chance;
            result.is_unturned = is_through && !b.is_solid;
        }
    } else {
        result.wi = sample_cosine(u);
    }

    if (is_through != (result.wi.z < 0.0)) {
        result.weight = vec3(0.0);
    } else if (!is_perfect) {
        vec4 lobes = bsdf_evaluate(b, result.wi);
        if (lobes.a > 1e-30) result.weight = lobes.rgb / lobes.a, result.density = lobes.a;
    }
    return result;
}

#endif
