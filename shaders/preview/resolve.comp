// Smooths outlines and textures with the previous picture (Karis 2014), fades towards the film, and shows the result.
#version 460
#include "kernel.glsl"

#include "film/film.glsl"
#include "film/tone.h"
#include "preview/spot.glsl"

const float MOST_HISTORY = 7.0;    // samples
const float ENOUGH_SAMPLES = 16.0; // for a frame to be smooth on its own

// Radiance, and the samples that its light took over from earlier frames.
vec4 blurred(ivec2 pixel)
{
    uint index = index_in(preview.current, pixel);
    return BLUR_PASSES % 2 == 0 ? preview.even_light.at[index] : preview.odd_light.at[index];
}

// Colours are mixed in this range, or a trace of a lamp would outshine the pixels around it.
vec3 compressed(vec3 radiance)
{
    return radiance / (1.0 + preview.exposure * largest(radiance));
}

vec3 expanded(vec3 color)
{
    return color / max(1.0 - preview.exposure * largest(color), 1e-6);
}

vec4 catmull_rom(float t)
{
    return 0.5 * vec4(t * (t * (2.0 - t) - 1.0), t * t * (3.0 * t - 5.0) + 2.0, t * (t * (4.0 - 3.0 * t) + 1.0),
                      t * t * (t - 1.0));
}

vec3 previous_picture(trail t)
{
    vec4 across = catmull_rom(t.share.x), down = catmull_rom(t.share.y);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 16; i++)
    {
        uint index = index_in(preview.previous, t.corner + ivec2(i % 4, i / 4) - 1);
        sum += across[i % 4] * down[i / 4] * compressed(film_load(preview.previous.picture, index));
    }
    return sum;
}

// The past counts only within the range of the neighbours' colours, and only where one of them was in view.
vec3 smoothed(ivec2 pixel, float depth)
{
    vec4 own = blurred(pixel), lowest = own, highest = own;
    trail t;
    if (preview.samples >= ENOUGH_SAMPLES || !find_trail(pixel, depth, t)) return own.rgb;
    [[unroll]] for (int i = 0; i < 9; i++)
    {
        vec4 neighbour = blurred(pixel + ivec2(i % 3, i / 3) - 1);
        lowest = min(lowest, neighbour), highest = max(highest, neighbour);
    }
    float sharpness = min(1.0, footprint_of(preview.current, depth) / footprint_of(preview.previous, t.depth));
    float worth = min(highest.a, MOST_HISTORY) * square(sharpness) * (1.0 - preview.samples / ENOUGH_SAMPLES);
    if (!(worth > 0.0)) return own.rgb;
    vec3 past = clamp(expanded(previous_picture(t)), lowest.rgb, highest.rgb);
    return expanded(mix(compressed(own.rgb), compressed(past), worth / (worth + preview.samples)));
}

void main()
{
    ivec2 pixel = block_pixel();
    if (!is_inside(preview.current, pixel)) return;
    uint index = index_in(preview.current, pixel);
    vec3 radiance = smoothed(pixel, spot_load(preview.current, index).depth);
    if (preview.strength < 1.0)
        radiance = mix(film_load_whole(frame.film_sums, index) / preview.samples, radiance, preview.strength);
    film_store(preview.current.picture, index, radiance);
    frame.display.at[index] = tone_display_pixel(radiance, preview.exposure, pushed.display_curve);
}
