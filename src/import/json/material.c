#include "import/json/reader.h"

#include <stdlib.h>
#include <string.h>

#define FRACTION FROM_TO(0, 1)

static void read_index(field from, float *out)
{
    static const char *const names[] = {"vacuum", "air",   "ice",      "water",   "acrylic",
                                        "glass",  "flint", "sapphire", "diamond", NULL};
    static const float indices[] = {1, 1.0003f, 1.31f, 1.333f, 1.49f, 1.5f, 1.62f, 1.77f, 2.417f};
    if (!json_is_string(from.value)) {
        field_float(from, FROM_TO(1, SCENE_INFINITE_IOR), out);
        return;
    }
    int choice = field_choice(from, names);
    if (choice >= 0) *out = indices[choice];
}

static void read_surface(field *from, scene_material *material)
{
    field_color(field_optional(from, "base_color"), 1, material->base_color);
    field_float(field_optional(from, "metallic"), FRACTION, &material->metallic);
    field_float(field_optional(from, "roughness"), FRACTION, &material->roughness);
    field_color(field_optional(from, "emission"), MAX_BRIGHTNESS, material->emission);
    field_flag(field_optional(from, "double_sided"), &material->double_sided);
    field_flag(field_optional(from, "unlit"), &material->unlit);
    read_index(field_optional(from, "ior"), &material->ior);
    field_float(field_optional(from, "specular"), FRACTION, &material->specular);
    field_color(field_optional(from, "specular_color"), 1e6, material->specular_color);
    field_float(field_optional(from, "normal_scale"), FROM_TO(-1e6, 1e6), &material->normal_scale);
}

static void read_volume(field *from, scene_material *material)
{
    if (field_float(field_optional(from, "transmission"), FRACTION, &material->transmission)) material->solid = true;
    field_flag(field_optional(from, "solid"), &material->solid);
    field_color(field_optional(from, "absorption"), MAX_BRIGHTNESS, material->absorption);
    field_float(field_optional(from, "dispersion"), FROM_TO(0, 100), &material->dispersion);
}

static void read_alpha(field *from, scene_material *material)
{
    bool has_texture =
        json_object_get(field_named(from, "textures").value, "alpha") && scene_material_has(material, SCENE_SLOT_ALPHA);
    bool has_alpha = field_float(field_optional(from, "alpha"), FRACTION, &material->alpha);
    if (has_alpha || has_texture) material->alpha_mode = SCENE_ALPHA_BLEND;
    if (field_float(field_optional(from, "alpha_cutoff"), FRACTION, &material->alpha_cutoff))
        material->alpha_mode = SCENE_ALPHA_MASK;
    int mode = field_choice(field_optional(from, "alpha_mode"), WORDS("opaque", "mask", "blend"));
    if (mode >= 0) material->alpha_mode = (scene_alpha_mode)mode;
}

static void read_layers(field *from, scene_material *material)
{
    field_float(field_optional(from, "clearcoat"), FRACTION, &material->clearcoat);
    field_float(field_optional(from, "clearcoat_roughness"), FRACTION, &material->clearcoat_roughness);
    field_float(field_optional(from, "clearcoat_normal_scale"), FROM_TO(-1e6, 1e6), &material->clearcoat_normal_scale);
    field_color(field_optional(from, "sheen_color"), 1, material->sheen_color);
    field_float(field_optional(from, "sheen_roughness"), FRACTION, &material->sheen_roughness);
    field_float(field_optional(from, "iridescence"), FRACTION, &material->iridescence);
    read_index(field_optional(from, "iridescence_ior"), &material->iridescence_ior);
    double thickness[2], degrees;
    if (field_spread(field_optional(from, "iridescence_thickness"), FROM_TO(0, 1e5), 2, thickness))
        for (int i = 0; i < 2; i++)
            material->iridescence_thickness[i] = (float)thickness[i];
    field_float(field_optional(from, "anisotropy"), FRACTION, &material->anisotropy);
    if (field_number(field_optional(from, "anisotropy_rotation"), ANY_ANGLE, &degrees))
        material->anisotropy_rotation = (float)to_radians(degrees);
}

uint32_t add_changed_material(scene_reader *reader, field from, scene_material material, const char *name)
{
    read_surface(&from, &material);
    read_volume(&from, &material);
    read_layers(&from, &material);
    read_textures(reader, field_optional(&from, "textures"), &material);
    read_alpha(&from, &material);
    if (!field_close(&from)) return SCENE_NONE;
    material.name = name ? strdup(name) : NULL;
    if (!field_check(&from, scene_add_material(reader->scene, material, reader->report))) return SCENE_NONE;
    return (uint32_t)reader->scene->materials.count - 1;
}

void read_named_materials(scene_reader *reader, field from)
{
    if (!field_is_object(&from)) return;
    const char *name;
    json_t *value;
    json_object_foreach(from.value, name, value)
    {
        uint32_t index = add_changed_material(reader, field_named(&from, name), scene_default_material(), name);
        if (index == SCENE_NONE) return;
        field_check(&from, name_table_set(&reader->material_names, name, index, reader->report));
    }
}

/* Objects that write out the same material share it. */
static uint32_t read_material_in_place(scene_reader *reader, field from)
{
    char *key = from.value ? json_dumps(from.value, JSON_SORT_KEYS | JSON_COMPACT) : strdup("{}");
    if (!key) {
        field_no_memory(&from);
        return SCENE_NONE;
    }
    uint32_t index = name_table_find(&reader->shape_materials, key);
    if (index == SCENE_NONE) {
        index = add_changed_material(reader, from, scene_default_material(), NULL);
        if (field_ok(&from)) field_check(&from, name_table_set(&reader->shape_materials, key, index, reader->report));
    }
    free(key);
    return index;
}

uint32_t read_material(scene_reader *reader, field from)
{
    if (!json_is_string(from.value)) {
        if (from.value) field_is_object(&from);
        return field_ok(&from) ? read_material_in_place(reader, from) : SCENE_NONE;
    }
    uint32_t index = name_table_find(&reader->material_names, json_string_value(from.value));
    if (index == SCENE_NONE) field_fail(&from, "\"materials\" has no \"%s\"", json_string_value(from.value));
    return index;
}
