// Radiosity's model of a surface: it emits, scatters evenly, and may let light straight through.
#ifndef RADIOSITY_MATTE_GLSL
#define RADIOSITY_MATTE_GLSL
#include "material/material.glsl"

const uint MATTE_SLOTS =
    1u << SLOT_BASE_COLOR | 1u << SLOT_EMISSION | 1u << SLOT_ALPHA | 1u << SLOT_METALLIC | 1u << SLOT_TRANSMISSION;

struct matte {
    vec3 emission, albedo, passed;
    float opacity;
};

matte matte_at(uint material, attributes point, bool is_front)
{
    material_point m = material_at(material, point, MATTE_SLOTS);
    float coverage = material_coverage(m);
    float clear = material_is_unlit(m) ? 0.0 : (1.0 - m.values.metallic) * m.values.transmission;
    vec3 color = material_is_unlit(m) ? vec3(0.0) : m.values.base_color;
    vec3 tint = m.values.medium != NO_MEDIUM ? sqrt(color) : color; // a solid is crossed twice
    return matte(coverage * material_emission(m, is_front), coverage * (1.0 - clear) * color,
                 mix(vec3(1.0), clear * tint, coverage), saturate(m.values.alpha) * (1.0 - clear));
}

#endif
