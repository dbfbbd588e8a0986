// Lamps (point and spot lights) and suns (directional lights). docs/shading.md, "Lights".
#ifndef LIGHT_PUNCTUAL_GLSL
#define LIGHT_PUNCTUAL_GLSL
#include "light/sample.glsl"

// `wi` and `distance` lead to the lamp's centre.
vec3 lamp_irradiance(gpu_light lamp, vec3 wi, float distance)
{
    distance = max(distance, lamp.radius);
    float falloff = saturate(1.0 - square(square(distance * lamp.inverse_range))) / max(square(distance), 1e-30);
    if ((lamp.flags & LIGHT_SPOT) != 0)
        falloff *= square(saturate((-dot(lamp.direction, wi) - lamp.cos_outer) * lamp.cone_scale));
    return lamp.intensity * falloff;
}

// So that a lamp placed right on a wall is not shadowed by it.
vec3 lamp_clearance(gpu_light lamp, vec3 wi, float distance)
{
    return -64.0 * ULP * (distance + largest(abs(lamp.position))) * wi;
}

light_sample sample_lamp(gpu_light lamp, vec3 position, vec2 u)
{
    vec3 to_center = lamp.position - position;
    float distance = length(to_center);
    if (distance == 0.0) return NO_LIGHT;
    vec3 wi = to_center / distance;
    light_sample result = sample_sphere_cone(to_center, lamp.radius, u);
    if (distance <= lamp.radius) result.distance = 0.0;
    result.weight = lamp_irradiance(lamp, wi, distance) * 2.0 / (1.0 + complement(lamp.radius / distance));
    result.density = 0.0;
    result.clearance = lamp_clearance(lamp, result.direction, distance);
    return result;
}

light_sample sample_sun(gpu_light sun, vec2 u)
{
    vec3 direction = frame_around(-sun.direction) * sample_cone(u, sun.radius);
    return light_sample(direction, FAR, sun.intensity * 2.0 / (2.0 - sun.radius), 0.0, vec3(0.0), NONE);
}

#endif
