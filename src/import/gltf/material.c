/* Materials and their extensions. A texture is read only if its factor lets it show. The scene brings values into
   their ranges. */
#include "import/gltf/reader.h"

#define DARKEST_ATTENUATION 1e-9 /* stands for black, so that absorption is finite */
#define MAX_ABSORPTION 1e30

enum { ALPHA_CHANNEL = 3 };

/* One JSON object's worth of a material. */
typedef struct part {
    gltf_reader *reader;
    const json_t *json; /* NULL if the material lacks this part, which then has its defaults */
    scene_material *material;
} part;

static part extension_of(part whole, const char *name)
{
    whole.json = gltf_extension(whole.reader->doc, whole.json, name);
    return whole;
}

static float read_number(part from, const char *key, double fallback)
{
    return (float)gltf_number(from.reader->doc, from.json, key, fallback);
}

/* Gives whether it is other than black. */
static bool read_color(part from, const char *key, double fallback, float rgb[3])
{
    double values[3] = {fallback, fallback, fallback};
    gltf_numbers(from.reader->doc, from.json, key, 3, values);
    for (int k = 0; k < 3; k++)
        rgb[k] = (float)values[k];
    return v3_largest(v3_load(rgb)) > 0;
}

/* Gives the textureInfo, for its other members. */
static part read_texture(part from, const char *key, scene_slot slot)
{
    from.json = gltf_object(from.reader->doc, from.json, key);
    if (from.json) gltf_read_texture(from.reader, from.json, &from.material->textures[slot]);
    return from;
}

static void read_base_color(part from, const char *factor_key, const char *texture_key)
{
    scene_material *material = from.material;
    double rgba[4] = {1, 1, 1, 1};
    gltf_numbers(from.reader->doc, from.json, factor_key, 4, rgba);
    for (int k = 0; k < 3; k++)
        material->base_color[k] = (float)rgba[k];
    read_texture(from, texture_key, SCENE_SLOT_BASE_COLOR);
    if (material->alpha_mode == SCENE_ALPHA_OPAQUE) return;
    material->alpha = (float)rgba[3];
    read_texture(from, texture_key, SCENE_SLOT_ALPHA);
}

static void read_metallic_roughness(part from)
{
    from.material->metallic = read_number(from, "metallicFactor", 1);
    from.material->roughness = read_number(from, "roughnessFactor", 1);
    if (from.material->metallic > 0) read_texture(from, "metallicRoughnessTexture", SCENE_SLOT_METALLIC);
    if (from.material->roughness > 0) read_texture(from, "metallicRoughnessTexture", SCENE_SLOT_ROUGHNESS);
}

/* A dielectric of infinite index has R0 = 1, so its specular colour is its head-on reflectance. */
static void read_specular_glossiness(part from)
{
    scene_material *material = from.material;
    material->metallic = 0;
    material->ior = SCENE_INFINITE_IOR;
    if (read_color(from, "specularFactor", 1, material->specular_color))
        read_texture(from, "specularGlossinessTexture", SCENE_SLOT_SPECULAR_COLOR);
    material->roughness = 1 - read_number(from, "glossinessFactor", 1);
    if (material->roughness < 1) read_texture(from, "specularGlossinessTexture", SCENE_SLOT_ROUGHNESS);
    material->glossiness_texture = scene_material_has(material, SCENE_SLOT_ROUGHNESS);
    if (material->glossiness_texture) material->textures[SCENE_SLOT_ROUGHNESS].channel = ALPHA_CHANNEL;
}

/* Factors above 1 are older than the strength extension, and mean the same. */
static void read_emission(part whole)
{
    float *emission = whole.material->emission;
    double strength = read_number(extension_of(whole, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    read_color(whole, "emissiveFactor", 0, emission);
    for (int k = 0; k < 3; k++)
        emission[k] = (float)(emission[k] * strength);
    if (scene_material_emits(whole.material)) read_texture(whole, "emissiveTexture", SCENE_SLOT_EMISSION);
}

static void read_ior(part from)
{
    float ior = read_number(from, "ior", 1.5);
    from.material->ior = ior == 0 ? SCENE_INFINITE_IOR : ior;
}

static void read_specular(part from)
{
    from.material->specular = read_number(from, "specularFactor", 1);
    if (from.material->specular == 0) return;
    read_texture(from, "specularTexture", SCENE_SLOT_SPECULAR);
    if (read_color(from, "specularColorFactor", 1, from.material->specular_color))
        read_texture(from, "specularColorTexture", SCENE_SLOT_SPECULAR_COLOR);
}

static void read_transmission(part from)
{
    from.material->transmission = read_number(from, "transmissionFactor", 0);
    if (from.material->transmission > 0) read_texture(from, "transmissionTexture", SCENE_SLOT_TRANSMISSION);
}

/* Rays measure the thickness themselves. Exporters write a distance of 0 for none. */
static void read_volume(part from)
{
    from.material->solid = read_number(from, "thicknessFactor", 0) > 0;
    double distance = read_number(from, "attenuationDistance", 0);
    float color[3];
    read_color(from, "attenuationColor", 1, color);
    for (int k = 0; from.material->solid && distance > 0 && k < 3; k++)
        from.material->absorption[k] =
            fmin(log(1 / clamp(color[k], DARKEST_ATTENUATION, 1)) / distance, MAX_ABSORPTION);
}

static void read_clearcoat(part from)
{
    scene_material *material = from.material;
    material->clearcoat = read_number(from, "clearcoatFactor", 0);
    if (material->clearcoat == 0) return;
    read_texture(from, "clearcoatTexture", SCENE_SLOT_CLEARCOAT);
    material->clearcoat_roughness = read_number(from, "clearcoatRoughnessFactor", 0);
    if (material->clearcoat_roughness > 0)
        read_texture(from, "clearcoatRoughnessTexture", SCENE_SLOT_CLEARCOAT_ROUGHNESS);
    part normals = read_texture(from, "clearcoatNormalTexture", SCENE_SLOT_CLEARCOAT_NORMAL);
    material->clearcoat_normal_scale = read_number(normals, "scale", 1);
}

static void read_sheen(part from)
{
    if (!read_color(from, "sheenColorFactor", 0, from.material->sheen_color)) return;
    read_texture(from, "sheenColorTexture", SCENE_SLOT_SHEEN_COLOR);
    from.material->sheen_roughness = read_number(from, "sheenRoughnessFactor", 0);
    if (from.material->sheen_roughness > 0) read_texture(from, "sheenRoughnessTexture", SCENE_SLOT_SHEEN_ROUGHNESS);
}

static void read_iridescence(part from)
{
    scene_material *material = from.material;
    material->iridescence = read_number(from, "iridescenceFactor", 0);
    if (material->iridescence == 0) return;
    material->iridescence_ior = read_number(from, "iridescenceIor", 1.3);
    material->iridescence_thickness[0] = read_number(from, "iridescenceThicknessMinimum", 100);
    material->iridescence_thickness[1] = read_number(from, "iridescenceThicknessMaximum", 400);
    read_texture(from, "iridescenceTexture", SCENE_SLOT_IRIDESCENCE);
    read_texture(from, "iridescenceThicknessTexture", SCENE_SLOT_IRIDESCENCE_THICKNESS);
}

static void read_anisotropy(part from)
{
    from.material->anisotropy = read_number(from, "anisotropyStrength", 0);
    if (from.material->anisotropy == 0) return;
    from.material->anisotropy_rotation = read_number(from, "anisotropyRotation", 0);
    read_texture(from, "anisotropyTexture", SCENE_SLOT_ANISOTROPY);
}

static void read_material(part whole)
{
    static const char *const alpha_modes[] = {
        [SCENE_ALPHA_OPAQUE] = "OPAQUE", [SCENE_ALPHA_MASK] = "MASK", [SCENE_ALPHA_BLEND] = "BLEND", NULL};
    gltf_document *doc = whole.reader->doc;
    scene_material *material = whole.material;
    material->alpha_mode = (scene_alpha_mode)gltf_choice(doc, whole.json, "alphaMode", alpha_modes);
    material->alpha_cutoff = read_number(whole, "alphaCutoff", 0.5);
    material->double_sided = gltf_flag(doc, whole.json, "doubleSided");
    material->unlit = extension_of(whole, "KHR_materials_unlit").json != NULL;

    part metallic = {whole.reader, gltf_object(doc, whole.json, "pbrMetallicRoughness"), material};
    part glossy = extension_of(whole, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.json)
        read_base_color(glossy, "diffuseFactor", "diffuseTexture");
    else
        read_base_color(metallic, "baseColorFactor", "baseColorTexture");
    if (material->unlit) return;

    if (glossy.json) {
        read_specular_glossiness(glossy);
    } else {
        read_metallic_roughness(metallic);
        read_ior(extension_of(whole, "KHR_materials_ior"));
        read_specular(extension_of(whole, "KHR_materials_specular"));
        read_transmission(extension_of(whole, "KHR_materials_transmission"));
        read_volume(extension_of(whole, "KHR_materials_volume"));
        material->dispersion = read_number(extension_of(whole, "KHR_materials_dispersion"), "dispersion", 0);
    }
    material->normal_scale = read_number(read_texture(whole, "normalTexture", SCENE_SLOT_NORMAL), "scale", 1);
    read_emission(whole);
    read_clearcoat(extension_of(whole, "KHR_materials_clearcoat"));
    read_sheen(extension_of(whole, "KHR_materials_sheen"));
    read_iridescence(extension_of(whole, "KHR_materials_iridescence"));
    read_anisotropy(extension_of(whole, "KHR_materials_anisotropy"));
}

/* Gives a mesh's two UV sets to the first two TEXCOORD numbers that the textures use, whichever those are. */
static void assign_uv_sets(gltf_document *doc, scene_material *material, uint32_t texcoords[2])
{
    texcoords[0] = texcoords[1] = GLTF_NONE;
    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++) {
        scene_texture *texture = &material->textures[slot];
        uint32_t wanted = texture->uv_set;
        texture->uv_set = 0;
        if (texture->image == SCENE_NONE) continue;
        uint32_t set = wanted == texcoords[1] || (wanted == 1 && texcoords[0] != 1);
        if (texcoords[set] != wanted && texcoords[set] != GLTF_NONE) set = !set;
        if (texcoords[set] != wanted && texcoords[set] != GLTF_NONE) {
            gltf_note(doc, "a material uses more than two UV sets; its textures on the others are left out");
            texture->image = SCENE_NONE;
            continue;
        }
        texcoords[set] = wanted;
        texture->uv_set = set;
    }
    /* Generated tangents and a scene file's replacement material look for the first set. */
    if (texcoords[0] == GLTF_NONE) texcoords[0] = 0;
}

const gltf_material *gltf_add_material(gltf_reader *reader, uint32_t index)
{
    gltf_document *doc = reader->doc;
    gltf_material *entry = &reader->materials[index == GLTF_NONE ? gltf_count(doc, GLTF_MATERIALS) : index];
    if (!entry->is_added) {
        const json_t *json = gltf_item(doc, GLTF_MATERIALS, index);
        scene_material material = scene_default_material();
        read_material((part){reader, json, &material});
        assign_uv_sets(doc, &material, entry->texcoords);
        material.name = gltf_copy_name(doc, json, NULL);
        entry->index = (uint32_t)reader->scene->materials.count;
        entry->is_added =
            gltf_ok(doc) && gltf_check(doc, scene_add_material(reader->scene, material, doc->report), json, NULL);
    }
    return gltf_ok(doc) ? entry : NULL;
}
