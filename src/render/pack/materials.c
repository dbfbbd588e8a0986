/* Materials, their texture look-ups and their media. */
#include "render/pack/pack.h"

#include <stdlib.h>

_Static_assert(SLOT_ALPHA == SCENE_SLOT_ALPHA && SLOT_NORMAL == SCENE_SLOT_NORMAL &&
                   SLOT_ANISOTROPY + 1 == SCENE_SLOT_COUNT,
               "slots are numbered alike");
_Static_assert(WRAP_CLAMP == SCENE_WRAP_CLAMP && WRAP_MIRROR == SCENE_WRAP_MIRROR, "wraps are numbered alike");

typedef ARRAY_OF(gpu_texture) texture_list;

static uint32_t material_features(const scene_material *m)
{
    /* Below an index of 1, light is totally reflected whatever the specular factor. */
    bool has_facets = m->metallic > 0 || m->specular > 0 || m->transmission > 0 || m->iridescence > 0 || m->ior < 1;
    bool is_medium = m->medium != SCENE_NONE;
    return (m->alpha_mode == SCENE_ALPHA_BLEND ? FEATURE_BLEND : 0) | (has_facets ? FEATURE_SPECULAR : 0) |
           (m->transmission > 0 ? FEATURE_TRANSMISSION : 0) | (is_medium ? FEATURE_MEDIA : 0) |
           (is_medium && m->dispersion > 0 ? FEATURE_DISPERSION : 0) | (m->clearcoat > 0 ? FEATURE_CLEARCOAT : 0) |
           (v3_largest(v3_load(m->sheen_color)) > 0 ? FEATURE_SHEEN : 0) |
           (m->iridescence > 0 ? FEATURE_IRIDESCENCE : 0) | (m->anisotropy > 0 ? FEATURE_ANISOTROPY : 0) |
           (m->unlit ? FEATURE_UNLIT : 0);
}

static gpu_material material_of(const scene_material *m)
{
    return (gpu_material){
        .flags = (m->alpha_mode == SCENE_ALPHA_BLEND ? MATERIAL_BLEND : 0) |
                 (m->alpha_mode == SCENE_ALPHA_MASK ? MATERIAL_MASK : 0) |
                 (m->double_sided ? MATERIAL_DOUBLE_SIDED : 0) | (m->unlit ? MATERIAL_UNLIT : 0) |
                 (m->glossiness_texture ? MATERIAL_GLOSSINESS : 0),
        .alpha_cutoff = m->alpha_cutoff,
        .base_color = pack_floats(m->base_color),
        .alpha = m->alpha,
        .metallic = m->metallic,
        .roughness = m->roughness,
        .ior = m->ior,
        .normal_scale = m->normal_scale,
        .specular_color = pack_floats(m->specular_color),
        .specular = m->specular,
        .emission = pack_floats(m->emission),
        .transmission = m->transmission,
        .sheen_color = pack_floats(m->sheen_color),
        .sheen_roughness = m->sheen_roughness,
        .clearcoat = m->clearcoat,
        .clearcoat_roughness = m->clearcoat_roughness,
        .clearcoat_normal_scale = m->clearcoat_normal_scale,
        .medium = m->medium == SCENE_NONE ? NO_MEDIUM : m->medium,
        .iridescence = m->iridescence,
        .iridescence_ior = m->iridescence_ior,
        .thinnest_film = m->iridescence_thickness[0],
        .film_thickness = m->iridescence_thickness[1],
        .anisotropy_direction = {cosf(m->anisotropy_rotation), sinf(m->anisotropy_rotation)},
        .anisotropy = m->anisotropy,
    };
}

static gpu_texture texture_of(const glint_scene *scene, const scene_texture *texture, int slot,
                              const uint64_t *image_addresses)
{
    const scene_image *image = &scene->images.items[texture->image];
    return (gpu_texture){.u_row = pack_floats(texture->transform[0]),
                         .v_row = pack_floats(texture->transform[1]),
                         .slots = 1u << slot,
                         .channels = slot >= SLOT_ALPHA ? (texture->channel & 3) << 2 * (slot - SLOT_ALPHA) : 0,
                         .texels = image_addresses[texture->image],
                         .size = (image->width - 1) | (image->height - 1) << 16,
                         .flags = texture->wrap[0] | texture->wrap[1] << 2 | (texture->uv_set ? TEXTURE_SECOND_UV : 0) |
                                  (texture->nearest ? TEXTURE_NEAREST : 0)};
}

static bool is_same_row(vec3 a, vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Colour slots come first, so `earlier` is the one that may be decoded from sRGB, which spares only alpha. */
static bool can_share(const gpu_texture *earlier, const gpu_texture *later, bool reads_alpha)
{
    bool is_alike = !(earlier->slots & SLOTS_OF_COLORS) || (later->slots & SLOTS_OF_COLORS) || reads_alpha;
    return is_alike && earlier->texels == later->texels && earlier->flags == later->flags &&
           is_same_row(earlier->u_row, later->u_row) && is_same_row(earlier->v_row, later->v_row);
}

/* Gives the slots that it used. The list has room for all. */
static uint32_t add_textures(const glint_scene *scene, const scene_material *material, const uint64_t *image_addresses,
                             texture_list *list)
{
    size_t first = list->count;
    uint32_t slots = 0;
    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++) {
        const scene_texture *source = &material->textures[slot];
        if (source->image == SCENE_NONE || (slot == SLOT_ALPHA && material->alpha_mode == SCENE_ALPHA_OPAQUE)) continue;
        gpu_texture texture = texture_of(scene, source, slot, image_addresses);
        bool reads_alpha = source->channel == 3 && !(texture.slots & SLOTS_OF_DIRECTIONS);
        size_t i = first;
        while (i < list->count && !can_share(&list->items[i], &texture, reads_alpha))
            i++;
        if (i == list->count) list->items[list->count++] = texture;
        list->items[i].slots |= texture.slots;
        list->items[i].channels |= texture.channels;
        slots |= texture.slots;
    }
    return slots;
}

static glint_result fill_materials(packed_scene *packed, const uint64_t *image_addresses, gpu_material *materials,
                                   texture_list *textures, glint_report *report)
{
    const glint_scene *scene = packed->scene;
    for (size_t i = 0; i < scene->materials.count; i++) {
        const scene_material *source = &scene->materials.items[i];
        if (!array_reserve(textures, textures->count + SCENE_SLOT_COUNT)) return report_no_memory(report);
        materials[i] = material_of(source);
        materials[i].first_texture = (uint32_t)textures->count;
        packed->texture_slots |= add_textures(scene, source, image_addresses, textures);
        materials[i].texture_count = (uint32_t)textures->count - materials[i].first_texture;
        packed->features |= material_features(source);
    }
    TRY(pack_table(packed, textures->items, textures->count * sizeof *textures->items, report,
                   &packed->constants.textures));
    return pack_table(packed, materials, scene->materials.count * sizeof *materials, report,
                      &packed->constants.materials);
}

static glint_result pack_media(packed_scene *packed, glint_report *report)
{
    const glint_scene *scene = packed->scene;
    gpu_medium *media = calloc(scene->media.count + 1, sizeof *media);
    for (size_t i = 0; media && i < scene->media.count; i++) {
        const scene_material *material = &scene->materials.items[scene->media.items[i]];
        media[i] = (gpu_medium){
            .absorption = pack_floats(material->absorption), .ior = material->ior, .dispersion = material->dispersion};
    }
    return pack_and_free(packed, media, scene->media.count * sizeof *media, report, &packed->constants.media);
}

glint_result pack_materials(packed_scene *packed, glint_report *report)
{
    uint64_t *image_addresses = calloc(packed->scene->images.count + 1, sizeof *image_addresses);
    gpu_material *materials = calloc(packed->scene->materials.count + 1, sizeof *materials);
    texture_list textures = {0};
    glint_result result =
        image_addresses && materials ? pack_textures(packed, report, image_addresses) : report_no_memory(report);
    if (result == GLINT_OK) result = fill_materials(packed, image_addresses, materials, &textures, report);
    free(textures.items);
    free(materials);
    free(image_addresses);
    return result == GLINT_OK ? pack_media(packed, report) : result;
}
