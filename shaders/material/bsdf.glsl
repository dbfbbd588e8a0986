// A material as lobes, for one outgoing direction (docs/shading.md, "The path material").
#ifndef MATERIAL_BSDF_GLSL
#define MATERIAL_BSDF_GLSL
#include "material/albedo.glsl"
#include "material/ggx.glsl"
#include "material/iridescence.glsl"
#include "material/material.glsl"
#include "material/media.glsl"
#include "surface/surface.glsl"

const float CLEARCOAT_IOR = 1.5, CLEARCOAT_F0 = 0.04;

struct bsdf {
    mat3 axes; // local to tree space; the shading normal is +Z
    vec3 wo;   // local

    vec3 diffuse, sheen;
    float sheen_alpha;

    // The facets reflect mirror + dielectric_rise * w + metal_rise * (1 - cos)^5, and pass `transmitted`, which for a
    // solid is further scaled by 1 - mix(held_back.x, held_back.y, w).
    vec3 mirror, dielectric_rise, metal_rise, transmitted;
    vec2 held_back, alpha;
    float eta;
    bool is_perfect, is_solid;

    float coat, coat_alpha;
    vec3 coat_normal; // local

    float diffuse_chance, facet_chance, coat_chance;
};

vec4 facet_albedo(bool is_perfect, float eta, float roughness, float mu)
{
    if (!is_perfect) return ggx_albedo(eta, roughness, mu);
    float w = fresnel_weight(mu, eta);
    return vec4(1.0, w, 1.0, w);
}

// Each of these adds lobes, and takes their share from `light`, which is what the layers above let through.

void add_clearcoat(inout bsdf b, material_point m, surface s, vec3 wo, inout float light)
{
    b.coat = m.values.clearcoat;
    b.coat_alpha = square(m.values.clearcoat_roughness);
    b.coat_normal = surface_shading_normal(s, wo, m.clearcoat_normal) * b.axes;
    float mu = saturate(dot(b.coat_normal, b.wo));
    vec4 albedo = facet_albedo(b.coat_alpha < SMOOTHEST_ALPHA, CLEARCOAT_IOR, m.values.clearcoat_roughness, mu);
    b.coat_chance = b.coat * mix(albedo.y, albedo.x, CLEARCOAT_F0);
    light *= 1.0 - b.coat_chance;
}

void add_sheen(inout bsdf b, gpu_material values, inout float light)
{
    float albedo = sheen_albedo(values.sheen_roughness, b.wo.z);
    float share = largest(values.sheen_color) * min(1.0, albedo);
    b.sheen = light * values.sheen_color / max(1.0, albedo);
    b.sheen_alpha = square(max(values.sheen_roughness, 0.07));
    b.diffuse_chance = light * share;
    light *= 1.0 - share;
}

void add_facets(inout bsdf b, gpu_material values, float anisotropy, inout float light)
{
    float alpha = square(values.roughness), mu = b.wo.z;
    b.alpha = vec2(mix(alpha, 1.0, square(anisotropy)), alpha);
    b.is_perfect = b.alpha.x < SMOOTHEST_ALPHA || (b.is_solid && abs(b.eta - 1.0) < 0.001);
    b.alpha = max(b.alpha, SMOOTHEST_ALPHA);
    float roughness = anisotropy > 0.0 ? roughness_towards(b.wo, b.alpha) : values.roughness;
    vec4 albedo = facet_albedo(b.is_perfect, b.eta, roughness, mu);
    if (anisotropy > 0.0 && !b.is_perfect)
        albedo.xy *= anisotropic_albedo(anisotropy, values.roughness, b.wo) / albedo.x;

    reflectance dielectric = dielectric_reflectance(values, b.eta), metal = reflectance(values.base_color, vec3(1.0));
    if (HAS(IRIDESCENCE) && values.iridescence > 0.0 && values.film_thickness > 0.0) {
        dielectric = with_film(dielectric, values, mu, b.eta >= 1.0);
        metal = with_film(metal, values, mu, true);
    }
    vec3 metal_weight = light * values.metallic * (1.0 + metal.f0 * (1.0 - albedo.x) / albedo.x);
    light *= 1.0 - values.metallic;

    float reflected = largest(dielectric.f0 * albedo.x + (dielectric.f90 - dielectric.f0) * albedo.y);
    float t = values.transmission, dielectric_weight = light, passed = 1.0 - reflected;
    if (b.is_solid) {
        b.held_back = vec2(largest(dielectric.f0), largest(dielectric.f90));
        float refraction = max(0.0, (1.0 - b.held_back.x) * albedo.z - (b.held_back.y - b.held_back.x) * albedo.w);
        float gain = 1.0 / max(reflected + refraction, 1e-6);
        dielectric_weight *= mix(1.0, gain, t);
        b.transmitted = light * t * gain * sqrt(values.base_color);
        b.facet_chance = largest(b.transmitted) * refraction;
    } else {
        b.transmitted = light * t * max(0.0, passed) / albedo.x * values.base_color;
        b.facet_chance = largest(b.transmitted) * albedo.x;
    }

    b.mirror = dielectric_weight * dielectric.f0 + metal_weight * metal.f0;
    b.dielectric_rise = dielectric_weight * (dielectric.f90 - dielectric.f0);
    b.metal_rise = metal_weight * (metal.f90 - metal.f0);
    // A black metal still shines at grazing facets, however it is seen.
    float metal_rise = b.is_perfect ? fifth_power(1.0 - mu) : max(fifth_power(1.0 - mu), 0.01);
    b.facet_chance +=
        dielectric_weight * reflected + albedo.x * largest(metal_weight * mix(metal.f0, metal.f90, metal_rise));
    light *= (1.0 - t) * max(0.0, passed);
}

mat3 anisotropy_axes(surface s, vec2 direction, vec3 n)
{
    vec3 tangent = normalize_or(s.tangent.xyz - dot(s.tangent.xyz, s.smooth_normal) * s.smooth_normal, vec3(0.0));
    vec3 along = direction.x * tangent + direction.y * s.tangent.w * cross(s.smooth_normal, tangent);
    along = normalize_or(along - dot(along, n) * n, frame_around(n)[0]);
    return mat3(along, cross(n, along), n);
}

bsdf bsdf_of(surface s, material_point m, boundary sides, vec3 wo)
{
    bsdf b;
    vec3 n = surface_shading_normal(s, wo, m.normal);
    float anisotropy = HAS(ANISOTROPY) && !sides.is_solid ? m.values.anisotropy : 0.0;
    b.axes = anisotropy > 0.0 ? anisotropy_axes(s, m.values.anisotropy_direction, n) : frame_around(n);
    b.wo = wo * b.axes;
    b.wo.z = clamp(b.wo.z, 1e-7, 1.0);
    b.sheen = b.mirror = b.dielectric_rise = b.metal_rise = b.transmitted = vec3(0.0);
    b.held_back = vec2(0.0), b.alpha = vec2(1.0), b.coat_normal = vec3(0.0, 0.0, 1.0);
    b.sheen_alpha = b.coat_alpha = 1.0;
    b.coat = b.diffuse_chance = b.facet_chance = b.coat_chance = 0.0;
    b.eta = sides.eta, b.is_solid = sides.is_solid, b.is_perfect = false;

    float light = 1.0;
    bool is_outside = s.is_front || !sides.is_solid;
    if (HAS(CLEARCOAT) && is_outside && m.values.clearcoat > 0.0) add_clearcoat(b, m, s, wo, light);
    if (HAS(SHEEN) && is_outside && largest(m.values.sheen_color) > 0.0) add_sheen(b, m.values, light);
    bool has_facets = m.values.specular + m.values.metallic + m.values.transmission > 0.0 || b.eta < 1.0 ||
                      (HAS(IRIDESCENCE) && m.values.iridescence > 0.0);
    if (HAS(SPECULAR) && has_facets) add_facets(b, m.values, anisotropy, light);
    b.diffuse = light * m.values.base_color;
    b.diffuse_chance += largest(b.diffuse);

    float scale = 1.0 / max(b.diffuse_chance + b.facet_chance + b.coat_chance, 1e-30);
    b.diffuse_chance *= scale, b.facet_chance *= scale, b.coat_chance *= scale;
    return b;
}

// What goes straight on, as through a window.
vec3 bsdf_passed(bsdf b)
{
    return b.is_perfect && !b.is_solid ? b.transmitted : vec3(0.0);
}

#endif
