// The `whitted` integrator: an ambient light, and a shadow ray to each other light (docs/shading.md, "whitted").
#version 460
#include "kernel.glsl"

#include "integrator/branches.glsl"
#include "light/environment.glsl"
#include "light/punctual.glsl"
#include "trace/trace.glsl"

void first_ray(pixel_sample which, out vec3 origin, out vec3 direction)
{
    uvec2 jitter = 0x80000000u + (which.index + 65537u * frame.seed) * uvec2(0xc13fa9a9u, 0x91e10da5u);
    camera_ray(vec2(which.pixel) + vec2(unit_float(jitter.x), unit_float(jitter.y)), vec2(0.0), origin, direction);
}

uint light_count()
{
    return scene.whitted_light_count;
}

vec3 ambient_light(ray_hit hit, surface s, finish f)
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

vec3 direct_light(surface s, finish f, uint index)
{
    gpu_light light = scene.whitted_lights.at[index];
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
