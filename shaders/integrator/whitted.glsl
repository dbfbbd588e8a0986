// Whitted's model of a surface (docs/shading.md, "whitted").
#ifndef INTEGRATOR_WHITTED_GLSL
#define INTEGRATOR_WHITTED_GLSL
#include "light/environment.glsl"
#include "light/punctual.glsl"
#include "material/fresnel.glsl"
#include "material/media.glsl"
#include "trace/trace.glsl"

uint rays_traced = 0;

struct finish {
    vec3 n, wo;
    vec3 base_color, diffuse;
    reflectance dielectric;
    float metallic, eta, gloss, exponent;
    float clear;  // the share that is transmissive dielectric
    float passed; // what Fresnel lets into the surface
};

finish finish_of(surface s, material_point m, float eta, vec3 wo)
{
    finish f;
    f.n = surface_shading_normal(s, wo, m.normal), f.wo = wo;
    f.base_color = m.values.base_color, f.metallic = m.values.metallic, f.eta = eta;
    f.dielectric = dielectric_reflectance(m.values, eta);
    f.gloss = saturate((0.4 - m.values.roughness) / 0.3);
    f.exponent = 2.0 / square(square(max(m.values.roughness, 0.15))) - 2.0;
    f.clear = (1.0 - f.metallic) * m.values.transmission;
    float reflected = largest(dielectric_fresnel(f.dielectric, saturate(dot(f.n, wo)), eta));
    f.passed = 1.0 - reflected;
    f.diffuse = (1.0 - f.metallic) * (1.0 - m.values.transmission) * (1.0 - f.gloss * reflected) * f.base_color;
    return f;
}

vec3 finish_fresnel(finish f, float cosine)
{
    vec3 metal = mix(f.base_color, vec3(1.0), fifth_power(1.0 - cosine));
    return mix(dielectric_fresnel(f.dielectric, cosine, f.eta), metal, f.metallic);
}

vec3 ambient_light(finish f)
{
    vec3 n = environment_turn(f.n, -frame.environment_turns);
    vec3 light = scene.ambient[0].rgb + mat3(scene.ambient[1].rgb, scene.ambient[2].rgb, scene.ambient[3].rgb) * n;
    return max(light, 0.0) * (f.diffuse + (1.0 - f.gloss) * finish_fresnel(f, 1.0));
}

vec3 shadow_transmittance(vec3 origin, vec3 direction, float far)
{
    rays_traced++;
    uint shadow = trace_shadow(origin, direction, far, OBJECT_SEE_THROUGH);
    if (!HAS(SEE_THROUGH) || shadow != SHADOW_SHEER) return vec3(shadow == SHADOW_CLEAR);

    vec3 passed = vec3(1.0);
    for (float reach = 0.0; largest(passed) > 0.0;) {
        float last_reach = reach;
        rays_traced++;
        ray_hit hit = trace_closest(origin, direction, reach, far);
        if (hit.primitive == NONE) break;
        surface s = surface_of(hit, origin, direction);
        material_point m = material_at(s.material, s.point, ALL_SLOTS);
        gpu_material values = m.values;
        vec3 fresnel =
            dielectric_fresnel(dielectric_reflectance(values, values.ior), abs(dot(s.normal, direction)), values.ior);
        float clear =
            material_is_unlit(m) ? 0.0 : (1.0 - values.metallic) * values.transmission * (1.0 - largest(fresnel));
        vec3 tint = values.medium != NO_MEDIUM ? sqrt(values.base_color) : values.base_color;
        passed *= mix(vec3(1.0), clear * tint, material_coverage(m));
        if (!s.is_front) passed *= medium_transmittance(values.medium, reach - last_reach);
    }
    return passed;
}

// The light as a point: its irradiance head-on, and the end of its shadow ray.
light_sample whitted_arrival(gpu_light light, vec3 position)
{
    if ((light.flags & LIGHT_DIRECTIONAL) != 0) {
        float turns = (light.flags & LIGHT_VISIBLE) != 0 ? frame.environment_turns : 0.0;
        return light_sample(environment_turn(-light.direction, turns), FAR, light.intensity, 0.0, vec3(0.0), NONE);
    }
    float distance = length(light.position - position);
    vec3 wi = normalize_or(light.position - position, vec3(0.0));
    if ((light.flags & LIGHT_PATCH) != 0) {
        float falloff = max(0.0, -dot(light.direction, wi)) / (square(distance) + square(light.radius));
        return light_sample(wi, 0.999 * distance, light.intensity * falloff, 0.0, vec3(0.0), NONE);
    }
    return light_sample(wi, max(0.0, distance - light.radius), lamp_irradiance(light, wi, distance), 0.0,
                        lamp_clearance(light, wi, distance), NONE);
}

vec3 direct_light(surface s, finish f, gpu_light light)
{
    light_sample arrival = whitted_arrival(light, s.position);
    vec3 wi = arrival.direction;
    float cosine = dot(f.n, wi);
    if (!(cosine > 0.0)) return vec3(0.0);
    vec3 h = normalize(f.wo + wi);
    float highlight = (f.exponent + 8.0) / (8.0 * PI) * pow(clamp(dot(f.n, h), 1e-12, 1.0), f.exponent);
    if ((light.flags & LIGHT_VISIBLE) != 0) highlight *= 1.0 - f.gloss;
    vec3 radiance = arrival.weight * cosine * (f.diffuse / PI + finish_fresnel(f, saturate(dot(f.wo, h))) * highlight);
    if (largest(radiance) == 0.0) return radiance;

    vec3 origin = surface_exit(s, wi, false);
    float far;
    aim_at_light(arrival, s.position, origin, wi, far);
    return radiance * shadow_transmittance(origin, wi, far);
}

#endif
