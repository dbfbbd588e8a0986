/* Suns, lamps and emitters, with what chooses among them. */
#include "render/pack/light_tree.h"

#include <stdlib.h>

static gpu_light light_of(const glint_scene *scene, const scene_light *light)
{
    static const uint32_t flags[] = {[SCENE_LIGHT_SPOT] = LIGHT_SPOT,
                                     [SCENE_LIGHT_DIRECTIONAL] = LIGHT_DIRECTIONAL,
                                     [SCENE_LIGHT_PATCH] = LIGHT_PATCH};
    float half_sine = sinf(light->radius / 2);
    return (gpu_light){.position = pack_point(scene, light->position),
                       .flags = flags[light->type] | (light->is_visible ? LIGHT_VISIBLE : 0),
                       .direction = pack_vector(light->direction),
                       .radius = light->type == SCENE_LIGHT_DIRECTIONAL ? 2 * half_sine * half_sine : light->radius,
                       .intensity = pack_floats(light->intensity),
                       .inverse_range = light->range > 0 ? 1 / light->range : 0,
                       .cos_outer = light->cos_outer,
                       .cone_scale = 1 / fmaxf(0.001f, light->cos_inner - light->cos_outer)};
}

static light_bounds lamp_bounds(const glint_scene *scene, const scene_light *lamp, uint32_t index)
{
    /* The tree takes light to fall off over a right angle beyond the spread, so a spot needs only what is left. */
    double spread = lamp->type == SCENE_LIGHT_SPOT ? fmax(0, 2 * acos((double)lamp->cos_outer) - M_PI / 2) : M_PI;
    return (light_bounds){box_around(v3_sub(lamp->position, scene->origin), lamp->radius),
                          lamp->type == SCENE_LIGHT_SPOT ? lamp->direction : v3(0, 0, 1), fmin(spread, M_PI),
                          mean_channel(v3_load(lamp->intensity)), LINK_LEAF | LINK_LAMP | index};
}

typedef struct light_lists {
    gpu_emitter *emitters;
    gpu_light *lights;
    double *sun_weights;
    light_bounds *bounds;
    uint32_t emitter_count, light_count, bounds_count;
} light_lists;

static void list_emitters(packed_scene *packed, light_lists *lists)
{
    lists->emitter_count = emitters_fill(packed->scene, lists->emitters, lists->bounds);
    for (uint32_t i = 0; i < lists->emitter_count; i++) {
        packed->features |=
            FEATURE_EMITTERS | (lists->emitters[i].flags & EMITTER_TEXTURED ? FEATURE_TEXTURED_EMITTERS : 0);
        lists->bounds[i].link = LINK_LEAF | i;
        if (lists->bounds[i].intensity > 0) lists->bounds[lists->bounds_count++] = lists->bounds[i];
    }
}

static void list_lights(packed_scene *packed, bool suns, light_lists *lists)
{
    const glint_scene *scene = packed->scene;
    for (const scene_light *light = scene->lights.items; light != scene->lights.items + scene->lights.count; light++) {
        double intensity = mean_channel(v3_load(light->intensity));
        if ((light->type == SCENE_LIGHT_DIRECTIONAL) != suns || intensity <= 0) continue;
        packed->features |= suns ? FEATURE_SUNS : FEATURE_LAMPS;
        if (suns) {
            lists->sun_weights[packed->constants.sun_count++] = intensity;
            packed->constants.sun_importance += (float)intensity;
        } else {
            lists->bounds[lists->bounds_count++] = lamp_bounds(scene, light, lists->light_count);
        }
        lists->lights[lists->light_count++] = light_of(scene, light);
    }
}

static glint_result pack_light_tree(packed_scene *packed, light_lists *lists, glint_report *report)
{
    size_t count = lists->bounds_count > 0 ? 2 * (size_t)lists->bounds_count - 1 : 1;
    gpu_light_node *nodes = calloc(count, sizeof *nodes);
    if (!nodes) return report_no_memory(report);
    nodes[0].link = NONE;
    if (lists->bounds_count > 0) light_tree_build(lists->bounds, lists->bounds_count, nodes);
    for (uint32_t i = 0; i < count; i++)
        if ((nodes[i].link & (LINK_LEAF | LINK_LAMP)) == LINK_LEAF)
            lists->emitters[nodes[i].link & LINK_INDEX].leaf = i;
    return pack_and_free(packed, nodes, count * sizeof *nodes, report, &packed->constants.light_nodes);
}

static glint_result pack_lists(packed_scene *packed, light_lists *lists, glint_report *report)
{
    scene_constants *constants = &packed->constants;
    list_emitters(packed, lists);
    list_lights(packed, true, lists);
    list_lights(packed, false, lists);
    TRY(pack_light_tree(packed, lists, report));
    if (constants->sun_count > 1)
        TRY(pack_aliases(packed, lists->sun_weights, constants->sun_count, report, &constants->sun_aliases));
    TRY(pack_table(packed, lists->lights, lists->light_count * sizeof *lists->lights, report, &constants->lights));
    return pack_table(packed, lists->emitters, lists->emitter_count * sizeof *lists->emitters, report,
                      &constants->emitters);
}

glint_result pack_lights(packed_scene *packed, glint_report *report)
{
    size_t all = scene_count_emitters(packed->scene) + 1, lights = packed->scene->lights.count + 1;
    light_lists lists = {.emitters = malloc(all * sizeof *lists.emitters),
                         .lights = malloc(lights * sizeof *lists.lights),
                         .sun_weights = malloc(lights * sizeof *lists.sun_weights),
                         .bounds = malloc(all * sizeof *lists.bounds)};
    bool has_memory = lists.emitters && lists.lights && lists.sun_weights && lists.bounds;
    glint_result result = has_memory ? pack_lists(packed, &lists, report) : report_no_memory(report);
    free(lists.emitters);
    free(lists.lights);
    free(lists.sun_weights);
    free(lists.bounds);
    return result;
}

/* The suns come first in the table, and no other table depends on their directions. */
glint_result repack_sun_directions(packed_scene *packed, glint_report *report)
{
    uint64_t offset = 0;
    for (size_t i = 0; i < packed->scene->lights.count; i++) {
        const scene_light *light = &packed->scene->lights.items[i];
        if (light->type != SCENE_LIGHT_DIRECTIONAL) continue;
        gpu_light sun = light_of(packed->scene, light);
        TRY(gpu_upload(packed->device, pack_find(packed, packed->constants.lights), offset, &sun, sizeof sun, report));
        offset += sizeof sun;
    }
    return GLINT_OK;
}

glint_result pack_whitted_lights(packed_scene *packed, glint_report *report)
{
    scene_constants *constants = &packed->constants;
    if (constants->whitted_lights) return GLINT_OK;
    scene_whitted_lighting lighting;
    TRY(scene_whitted_lights(packed->scene, report, &lighting));
    for (int i = 0; i < 4; i++) {
        vec3 rgb = pack_vector(i == 0 ? lighting.ambient : lighting.ambient_slope[i - 1]);
        constants->ambient[i] = (vec4){rgb.x, rgb.y, rgb.z, 0};
    }
    size_t count = lighting.lights.count;
    constants->whitted_light_count = (uint32_t)count;
    gpu_light *lights = calloc(count + 1, sizeof *lights);
    for (size_t i = 0; lights && i < count; i++)
        lights[i] = light_of(packed->scene, &lighting.lights.items[i]);
    free(lighting.lights.items);
    return pack_and_free(packed, lights, (count + 1) * sizeof *lights, report, &constants->whitted_lights);
}
