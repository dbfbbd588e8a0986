#version 460
#include "kernel.glsl"

#include "material/scatter.glsl"
#include "probe_layout.h"

sampler_answer answer(sampler_query query)
{
    surface s;
    s.is_front = query.given.z > 0.0;
    s.smooth_normal = vec3(0.0, 0.0, 1.0), s.tangent = vec4(1.0, 0.0, 0.0, 1.0);
    s.normal = turned_towards(s.smooth_normal, query.given);
    material_point m = material_at(query.choice, attributes(vec2(0.0), vec2(0.0), vec4(1.0)), ALL_SLOTS);
    bsdf b = bsdf_of(s, m, boundary_of(m.values, s.is_front, uvec4(NO_MEDIUM), NO_WAVELENGTH), query.given);

    if (query.direction != vec3(0.0)) {
        vec4 lobes = bsdf_evaluate(b, query.direction * b.axes);
        return sampler_answer(query.direction, lobes.a, lobes.rgb, 0.0);
    }
    scattering next = bsdf_sample(b, query.random.xy, query.random.z);
    return sampler_answer(b.axes * next.wi, next.density, next.weight, 0.0);
}

#define QUERY sampler_query
#define ANSWER sampler_answer
#include "probe.glsl"
