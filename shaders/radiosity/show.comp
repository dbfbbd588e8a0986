// The `radiosity` integrator's picture: Whitted's rays, with the solution as the ambient light and no other.
#version 460
#include "kernel.glsl"

#include "integrator/branches.glsl"
#include "radiosity/light.glsl"
#include "trace/trace.glsl"

// Every pixel takes the first one's random numbers, so that edges are not ragged.
void first_ray(pixel_sample which, out vec3 origin, out vec3 direction)
{
    camera_pixel_ray(which.pixel, sample_sequence(pixel_sample(uvec2(0), which.index), 0), origin, direction);
}

uint light_count()
{
    return 0;
}

vec3 ambient_light(ray_hit hit, surface s, finish f)
{
    vec3 albedo = f.diffuse + (1.0 - f.gloss) * f.metallic * f.base_color;
    return largest(albedo) > 0.0 ? albedo * light_at(hit, s).rgb : vec3(0.0);
}

vec3 direct_light(surface s, finish f, uint index)
{
    return vec3(0.0);
}
