// docs/shading.md, "Fresnel". `eta` is the far side's index over the near side's.
#ifndef MATERIAL_FRESNEL_GLSL
#define MATERIAL_FRESNEL_GLSL

float fresnel_head_on(float eta)
{
    return square((eta - 1.0) / (eta + 1.0));
}

// Snell's law. Not positive under total internal reflection.
float transmitted_cosine_squared(float cosine, float eta)
{
    return (cosine * cosine + (eta * eta - 1.0)) / (eta * eta);
}

// How far reflectance has risen from its head-on value towards 1.
float fresnel_weight(float cosine, float eta)
{
    float transmitted_squared = transmitted_cosine_squared(cosine, eta);
    if (transmitted_squared <= 0.0) return 1.0;
    float transmitted = sqrt(transmitted_squared), r0 = fresnel_head_on(eta);
    if (frame.exact_fresnel != 0 && eta >= 0.2 && eta <= 5.0) {
        float across = (cosine - eta * transmitted) / (cosine + eta * transmitted);
        float along = (eta * cosine - transmitted) / (eta * cosine + transmitted);
        return (0.5 * (across * across + along * along) - r0) / (1.0 - r0);
    }
    return (min(1.0, 50.0 * r0) - r0) / (1.0 - r0) * fifth_power(saturate(1.0 - (eta < 1.0 ? transmitted : cosine)));
}

// Reflectance head-on and at grazing.
struct reflectance {
    vec3 f0, f90;
};

reflectance dielectric_reflectance(gpu_material values, float eta)
{
    return reflectance(values.specular * min(vec3(1.0), fresnel_head_on(eta) * values.specular_color),
                       vec3(eta < 1.0 ? 1.0 : values.specular));
}

vec3 dielectric_fresnel(reflectance ends, float cosine, float eta)
{
    return mix(ends.f0, ends.f90, fresnel_weight(cosine, eta));
}

// `wo` and `h` are on the same side. Under total internal reflection the result is not a unit vector.
vec3 refracted(vec3 wo, vec3 h, float eta)
{
    float cosine = dot(wo, h);
    return (cosine / eta - sqrt(max(0.0, transmitted_cosine_squared(cosine, eta)))) * h - wo / eta;
}

#endif
