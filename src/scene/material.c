/* The default material, and the ranges of a material's values. */
#include "base/report.h"
#include "scene/check.h"

#include <float.h>

enum { RED, GREEN, BLUE, ALPHA };

scene_material scene_default_material(void)
{
    static const uint32_t channels[SCENE_SLOT_COUNT] = {
        [SCENE_SLOT_ALPHA] = ALPHA,
        [SCENE_SLOT_METALLIC] = BLUE,
        [SCENE_SLOT_ROUGHNESS] = GREEN,
        [SCENE_SLOT_SPECULAR] = ALPHA,
        [SCENE_SLOT_CLEARCOAT_ROUGHNESS] = GREEN,
        [SCENE_SLOT_SHEEN_ROUGHNESS] = ALPHA,
        [SCENE_SLOT_IRIDESCENCE_THICKNESS] = GREEN,
    };
    scene_material material = {
        .base_color = {1, 1, 1},
        .alpha = 1,
        .alpha_cutoff = 0.5f,
        .roughness = 1,
        .normal_scale = 1,
        .ior = 1.5f,
        .specular = 1,
        .specular_color = {1, 1, 1},
        .clearcoat_normal_scale = 1,
        .iridescence_ior = 1.3f,
        .iridescence_thickness = {100, 400},
        .medium = SCENE_NONE,
    };
    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++)
        material.textures[slot] =
            (scene_texture){.image = SCENE_NONE, .channel = channels[slot], .transform = {{1, 0, 0}, {0, 1, 0}}};
    return material;
}

typedef struct value_range {
    const char *name;
    size_t offset, size; /* bytes */
    float lowest, highest;
} value_range;

#define FIELD(name) #name, offsetof(scene_material, name), sizeof((scene_material){0}.name)

static const value_range value_ranges[] = {
    {FIELD(base_color), 0, 1},
    {FIELD(alpha), 0, 1},
    {FIELD(alpha_cutoff), 0, FLT_MAX},
    {FIELD(metallic), 0, 1},
    {FIELD(roughness), 0, 1},
    {FIELD(normal_scale), -1e6f, 1e6f},
    {FIELD(emission), 0, SCENE_MAX_INTENSITY},
    {FIELD(ior), 1 / SCENE_INFINITE_IOR, SCENE_INFINITE_IOR},
    {FIELD(specular), 0, 1},
    {FIELD(specular_color), 0, 1e6f},
    {FIELD(transmission), 0, 1},
    {FIELD(absorption), 0, FLT_MAX},
    {FIELD(dispersion), 0, 1000},
    {FIELD(clearcoat), 0, 1},
    {FIELD(clearcoat_roughness), 0, 1},
    {FIELD(clearcoat_normal_scale), -1e6f, 1e6f},
    {FIELD(sheen_color), 0, 1},
    {FIELD(sheen_roughness), 0, 1},
    {FIELD(iridescence), 0, 1},
    {FIELD(iridescence_ior), 1, SCENE_INFINITE_IOR},
    {FIELD(iridescence_thickness), 0, 1e6f},
    {FIELD(anisotropy), 0, 1},
    {FIELD(anisotropy_rotation), -FLT_MAX, FLT_MAX},
};

static glint_result bring_into_range(scene_material *material, const value_range *range, glint_report *report)
{
    float *values = (float *)((char *)material + range->offset);
    bool is_noted = false;
    for (size_t i = 0; i < range->size / sizeof *values; i++) {
        if (!isfinite(values[i])) return report_bad_input(report, "a material's %s is not finite", range->name);
        float clamped = (float)clamp(values[i], range->lowest, range->highest);
        if (fabsf(clamped - values[i]) > 1e-4f && !is_noted) {
            report_note(report, "material \"%s\": %s %g is out of range, and counts as %g",
                        material->name ? material->name : "", range->name, values[i], clamped);
            is_noted = true;
        }
        values[i] = clamped;
    }
    return GLINT_OK;
}

static glint_result check_texture(const glint_scene *scene, const scene_texture *texture, glint_report *report)
{
    if (texture->image == SCENE_NONE) return GLINT_OK;
    if (texture->image >= scene->images.count)
        return report_bad_input(report, "image %u does not exist", texture->image);
    if (texture->uv_set > 1 || texture->channel > ALPHA)
        return report_bad_input(report, "a texture reads UV set %u and channel %u; there are two and four",
                                texture->uv_set, texture->channel);
    for (int i = 0; i < 6; i++)
        if (!isfinite(texture->transform[i / 3][i % 3]))
            return report_bad_input(report, "a texture's transform is not finite");
    return GLINT_OK;
}

glint_result scene_check_material(const glint_scene *scene, scene_material *material, glint_report *report)
{
    for (size_t i = 0; i < COUNT_OF(value_ranges); i++)
        TRY(bring_into_range(material, &value_ranges[i], report));
    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++)
        TRY(check_texture(scene, &material->textures[slot], report));
    return GLINT_OK;
}
