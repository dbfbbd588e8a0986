#include "import/json/reader.h"

#include <stdlib.h>
#include <string.h>

#define FRACTION FROM_TO(0, 1)

static void read_index(entry from, float *out)
{
    static const char *const names[] = {"vacuum", "air",   "ice",      "water",   "acrylic",
                                        "glass",  "flint", "sapphire", "diamond", NULL};
    static const float indices[] = {1, 1.0003f, 1.31f, 1.333f, 1.49f, 1.5f, 1.62f, 1.77f, 2.417f};
    if (!json_is_string(from.value)) {
        entry_float(from, FROM_TO(1, SCENE_INFINITE_IOR), out);
        return;
    }
    int choice = entry_choice(from, names);
    if (choice >= 0) *out = indices[choice];
}

static void read_surface(entry *from, scene_material *material)
{
    entry_color(entry_optional(from, "base_color"), 1, material->base_color);
    entry_float(entry_optional(from, "metallic"), FRACTION, &material->metallic);
    entry_float(entry_optional(from, "roughness"), FRACTION, &material->roughness);
    entry_color(entry_optional(from, "emission"), MAX_BRIGHTNESS, material->emission);
    entry_flag(entry_optional(from, "double_sided"), &material->double_sided);
    entry_flag(entry_optional(from, "unlit"), &material->unlit);
    read_index(entry_optional(from, "ior"), &material->ior);
    entry_float(entry_optional(from, "specular"), FRACTION, &material->specular);
    entry_color(entry_optional(from, "specular_color"), 1e6, material->specular_color);
    entry_float(entry_optional(from, "normal_scale"), FROM_TO(-1e6, 1e6), &material->normal_scale);
}

static void read_volume(entry *from, scene_material *material)
{
    if (entry_float(entry_optional(from, "transmission"), FRACTION, &material->transmission)) material->solid = true;
    entry_flag(entry_optional(from, "solid"), &material->solid);
    entry_color(entry_optional(from, "absorption"), MAX_BRIGHTNESS, material->absorption);
    entry_float(entry_optional(from, "dispersion"), FROM_TO(0, 100), &material->dispersion);
}

static void read_alpha(entry *from, scene_material *material)
{
    bool has_texture =
        json_object_get(entry_named(from, "textures").value, "alpha") && scene_material_has(material, SCENE_SLOT_ALPHA);
    bool has_alpha = entry_float(entry_optional(from, "alpha"), FRACTION, &material->alpha);
    if (has_alpha || has_texture) material->alpha_mode = SCENE_ALPHA_BLEND;
    if (entry_float(entry_optional(from, "alpha_cutoff"), FRACTION, &material->alpha_cutoff))
        material->alpha_mode = SCENE_ALPHA_MASK;
    int mode = entry_choice(entry_optional(from, "alpha_mode"), WORDS("opaque", "mask", "blend"));
    if (mode >= 0) material->alpha_mode = (scene_alpha_mode)mode;
}

static void read_layers(entry *from, scene_material *material)
{
    entry_float(entry_optional(from, "clearcoat"), FRACTION, &material->clearcoat);
    entry_float(entry_optional(from, "clearcoat_roughness"), FRACTION, &material->clearcoat_roughness);
    entry_float(entry_optional(from, "clearcoat_normal_scale"), FROM_TO(-1e6, 1e6), &material->clearcoat_normal_scale);
    entry_color(entry_optional(from, "sheen_color"), 1, material->sheen_color);
    entry_float(entry_optional(from, "sheen_roughness"), FRACTION, &material->sheen_roughness);
    entry_float(entry_optional(from, "iridescence"), FRACTION, &material->iridescence);
    read_index(entry_optional(from, "iridescence_ior"), &material->iridescence_ior);
    double thickness[2], degrees;
    if (entry_spread(entry_optional(from, "iridescence_thickness"), FROM_TO(0, 1e5), 2, thickness))
        for (int i = 0; i < 2; i++)
            material->iridescence_thickness[i] = (float)thickness[i];
    entry_float(entry_optional(from, "anisotropy"), FRACTION, &material->anisotropy);
    if (entry_number(entry_optional(from, "anisotropy_rotation"), ANY_ANGLE, &degrees))
        material->anisotropy_rotation = (float)to_radians(degrees);
}

uint32_t add_changed_material(scene_reader *reader, entry from, scene_material material, const char *name)
{
    read_surface(&from, &material);
    read_volume(&from, &material);
    read_layers(&from, &material);
    read_textures(reader, entry_optional(&from, "textures"), &material);
    read_alpha(&from, &material);
    if (!entry_close(&from)) return SCENE_NONE;
    material.name = name ? strdup(name) : NULL;
    if (!entry_check(&from, scene_add_material(reader->scene, material, reader->report))) return SCENE_NONE;
    return (uint32_t)reader->scene->materials.count - 1;
}

void read_named_materials(scene_reader *reader, entry from)
{
    if (!entry_is_object(&from)) return;
    const char *name;
    json_t *value;
    json_object_foreach(from.value, name, value)
    {
        uint32_t index = add_changed_material(reader, entry_named(&from, name), scene_default_material(), name);
        if (index == SCENE_NONE) return;
        entry_check(&from, name_table_set(&reader->material_names, name, index, reader->report));
    }
}

/* Objects that write out the same material share it. */
static uint32_t read_material_in_place(scene_reader *reader, entry from)
{
    char *key = from.value ? json_dumps(from.value, JSON_SORT_KEYS | JSON_COMPACT) : strdup("{}");
    if (!key) {
        entry_no_memory(&from);
        return SCENE_NONE;
    }
    uint32_t index = name_table_find(&reader->shape_materials, key);
    if (index == SCENE_NONE) {
        index = add_changed_material(reader, from, scene_default_material(), NULL);
        if (entry_ok(&from)) entry_check(&from, name_table_set(&reader->shape_materials, key, index, reader->report));
    }
    free(key);
    return index;
}

uint32_t read_material(scene_reader *reader, entry from)
{
    if (!json_is_string(from.value)) {
        if (from.value) entry_is_object(&from);
        return entry_ok(&from) ? read_material_in_place(reader, from) : SCENE_NONE;
    }
    uint32_t index = name_table_find(&reader->material_names, json_string_value(from.value));
    if (index == SCENE_NONE) entry_fail(&from, "\"materials\" has no \"%s\"", json_string_value(from.value));
    return index;
}
