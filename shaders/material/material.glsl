// A material's values at one point.
#ifndef MATERIAL_MATERIAL_GLSL
#define MATERIAL_MATERIAL_GLSL
#include "material/texture.glsl"

const uint ALL_SLOTS = ~0u;

struct material_point {
    gpu_material values;
    vec3 normal, clearcoat_normal; // in tangent space
};

bool serves(uint slots, int slot)
{
    return has_textures(1u << slot) && (slots & 1u << slot) != 0;
}

float texel_scalar(vec4 texel, uint slots, uint channels, int slot)
{
    if (!serves(slots, slot)) return 1.0;
    uint channel = channels >> 2 * (slot - SLOT_ALPHA);
    vec2 pair = (channel & 2u) != 0 ? texel.ba : texel.rg;
    return (channel & 1u) != 0 ? pair.y : pair.x;
}

void material_apply(inout material_point m, vec4 texel, uint slots, uint channels)
{
    if (serves(slots, SLOT_BASE_COLOR)) m.values.base_color *= texel.rgb;
    if (serves(slots, SLOT_EMISSION)) m.values.emission *= texel.rgb;
    if (serves(slots, SLOT_SPECULAR_COLOR)) m.values.specular_color *= texel.rgb;
    if (serves(slots, SLOT_SHEEN_COLOR)) m.values.sheen_color *= texel.rgb;
    m.values.alpha *= texel_scalar(texel, slots, channels, SLOT_ALPHA);
    m.values.metallic *= texel_scalar(texel, slots, channels, SLOT_METALLIC);
    m.values.specular *= texel_scalar(texel, slots, channels, SLOT_SPECULAR);
    m.values.transmission *= texel_scalar(texel, slots, channels, SLOT_TRANSMISSION);
    m.values.clearcoat *= texel_scalar(texel, slots, channels, SLOT_CLEARCOAT);
    m.values.clearcoat_roughness *= texel_scalar(texel, slots, channels, SLOT_CLEARCOAT_ROUGHNESS);
    m.values.sheen_roughness *= texel_scalar(texel, slots, channels, SLOT_SHEEN_ROUGHNESS);
    m.values.iridescence *= texel_scalar(texel, slots, channels, SLOT_IRIDESCENCE);
    if (serves(slots, SLOT_ROUGHNESS)) {
        float factor = texel_scalar(texel, slots, channels, SLOT_ROUGHNESS), roughness = m.values.roughness;
        m.values.roughness =
            (m.values.flags & MATERIAL_GLOSSINESS) != 0 ? 1.0 - (1.0 - roughness) * factor : roughness * factor;
    }
    if (serves(slots, SLOT_IRIDESCENCE_THICKNESS)) {
        float share = texel_scalar(texel, slots, channels, SLOT_IRIDESCENCE_THICKNESS);
        m.values.film_thickness = mix(m.values.thinnest_film, m.values.film_thickness, share);
    }

    vec3 arrow = 2.0 * texel.rgb - 1.0;
    if (serves(slots, SLOT_NORMAL)) m.normal = vec3(m.values.normal_scale * arrow.xy, arrow.z);
    if (serves(slots, SLOT_CLEARCOAT_NORMAL))
        m.clearcoat_normal = vec3(m.values.clearcoat_normal_scale * arrow.xy, arrow.z);
    if (serves(slots, SLOT_ANISOTROPY)) {
        vec2 turn = m.values.anisotropy_direction;
        m.values.anisotropy_direction = mat2(turn.x, turn.y, -turn.y, turn.x) * arrow.xy;
        m.values.anisotropy *= texel.b;
    }
}

// Only the textures of the `wanted` slots are applied. Alpha becomes coverage: 0 or 1 unless it is blended.
material_point material_at(uint index, attributes point, uint wanted)
{
    material_point m = material_point(scene.materials.at[index], vec3(0.0, 0.0, 1.0), vec3(0.0, 0.0, 1.0));
    if (!HAS(SPECULAR)) m.values.metallic = m.values.specular = 0.0;
    if (!HAS(TRANSMISSION)) m.values.transmission = 0.0;
    if (!HAS(MEDIA)) m.values.medium = NO_MEDIUM;
    m.values.base_color *= point.color.rgb;
    m.values.alpha *= point.color.a;

    if (has_textures(wanted)) {
        for (uint i = 0; i < m.values.texture_count; i++) {
            gpu_texture map = scene.textures.at[m.values.first_texture + i];
            uint slots = map.slots & wanted;
            if (slots == 0) continue;
            material_apply(m, texture_at(map, point, (slots & SLOTS_OF_COLORS) != 0), slots, map.channels);
        }
    }
    if ((m.values.flags & MATERIAL_BLEND) == 0)
        m.values.alpha = (m.values.flags & MATERIAL_MASK) != 0 && m.values.alpha < m.values.alpha_cutoff ? 0.0 : 1.0;
    return m;
}

// For a hit, which traversal has already found to be outside any mask's holes.
float material_coverage(material_point m)
{
    return HAS(BLEND) && (m.values.flags & MATERIAL_BLEND) != 0 ? saturate(m.values.alpha) : 1.0;
}

bool material_is_unlit(material_point m)
{
    return HAS(UNLIT) && (m.values.flags & MATERIAL_UNLIT) != 0;
}

vec3 material_emission(material_point m, bool is_front)
{
    if (material_is_unlit(m)) return m.values.base_color;
    return HAS(EMITTERS) && (is_front || (m.values.flags & MATERIAL_DOUBLE_SIDED) != 0) ? m.values.emission : vec3(0.0);
}

#endif
