#version 460
#include "kernel.glsl"

#include "light/lights.glsl"
#include "probe_layout.h"
#include "trace/trace.glsl"

// The radiance and the density of every light that lies in a direction, as if none hid another.
sampler_answer lights_along(vec3 position, uint facing, vec3 direction)
{
    sampler_answer sum = sampler_answer(direction, 0.0, environment_radiance(direction), FAR);
    if (HAS(ENVIRONMENT_SAMPLES)) sum.density = lights_environment_density(position, facing, direction);
    for (float reach = 0.0; HAS(EMITTERS);) {
        ray_hit hit = trace_closest(position, direction, reach, FAR);
        if (hit.primitive == NONE) break;
        surface s = surface_of(hit, position, direction);
        vec3 radiance = material_emission(material_at(s.material, s.point, ALL_SLOTS), s.is_front);
        if (largest(radiance) == 0.0) continue;
        sum.value += radiance, sum.distance = s.distance;
        sum.density += lights_emitter_density(position, facing, s.emitter, s.position);
    }
    return sum;
}

sampler_answer answer(sampler_query query)
{
    if (query.direction != vec3(0.0)) return lights_along(query.given, query.choice, query.direction);
    uint stream = hash(floatBitsToUint(query.random.z)) ^ floatBitsToUint(query.random.w);
    light_sample light = lights_sample(query.given, query.choice, query.random.xy, stream);
    return sampler_answer(light.direction, light.density, light.weight, light.distance);
}

#define QUERY sampler_query
#define ANSWER sampler_answer
#include "probe.glsl"
