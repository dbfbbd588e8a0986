#version 460
#include "kernel.glsl"

#include "probe_layout.h"
#include "sample/camera.glsl"

sobol_answer answer(sobol_query query)
{
    pixel_sample which = pixel_sample(uvec2(query.pixel % 256, query.pixel / 256), query.index);
    sequence points = sample_sequence(which, query.vertex);
    uint stream = random_start(points);
    float first = random_next(stream);
    return sobol_answer(sobol_pair(points, query.use), vec2(first, random_next(stream)));
}

#define QUERY sobol_query
#define ANSWER sobol_answer
#include "probe.glsl"
