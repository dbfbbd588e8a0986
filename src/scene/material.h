/* Materials and their textures. docs/shading.md defines what each value does. */
#ifndef GLINT_SCENE_MATERIAL_H
#define GLINT_SCENE_MATERIAL_H

#include "glint/base.h"

#define SCENE_NONE UINT32_MAX
#define SCENE_INFINITE_IOR 1000.0f /* stands for glTF's index 0 */

typedef enum scene_wrap { SCENE_WRAP_REPEAT, SCENE_WRAP_CLAMP, SCENE_WRAP_MIRROR } scene_wrap;

/* What a texture multiplies. Colours are sRGB; the rest are linear, and scalars read the texture's `channel`. */
typedef enum scene_slot {
    SCENE_SLOT_BASE_COLOR,
    SCENE_SLOT_EMISSION,
    SCENE_SLOT_SPECULAR_COLOR,
    SCENE_SLOT_SHEEN_COLOR,
    SCENE_SLOT_ALPHA, /* the first slot that is not a colour */
    SCENE_SLOT_METALLIC,
    SCENE_SLOT_ROUGHNESS,
    SCENE_SLOT_SPECULAR,
    SCENE_SLOT_TRANSMISSION,
    SCENE_SLOT_CLEARCOAT,
    SCENE_SLOT_CLEARCOAT_ROUGHNESS,
    SCENE_SLOT_SHEEN_ROUGHNESS,
    SCENE_SLOT_IRIDESCENCE,
    SCENE_SLOT_IRIDESCENCE_THICKNESS,
    SCENE_SLOT_NORMAL,
    SCENE_SLOT_CLEARCOAT_NORMAL,
    SCENE_SLOT_ANISOTROPY,
    SCENE_SLOT_COUNT
} scene_slot;

typedef struct scene_texture {
    uint32_t image; /* or SCENE_NONE */
    uint32_t uv_set, channel;
    scene_wrap wrap[2];
    bool nearest;
    float transform[2][3]; /* rows: (u, v, 1) to image space, whose origin is the top left corner */
} scene_texture;

typedef enum scene_alpha_mode { SCENE_ALPHA_OPAQUE, SCENE_ALPHA_MASK, SCENE_ALPHA_BLEND } scene_alpha_mode;

typedef struct scene_material {
    char *name;
    float base_color[3], alpha, alpha_cutoff;
    scene_alpha_mode alpha_mode;
    float metallic, roughness;
    bool glossiness_texture; /* roughness is 1 - (1 - roughness) * texel */
    float normal_scale;
    float emission[3]; /* radiance */
    bool double_sided; /* emits from the back too */
    bool unlit;
    float ior, specular, specular_color[3];
    float transmission;
    bool solid;          /* bounds a volume; otherwise a thin wall */
    float absorption[3]; /* per world unit, finite */
    float dispersion;    /* 20 / Abbe number */
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen_color[3], sheen_roughness;
    float iridescence, iridescence_ior, iridescence_thickness[2]; /* nanometres, at texel 0 and 1 */
    float anisotropy, anisotropy_rotation;                        /* radians from the tangent */
    scene_texture textures[SCENE_SLOT_COUNT];

    uint32_t medium; /* set by scene_finish: index in the scene's media if solid and transmissive, or SCENE_NONE */
} scene_material;

/* A white, rough dielectric with glTF's defaults otherwise. Each slot has no image, no transform and glTF's channel. */
scene_material scene_default_material(void);

static inline bool scene_material_has(const scene_material *material, scene_slot slot)
{
    return material->textures[slot].image != SCENE_NONE;
}

static inline bool scene_material_emits(const scene_material *material)
{
    return !material->unlit && material->emission[0] + material->emission[1] + material->emission[2] > 0;
}

#endif
