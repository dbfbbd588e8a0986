// Thin-film interference as KHR_materials_iridescence defines it (Belcour and Barla 2017).
#ifndef MATERIAL_IRIDESCENCE_GLSL
#define MATERIAL_IRIDESCENCE_GLSL
#include "material/fresnel.glsl"

vec3 wide_cosine(vec3 angle)
{
    return -cos(2.0 * PI * (fract(angle / (2.0 * PI)) - 0.5));
}

// The Fourier transform of Gaussian fits to the CIE curves, at a path difference in nanometres, as Rec. 709.
vec3 film_sensitivity(float difference, vec3 shift)
{
    const vec3 HEIGHT = vec3(5.4856e-13, 4.4201e-13, 5.2481e-13), CENTER = vec3(1.6810e6, 1.7953e6, 2.2084e6);
    const vec3 VARIANCE = vec3(4.3278e9, 9.3046e9, 6.6121e9);
    const mat3 XYZ_TO_RGB =
        mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 2.0 * PI * 1e-9 * difference;
    vec3 xyz =
        HEIGHT * sqrt(2.0 * PI * VARIANCE) * wide_cosine(CENTER * phase + shift) * exp(-phase * phase * VARIANCE);
    xyz.x += 9.7470e-14 * sqrt(2.0 * PI * 4.5282e9) * wide_cosine(2.2399e6 * phase + shift).x *
             exp(-4.5282e9 * phase * phase);
    return XYZ_TO_RGB * xyz / 1.0685e-7;
}

vec3 film_reflectance(float cosine, float film_ior, float thickness, vec3 base_f0)
{
    float inner_squared = transmitted_cosine_squared(cosine, film_ior);
    if (inner_squared <= 0.0) return vec3(1.0);
    float inner = sqrt(inner_squared);

    float top = mix(fresnel_head_on(film_ior), 1.0, fifth_power(1.0 - cosine));
    vec3 root = sqrt(clamp(base_f0, 0.0, 0.9999)), base_ior = (1.0 + root) / (1.0 - root);
    vec3 contrast = (base_ior - film_ior) / (base_ior + film_ior);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), fifth_power(1.0 - inner));
    vec3 shift = (film_ior < 1.0 ? 0.0 : PI) + mix(vec3(0.0), vec3(PI), lessThan(base_ior, vec3(film_ior)));

    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999), returned = square(1.0 - top) * bottom / (1.0 - round_trip);
    vec3 sum = top + returned, amplitude = returned - (1.0 - top);
    [[unroll]] for (int order = 1; order <= 2; order++)
    {
        amplitude *= sqrt(round_trip);
        sum += 2.0 * amplitude * film_sensitivity(order * 2.0 * film_ior * thickness * inner, order * shift);
    }
    return clamp(sum, 0.0, 1.0);
}

reflectance with_film(reflectance ends, gpu_material values, float mu, bool moves_grazing)
{
    vec3 film = film_reflectance(mu, values.iridescence_ior, values.film_thickness, ends.f0);
    return reflectance(mix(ends.f0, film, values.iridescence),
                       moves_grazing ? mix(ends.f90, film, values.iridescence) : ends.f90);
}

#endif
