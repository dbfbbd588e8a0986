// A material as Whitted has it: matte, with a mirror ray and a refracted one (docs/shading.md, "whitted").
#ifndef MATERIAL_FINISH_GLSL
#define MATERIAL_FINISH_GLSL
#include "material/fresnel.glsl"
#include "material/material.glsl"
#include "surface/surface.glsl"

struct finish {
    vec3 n, wo;
    vec3 base_color, diffuse;
    reflectance dielectric;
    float metallic, eta, gloss, exponent;
    float clear;  // the share that is transmissive dielectric
    float passed; // what Fresnel lets into the surface
};

finish finish_of(surface s, material_point m, float eta, vec3 wo)
{
    finish f;
    f.n = surface_shading_normal(s, wo, m.normal), f.wo = wo;
    f.base_color = m.values.base_color, f.metallic = m.values.metallic, f.eta = eta;
    f.dielectric = dielectric_reflectance(m.values, eta);
    f.gloss = saturate((0.4 - m.values.roughness) / 0.3);
    f.exponent = 2.0 / square(square(max(m.values.roughness, 0.15))) - 2.0;
    f.clear = (1.0 - f.metallic) * m.values.transmission;
    float reflected = largest(dielectric_fresnel(f.dielectric, saturate(dot(f.n, wo)), eta));
    f.passed = 1.0 - reflected;
    f.diffuse = (1.0 - f.metallic) * (1.0 - m.values.transmission) * (1.0 - f.gloss * reflected) * f.base_color;
    return f;
}

vec3 finish_fresnel(finish f, float cosine)
{
    vec3 metal = mix(f.base_color, vec3(1.0), fifth_power(1.0 - cosine));
    return mix(dielectric_fresnel(f.dielectric, cosine, f.eta), metal, f.metallic);
}

#endif
