/* From MTL's Blinn-Phong values, and what exporters mean by them, to the scene's material. */
#include "import/obj/mtl.h"

#define NEARLY_BLACK 0.02
#define MAX_SHININESS 1000  /* the top of Ns's range: a mirror */
#define FULL_HIGHLIGHT 0.08 /* the reflectance of Ks 1, where Ks is only a strength */

static dvec3 grey(double value)
{
    return v3(value, value, value);
}

static dvec3 color_of(const mtl_values *values, mtl_key key)
{
    return v3_min(v3_max(values->of[key], grey(0)), grey(1));
}

static float fraction_of(const mtl_values *values, mtl_key key)
{
    return (float)color_of(values, key).x;
}

static bool illum_is(const mtl_values *values, int model)
{
    return values->has[MTL_ILLUM] && values->of[MTL_ILLUM].x == model;
}

/* Exporters leave a mapped colour out, or black. */
static dvec3 factor_for(dvec3 color, const scene_material *material, scene_slot slot)
{
    return scene_material_has(material, slot) && v3_largest(color) == 0 ? grey(1) : color;
}

static void set_reflectance(scene_material *material, dvec3 head_on)
{
    double root = (material->ior - 1.0) / (material->ior + 1.0);
    material->specular = v3_largest(head_on) > 0;
    if (root > 0 && material->specular > 0) v3_store(v3_scale(head_on, 1 / (root * root)), material->specular_color);
}

/* Blender writes its principled material in MTL's words, and a map replaces the value beside it. */
static void set_as_blender(scene_material *material, const mtl_values *values)
{
    bool is_mapped = scene_material_has(material, SCENE_SLOT_BASE_COLOR);
    v3_store(is_mapped ? grey(1) : values->has[MTL_KD] ? color_of(values, MTL_KD) : grey(0.8), material->base_color);
    material->roughness = (float)(1 - sqrt(clamp(values->of[MTL_NS].x / MAX_SHININESS, 0, 1)));
    if (scene_material_has(material, SCENE_SLOT_ROUGHNESS)) material->roughness = 1;
    if (illum_is(values, 3) || illum_is(values, 6)) material->metallic = fraction_of(values, MTL_KA);
    dvec3 strength = factor_for(color_of(values, MTL_KS), material, SCENE_SLOT_SPECULAR_COLOR);
    v3_store(v3_scale(strength, 2), material->specular_color);
    material->specular = v3_largest(strength) > 0;
    material->transmission = fraction_of(values, MTL_TF);
    material->solid = material->transmission > 0;
    material->double_sided = true;
}

static bool is_glass(const mtl_values *values, dvec3 diffuse)
{
    if (illum_is(values, 6) || illum_is(values, 7)) return true;
    bool may_refract = !values->has[MTL_ILLUM] || illum_is(values, 4) || illum_is(values, 9);
    return may_refract && v3_largest(color_of(values, MTL_TF)) > 0 && values->of[MTL_NI].x > 1 &&
           v3_largest(diffuse) <= NEARLY_BLACK;
}

/* Tf is what passes, but some files give what is taken out: a dark grey. */
static void set_glass(scene_material *material, const mtl_values *values)
{
    dvec3 tint = color_of(values, MTL_TF);
    if (tint.x == tint.y && tint.y == tint.z && tint.x < 0.5) tint = grey(1 - tint.x);
    v3_store(tint, material->base_color);
    material->transmission = 1;
    material->solid = true;
    material->roughness = 0;
    material->alpha = 1;
}

static void set_as_blinn_phong(scene_material *material, const mtl_values *values)
{
    dvec3 diffuse = factor_for(color_of(values, MTL_KD), material, SCENE_SLOT_BASE_COLOR);
    dvec3 specular = factor_for(color_of(values, MTL_KS), material, SCENE_SLOT_SPECULAR_COLOR);
    if (values->misses_color_map && v3_largest(diffuse) == 0) diffuse = grey(0.8);
    bool is_principled =
        values->has[MTL_PR] || values->has[MTL_PM] || scene_material_has(material, SCENE_SLOT_METALLIC);
    if (is_principled || illum_is(values, 0) || illum_is(values, 1)) specular = grey(0);
    if (is_glass(values, diffuse)) {
        set_glass(material, values);
        return;
    }
    double shininess = fmax(values->of[MTL_NS].x, 0), shine = v3_largest(specular);
    bool is_mirror = illum_is(values, 3) || illum_is(values, 5) || illum_is(values, 8);
    bool is_mapped = scene_material_has(material, SCENE_SLOT_BASE_COLOR);
    material->roughness = shininess >= MAX_SHININESS ? 0 : (float)pow(2 / (shininess + 2), 0.25);
    material->glossiness_texture = values->has_shininess_map;
    if (!is_mapped && shine >= 0.5 && v3_largest(diffuse) <= (is_mirror ? shine / 2 : NEARLY_BLACK)) {
        v3_store(specular, material->base_color);
        material->metallic = 1;
        if (is_mirror) material->roughness = 0;
        return;
    }
    if (!values->has[MTL_KD] && !is_mapped) diffuse = grey(0.8);
    /* Where the two fit in 1 they are reflectances, and the base makes up for what the highlight takes from it. */
    bool is_physical = !is_mapped && v3_largest(diffuse) + shine <= 1 && shine < 1;
    v3_store(is_physical ? v3_scale(diffuse, 1 / (1 - shine)) : diffuse, material->base_color);
    if (!is_principled) set_reflectance(material, is_physical ? specular : v3_scale(specular, FULL_HIGHLIGHT));
    if ((illum_is(values, 4) || illum_is(values, 9)) && !scene_material_has(material, SCENE_SLOT_ALPHA)) {
        material->transmission = 1 - material->alpha;
        if (material->transmission > 0) material->roughness = 0, material->specular = 1;
        material->alpha = 1;
    }
}

static void set_physical_keys(scene_material *material, const mtl_values *values)
{
    bool has_roughness_map = scene_material_has(material, SCENE_SLOT_ROUGHNESS) && !values->has_shininess_map;
    if (values->has[MTL_PR] || has_roughness_map) {
        material->roughness = has_roughness_map ? 1 : fraction_of(values, MTL_PR);
        if (!values->is_blenders) material->specular = 1;
    }
    if (values->has[MTL_PM]) material->metallic = fraction_of(values, MTL_PM);
    if (scene_material_has(material, SCENE_SLOT_METALLIC)) material->metallic = 1;
    v3_store(factor_for(color_of(values, MTL_PS), material, SCENE_SLOT_SHEEN_COLOR), material->sheen_color);
    material->sheen_roughness = 0.5f;
    material->clearcoat = fraction_of(values, MTL_PC);
    material->clearcoat_roughness = fraction_of(values, MTL_PCR);
    material->anisotropy = fraction_of(values, MTL_ANISO);
    material->anisotropy_rotation = (float)(2 * M_PI * fraction_of(values, MTL_ANISOR));
}

void mtl_set_shading(scene_material *material, const mtl_values *values)
{
    /* Exporters write Ni 1 or 0 for materials that have no index. */
    double index = values->of[MTL_NI].x;
    if (index > 1.001 || (index >= 1 && (illum_is(values, 6) || illum_is(values, 7))))
        material->ior = (float)fmin(index, SCENE_INFINITE_IOR);
    material->alpha = values->has[MTL_D] ? fraction_of(values, MTL_D) : 1 - fraction_of(values, MTL_TR);
    dvec3 emission = v3_min(v3_max(values->of[MTL_KE], grey(0)), grey(SCENE_MAX_INTENSITY / 2));
    v3_store(factor_for(emission, material, SCENE_SLOT_EMISSION), material->emission);
    /* Blender writes neither of these models, so someone has edited the file and means them. */
    if (values->is_blenders && !illum_is(values, 5) && !illum_is(values, 7))
        set_as_blender(material, values);
    else
        set_as_blinn_phong(material, values);
    set_physical_keys(material, values);
    bool has_alpha_map = scene_material_has(material, SCENE_SLOT_ALPHA);
    if (has_alpha_map && material->alpha == 0) material->alpha = 1;
    if (has_alpha_map || material->alpha < 1) material->alpha_mode = SCENE_ALPHA_BLEND;
}
