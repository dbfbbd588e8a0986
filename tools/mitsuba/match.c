/* The nearest scene that Mitsuba can render too. Both renderers get it. */
#include "peer.h"

#include "base/report.h"

#include <stdlib.h>

typedef enum change {
    CHANGE_LAYERS,
    CHANGE_MIXTURE,
    CHANGE_TEXTURES,
    CHANGE_ALPHA,
    CHANGE_EMISSION,
    CHANGE_COLORS,
    CHANGE_EMITTER_NORMALS,
    CHANGE_PANES,
    CHANGE_LIGHTS,
    CHANGE_COUNT
} change;

static const char *const change_notes[CHANGE_COUNT] = {
    [CHANGE_LAYERS] = "no clearcoat, sheen, iridescence, anisotropy or dispersion",
    [CHANGE_MIXTURE] = "each material is wholly diffuse, plastic, metal or glass",
    [CHANGE_TEXTURES] = "only base colours have textures, with one kind of wrapping each",
    [CHANGE_ALPHA] = "alpha is ignored",
    [CHANGE_EMISSION] = "emitters are single-sided, and unlit materials are lit",
    [CHANGE_COLORS] = "no vertex colours",
    [CHANGE_EMITTER_NORMALS] = "emitters are shaded flat",
    [CHANGE_PANES] = "panes are ordinary solids",
    [CHANGE_LIGHTS] = "lights have no size and no range, and spots open to 80 degrees at most",
};

static void set(float *value, float matched, bool *changed)
{
    *changed |= *value != matched;
    *value = matched;
}

static void match_lobes(scene_material *m, bool *changed)
{
    float *layers[] = {&m->clearcoat,   &m->sheen_color[0], &m->sheen_color[1], &m->sheen_color[2],
                       &m->iridescence, &m->anisotropy,     &m->dispersion};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        set(layers[i], 0, &changed[CHANGE_LAYERS]);

    /* What bounds a medium stays glass, so that the scene's list of media stays true. */
    bool is_solid = m->medium != SCENE_NONE, *mixture = &changed[CHANGE_MIXTURE];
    set(&m->metallic, is_solid ? 0 : roundf(m->metallic), mixture);
    set(&m->transmission, is_solid ? 1 : m->metallic > 0 ? 0 : roundf(m->transmission), mixture);
    set(&m->specular, m->transmission > 0 ? 1 : m->ior > 1 ? roundf(m->specular) : 0, mixture);
    for (int k = 0; k < 3; k++)
        set(&m->specular_color[k], 1, mixture);
}

static void match_material(scene_material *m, bool *changed)
{
    match_lobes(m, changed);
    changed[CHANGE_ALPHA] |= m->alpha_mode != SCENE_ALPHA_OPAQUE;
    m->alpha_mode = SCENE_ALPHA_OPAQUE;
    m->textures[SCENE_SLOT_ALPHA].image = SCENE_NONE;

    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++) {
        scene_texture *texture = &m->textures[slot];
        if (texture->image == SCENE_NONE) continue;
        bool is_kept = slot == SCENE_SLOT_BASE_COLOR && m->metallic == 0;
        changed[CHANGE_TEXTURES] |= !is_kept || texture->wrap[1] != texture->wrap[0];
        texture->wrap[1] = texture->wrap[0];
        if (!is_kept) texture->image = SCENE_NONE;
    }

    changed[CHANGE_EMISSION] |= m->unlit || (m->double_sided && scene_material_emits(m));
    m->unlit = m->double_sided = false;
}

static void drop(float **attribute, bool *changed)
{
    *changed |= *attribute != NULL;
    free(*attribute);
    *attribute = NULL;
}

static void match_light(scene_light *light, bool *changed)
{
    set(&light->radius, 0, changed);
    set(&light->range, 0, changed);
    if (light->type != SCENE_LIGHT_SPOT) return;
    set(&light->cos_outer, fmaxf(light->cos_outer, (float)cos(to_radians(80))), changed);
    set(&light->cos_inner, fmaxf(light->cos_inner, light->cos_outer), changed);
}

void peer_match(glint_scene *scene, glint_report *report)
{
    bool changed[CHANGE_COUNT] = {0};
    for (size_t i = 0; i < scene->materials.count; i++)
        match_material(&scene->materials.items[i], changed);
    for (size_t i = 0; i < scene->meshes.count; i++) {
        scene_mesh *mesh = &scene->meshes.items[i];
        drop(&mesh->colors, &changed[CHANGE_COLORS]);
        if (scene_material_emits(&scene->materials.items[mesh->material]))
            drop(&mesh->normals, &changed[CHANGE_EMITTER_NORMALS]);
    }
    for (size_t i = 0; i < scene->instances.count; i++)
        set(&scene->instances.items[i].pane_thickness, 0, &changed[CHANGE_PANES]);
    for (size_t i = 0; i < scene->lights.count; i++)
        match_light(&scene->lights.items[i], &changed[CHANGE_LIGHTS]);

    for (int i = 0; i < CHANGE_COUNT; i++)
        if (changed[i]) report_note(report, "matched: %s", change_notes[i]);
}
