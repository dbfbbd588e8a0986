// Joins the film's light with what the previous frame had on the same surface, and estimates its variance
// (Schied et al. 2017).
#version 460
#include "kernel.glsl"

#include "film/film.glsl"
#include "preview/spot.glsl"

const float MOST_HISTORY = 32.0;   // samples
const float BRIGHT_EMISSION = 4.0; // once exposed
const float SHARPEST_TURN = 0.02;  // radians that the view of a mirror may turn in the course of its history

// Behind glass, some samples miss an emitter and some overshoot it. That noise must stay among equally bright pixels.
uint kind_of(guide g)
{
    float excess = luminance(g.emission) * preview.exposure / BRIGHT_EMISSION;
    return excess > 1.0 ? g.kind + 2 * (1 + uint(0.5 * log2(excess))) & 0xffu : g.kind;
}

// The previous frame's light here, and how many samples it is worth.
float recall(ivec2 pixel, spot here, float gloss, out vec4 light)
{
    light = vec4(0.0);
    trail t;
    if (!find_trail(pixel, here.depth, t)) return 0.0;
    preview_frame past = preview.previous;
    float footprint = footprint_of(preview.current, here.depth), past_footprint = footprint_of(past, t.depth);
    float total = 0.0, samples = 0.0;
    [[unroll]] for (int i = 0; i < 4; i++)
    {
        ivec2 side = ivec2(i % 2, i / 2), tap = t.corner + side;
        uint index = index_in(past, tap);
        spot there = spot_load(past, index);
        vec3 step = offset_of(past, tap, there.depth) - t.offset;
        bool is_same = there.kind == here.kind && distance(there.normal, here.normal) < 0.6 &&
                       separation(here, step, footprint + past_footprint) < 1.0 &&
                       abs(there.depth - t.depth) < 0.5 * t.depth;
        vec2 shares = mix(1.0 - t.share, t.share, side);
        float weight = is_same ? shares.x * shares.y + 1e-4 : 0.0;
        light += weight * past.light.at[index], samples += weight * there.samples, total += weight;
    }
    if (total == 0.0) return 0.0;
    light /= total;

    vec3 sight = frame.is_orthographic != 0 ? frame.forward : normalize(offset_of(preview.current, pixel, 1.0));
    float turn = distance(sight, past.is_orthographic != 0 ? past.forward : normalize(t.offset));
    float lasting = SHARPEST_TURN / max(turn * square(gloss), 1e-9), sharpness = min(1.0, footprint / past_footprint);
    return min(min(samples / total, MOST_HISTORY) * sharpness, lasting);
}

void main()
{
    ivec2 pixel = block_pixel();
    if (!is_inside(preview.current, pixel)) return;
    uint index = index_in(preview.current, pixel);
    guide g = guide_load(index);
    spot here = spot(normalize_or(g.normal, vec3(0.0)), kind_of(g), g.depth, 0.0);

    vec3 radiance = film_load_whole(frame.film_sums, index) / preview.samples, reflectance = guide_reflectance(g);
    vec3 spread = sqrt(max(film_load_whole(frame.film_squares, index) / preview.samples - radiance * radiance, 0.0));
    vec4 light = vec4((radiance - g.emission) / reflectance, 0.0), earlier;
    light.a = square(luminance(light.rgb)) + square(luminance(spread / reflectance));
    if (!is_finite(light.rgb + light.a)) light = vec4(0.0);

    float remembered = recall(pixel, here, g.gloss, earlier);
    here.samples = remembered + preview.samples;
    light = mix(light, earlier, remembered / here.samples);
    spot_store(index, here);
    preview.current.light.at[index] = light;

    // A few samples say little of their spread, so one more is taken to lie as far from their mean as zero does.
    float mean_squared = square(luminance(light.rgb));
    preview.even_light.at[index] =
        vec4(light.rgb, (max(0.0, light.a - mean_squared) + mean_squared / here.samples) / here.samples);
}
