// What a surface shows, once the light is solved.
#ifndef RADIOSITY_SOLUTION_GLSL
#define RADIOSITY_SOLUTION_GLSL
#include "radiosity/matte.glsl"
#include "radiosity/patches.glsl"

vec3 solved_radiance(matte m, blend b)
{
    vec3 light = frame.max_depth > 1 ? blended(radiosity.direct, b).rgb : vec3(0.0);
    if (frame.max_depth > 2) light += blended(radiosity.bounced, b).rgb;
    return m.emission + m.albedo * light;
}

#endif
