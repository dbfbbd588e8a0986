/* Radiance to display values. Compiled as C for files and as GLSL for the window, so that the two agree. */
#ifndef GLINT_SHADER_TONE_H
#define GLINT_SHADER_TONE_H

#include "../types.h"

#ifdef GLINT_GLSL
#define TONE_FUNCTION
#define TONE_RGB(r, g, b) vec3(r, g, b)
#define TONE_TRUNCATE(value) uint(value)
#define powf pow
#define log2f log2
#else
#include <math.h>
#define TONE_FUNCTION static inline
#define TONE_RGB(r, g, b) ((vec3){r, g, b})
#define TONE_TRUNCATE(value) ((uint)(value))
#endif

#define TONE_EACH(function, rgb) TONE_RGB(function((rgb).x), function((rgb).y), function((rgb).z))

/* The values of glint_tone. */
#define TONE_NEUTRAL 0u
#define TONE_AGX 1u
#define TONE_ACES 2u
#define TONE_NONE 3u

/* Every curve is flat long before this, and its square is still a float. */
#define TONE_BRIGHTEST 1e9f

/* Both give `b` when `a` is NaN. */
TONE_FUNCTION float tone_min(float a, float b)
{
    return a < b ? a : b;
}

TONE_FUNCTION float tone_max(float a, float b)
{
    return a > b ? a : b;
}

TONE_FUNCTION float tone_clamp(float value, float highest)
{
    return tone_min(tone_max(value, 0.0f), highest);
}

TONE_FUNCTION vec3 tone_scale_and_add(vec3 rgb, float scale, float offset)
{
    return TONE_RGB(rgb.x * scale + offset, rgb.y * scale + offset, rgb.z * scale + offset);
}

TONE_FUNCTION float tone_weigh(vec3 rgb, float red, float green, float blue)
{
    return rgb.x * red + rgb.y * green + rgb.z * blue;
}

/* Khronos PBR Neutral: takes off the 4% that a dielectric reflects, then leaves colours alone up to the knee. */
TONE_FUNCTION vec3 tone_neutral(vec3 rgb)
{
    const float reflected = 0.04f, knee = 0.8f - reflected, desaturation = 0.15f;
    float least = tone_min(rgb.x, tone_min(rgb.y, rgb.z));
    float offset = least < 2.0f * reflected ? least - least * least / (4.0f * reflected) : reflected;
    rgb = tone_scale_and_add(rgb, 1.0f, -offset);
    float peak = tone_max(rgb.x, tone_max(rgb.y, rgb.z));
    if (peak <= knee) return rgb;
    float new_peak = 1.0f - (1.0f - knee) * (1.0f - knee) / (peak + 1.0f - 2.0f * knee);
    float colour_kept = 1.0f / (desaturation * (peak - new_peak) + 1.0f);
    return tone_scale_and_add(rgb, colour_kept * new_peak / peak, (1.0f - colour_kept) * new_peak);
}

/* A sigmoid over the 16.5 stops from 2^-10 to 2^6.5 times middle grey, giving a signal of gamma 2.2. */
TONE_FUNCTION float tone_agx_contrast(float value)
{
    float x = tone_clamp((log2f(tone_max(value, 1e-10f) / 0.18f) + 10.0f) / 16.5f, 1.0f);
    return (((((15.5f * x - 40.14f) * x + 31.96f) * x - 6.868f) * x + 0.4298f) * x + 0.1191f) * x - 0.00232f;
}

TONE_FUNCTION float tone_agx_to_linear(float signal)
{
    return powf(tone_max(signal, 1e-10f), 2.2f);
}

/* Troy Sobotka's AgX, in Benjamin Wrensch's polynomial fit: bright colours fade to white. */
TONE_FUNCTION vec3 tone_agx(vec3 rgb)
{
    vec3 inset = TONE_RGB(tone_weigh(rgb, 0.84247906f, 0.07843360f, 0.07922375f),
                          tone_weigh(rgb, 0.04232824f, 0.87846864f, 0.07916613f),
                          tone_weigh(rgb, 0.04237565f, 0.07843360f, 0.87914297f));
    vec3 curved = TONE_EACH(tone_agx_contrast, inset);
    vec3 outset = TONE_RGB(tone_weigh(curved, 1.19687901f, -0.09802088f, -0.09902974f),
                           tone_weigh(curved, -0.05289685f, 1.15190313f, -0.09896118f),
                           tone_weigh(curved, -0.05297164f, -0.09804345f, 1.15107367f));
    return TONE_EACH(tone_agx_to_linear, outset);
}

TONE_FUNCTION float tone_aces_contrast(float x)
{
    return (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.432951f) + 0.238081f);
}

/* Stephen Hill's fit of the ACES 1 rendering and sRGB output transforms. */
TONE_FUNCTION vec3 tone_aces(vec3 rgb)
{
    vec3 wide = TONE_RGB(tone_weigh(rgb, 0.59719f, 0.35458f, 0.04823f), tone_weigh(rgb, 0.07600f, 0.90834f, 0.01566f),
                         tone_weigh(rgb, 0.02840f, 0.13383f, 0.83777f));
    vec3 curved = TONE_EACH(tone_aces_contrast, wide);
    return TONE_RGB(tone_weigh(curved, 1.60475f, -0.53108f, -0.07367f),
                    tone_weigh(curved, -0.10208f, 1.10813f, -0.00605f),
                    tone_weigh(curved, -0.00327f, -0.07276f, 1.07602f));
}

/* Radiance times `scale`, to linear display values; those outside 0 to 1 are left for the encoding to clip. */
TONE_FUNCTION vec3 tone_map(vec3 radiance, float scale, uint curve)
{
    vec3 rgb = TONE_RGB(tone_clamp(radiance.x * scale, TONE_BRIGHTEST), tone_clamp(radiance.y * scale, TONE_BRIGHTEST),
                        tone_clamp(radiance.z * scale, TONE_BRIGHTEST));
    if (curve == TONE_NEUTRAL) return tone_neutral(rgb);
    if (curve == TONE_AGX) return tone_agx(rgb);
    if (curve == TONE_ACES) return tone_aces(rgb);
    return rgb;
}

/* Clips to 0 to 1 first. */
TONE_FUNCTION float tone_linear_to_srgb(float linear)
{
    float x = tone_clamp(linear, 1.0f);
    return x <= 0.0031308f ? 12.92f * x : 1.055f * powf(x, 1.0f / 2.4f) - 0.055f;
}

TONE_FUNCTION float tone_srgb_to_linear(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

TONE_FUNCTION uint tone_srgb_byte(float linear)
{
    return TONE_TRUNCATE(255.0f * tone_linear_to_srgb(linear) + 0.5f);
}

/* Opaque R8G8B8A8 in sRGB, with red in the low byte. `scale` is 2^exposure. */
TONE_FUNCTION uint tone_display_pixel(vec3 radiance, float scale, uint curve)
{
    vec3 rgb = tone_map(radiance, scale, curve);
    return tone_srgb_byte(rgb.x) | tone_srgb_byte(rgb.y) << 8 | tone_srgb_byte(rgb.z) << 16 | 0xff000000u;
}

#endif
