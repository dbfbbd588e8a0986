// One pass of an edge-avoiding a-trous filter (Dammertz et al. 2010). The last turns the light back into radiance.
#version 460
#include "kernel.glsl"

#include "preview/spot.glsl"

const float NORMAL_SHARPNESS = 16.0;
const float NOISE_ALLOWANCE = 4.0; // the squared difference, in variances, at which a neighbour's weight is 1/e

void main()
{
    ivec2 pixel = block_pixel();
    preview_frame view = preview.current;
    if (!is_inside(view, pixel)) return;
    row_buffer from = preview.even_light, to = preview.odd_light;
    if (pushed.pass % 2 != 0) from = preview.odd_light, to = preview.even_light;

    uint index = index_in(view, pixel);
    spot here = spot_load(view, index);
    vec3 position = offset_of(view, pixel, here.depth);
    vec4 own = from.at[index], sum = own;
    float footprint = footprint_of(view, here.depth), total = 1.0;
    [[unroll]] for (int i = 0; i < 9; i++)
    {
        if (i == 4) continue;
        ivec2 tap = pixel + (ivec2(i % 3, i / 3) - 1) * (1 << pushed.pass);
        uint other = index_in(view, tap);
        spot there = spot_load(view, other);
        vec4 light = from.at[other];
        vec3 turn = there.normal - here.normal;
        // Both pixels give each other the same weight, so a bright sample is spread and not lost.
        float contrast = square(luminance(abs(light.rgb - own.rgb))) / (NOISE_ALLOWANCE * (own.a + light.a) + 1e-36);
        float unlikeness = contrast + NORMAL_SHARPNESS * dot(turn, turn) +
                           square(separation(here, offset_of(view, tap, there.depth) - position, footprint));
        float weight =
            is_inside(view, tap) && there.kind == here.kind ? (i % 2 == 0 ? 0.25 : 0.5) * exp(-unlikeness) : 0.0;
        sum += weight * vec4(light.rgb, weight * light.a), total += weight;
    }
    sum /= vec4(vec3(total), square(total));

    if (pushed.pass == BLUR_PASSES - 1) {
        guide g = guide_load(index);
        sum = vec4(max(g.emission + guide_reflectance(g) * sum.rgb, 0.0), max(0.0, here.samples - preview.samples));
    }
    to.at[index] = sum;
}
