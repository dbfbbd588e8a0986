// One of the guides: as numbers, and as colours for a window.
#version 460
#include "kernel.glsl"

#include "film/film.glsl"
#include "film/tone.h"
#include "preview/guide.glsl"
#include "sample/sobol.glsl"

const float HOTTEST_COST = 64.0;

vec3 value_of(guide g)
{
    switch (pushed.pass) {
    case PASS_ALBEDO:
        return g.albedo;
    case PASS_NORMAL:
        return g.normal;
    case PASS_DEPTH:
        return vec3(g.depth < BACKGROUND_DEPTH ? g.depth : 0.0);
    case PASS_OBJECT:
        return vec3(g.object + 1);
    default:
        return vec3(g.cost);
    }
}

// Black, blue, red, yellow and white at each quarter.
vec3 heat(float share)
{
    float x = 4.0 * share;
    return vec3(x - 1.0, x - 2.0, max(1.0 - abs(x - 1.0), x - 3.0));
}

// In sRGB.
vec3 color_of(vec3 value)
{
    switch (pushed.pass) {
    case PASS_ALBEDO:
        return vec3(tone_linear_to_srgb(value.r), tone_linear_to_srgb(value.g), tone_linear_to_srgb(value.b));
    case PASS_NORMAL:
        return 0.5 * value + 0.5;
    case PASS_DEPTH:
        return vec3(value.x > 0.0 ? 1.0 / (1.0 + square(value.x / preview.grey_depth)) : 0.0);
    case PASS_OBJECT:
        return unpackUnorm4x8(hash(uint(value.x))).rgb;
    default:
        return heat(value.x / HOTTEST_COST);
    }
}

void main()
{
    ivec2 pixel = block_pixel();
    if (!is_inside(preview.current, pixel)) return;
    uint index = index_in(preview.current, pixel);
    vec3 value = value_of(guide_load(index));
    film_store(preview.pass_values, index, value);
    frame.display.at[index] = packUnorm4x8(vec4(color_of(value), 1.0));
}
