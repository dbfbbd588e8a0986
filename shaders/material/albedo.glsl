// Look-ups in the tables of src/scene/albedo.h.
#ifndef MATERIAL_ALBEDO_GLSL
#define MATERIAL_ALBEDO_GLSL
#include "albedo_layout.h"

// The step at or before `x` on an axis from 0 to 1, and the next step's share.
uint table_step(float x, uint steps, out float share)
{
    float place = saturate(x) * float(steps - 1);
    uint before = min(uint(place), steps - 2);
    share = place - float(before);
    return before;
}

// (R1, Rw, T1, Tw)
vec4 ggx_albedo(float eta, float roughness, float mu)
{
    float contrast = (eta - 1.0) / (eta + 1.0);
    vec3 share;
    uint layer = table_step(0.5 + 0.5 * sign(contrast) * sqrt(abs(contrast)), ALBEDO_INDEX_STEPS, share.z);
    uint row = (frame.exact_fresnel * ALBEDO_INDEX_STEPS + layer) * ALBEDO_STEPS +
               table_step(roughness, ALBEDO_STEPS, share.y);
    uint first = row * ALBEDO_STEPS + table_step(sqrt(mu), ALBEDO_STEPS, share.x);
    vec4 rows[4];
    [[unroll]] for (uint i = 0; i < 4; i++)
    {
        uint at = first + (i / 2 * ALBEDO_STEPS + i % 2) * ALBEDO_STEPS;
        rows[i] = mix(scene.ggx_albedo.at[at], scene.ggx_albedo.at[at + 1], share.x);
    }
    return mix(mix(rows[0], rows[1], share.y), mix(rows[2], rows[3], share.y), share.z);
}

float table_square(float_table table, uint first, uint row_length, vec2 share)
{
    return mix(mix(table.at[first], table.at[first + 1], share.x),
               mix(table.at[first + row_length], table.at[first + row_length + 1], share.x), share.y);
}

// R1, for `wo` in the frame of the anisotropy's direction.
float anisotropic_albedo(float anisotropy, float roughness, vec3 wo)
{
    const uint STEPS = ALBEDO_ANISOTROPIC_STEPS, SQUARE = ALBEDO_AZIMUTH_STEPS * STEPS;
    float azimuth = atan(abs(wo.y), max(abs(wo.x), 1e-12)) * (2.0 / PI);
    vec4 share;
    uint layer = table_step(anisotropy, STEPS, share.w) * STEPS + table_step(roughness, STEPS, share.z);
    uint first = layer * SQUARE + table_step(azimuth, ALBEDO_AZIMUTH_STEPS, share.y) * STEPS +
                 table_step(sqrt(wo.z), STEPS, share.x);
    vec4 squares;
    [[unroll]] for (uint i = 0; i < 4; i++) squares[i] =
        table_square(scene.anisotropic_albedo, first + (i / 2 * STEPS + i % 2) * SQUARE, STEPS, share.xy);
    return mix(mix(squares.x, squares.y, share.z), mix(squares.z, squares.w, share.z), share.w);
}

// That of the round lobe whose slopes along wo's azimuth are those of `alpha`.
float roughness_towards(vec3 wo, vec2 alpha)
{
    vec2 azimuth = abs(wo.xy) + 1e-12;
    return sqrt(length(alpha * azimuth) / length(azimuth));
}

float sheen_albedo(float roughness, float mu)
{
    vec2 share;
    uint first =
        table_step(roughness, ALBEDO_STEPS, share.y) * ALBEDO_STEPS + table_step(sqrt(mu), ALBEDO_STEPS, share.x);
    return table_square(scene.sheen_albedo, first, ALBEDO_STEPS, share);
}

#endif
