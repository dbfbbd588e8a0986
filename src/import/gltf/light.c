/* KHR_lights_punctual. A node's scale changes neither intensity nor range. */
#include "import/gltf/reader.h"

#include "scene/animation.h"

static void read_cones(gltf_document *doc, const json_t *spot, scene_light *light)
{
    double outer = clamp(gltf_number(doc, spot, "outerConeAngle", M_PI / 4), 0, M_PI / 2);
    double inner = clamp(gltf_number(doc, spot, "innerConeAngle", 0), 0, outer);
    light->cos_inner = (float)cos(inner);
    light->cos_outer = (float)cos(outer);
}

static void add_light(gltf_reader *reader, const json_t *json, const affine *to_world, bool moves)
{
    static const char *const types[] = {
        [SCENE_LIGHT_POINT] = "point", [SCENE_LIGHT_SPOT] = "spot", [SCENE_LIGHT_DIRECTIONAL] = "directional", NULL};
    gltf_document *doc = reader->doc;
    scene_light light = {.type = (scene_light_type)gltf_choice(doc, json, "type", types),
                         .attachment = moves ? gltf_attach(reader, to_world, AFFINE_IDENTITY) : 0};
    if (!scene_aim_light(&light, to_world) && light.type != SCENE_LIGHT_POINT && !moves) {
        gltf_note(doc, "lights on nodes that are scaled to nothing have no direction, and are skipped");
        return;
    }
    double color[3] = {1, 1, 1}, intensity = gltf_number(doc, json, "intensity", 1);
    gltf_numbers(doc, json, "color", 3, color);
    for (int k = 0; k < 3; k++)
        light.intensity[k] = (float)(color[k] * intensity);
    if (light.type != SCENE_LIGHT_DIRECTIONAL) light.range = (float)gltf_number(doc, json, "range", 0);
    if (light.type == SCENE_LIGHT_SPOT) read_cones(doc, gltf_object(doc, json, "spot"), &light);
    if (gltf_require(doc, json, "type"))
        gltf_check(doc, scene_add_light(reader->scene, light, doc->report), json, NULL);
}

void gltf_add_lights(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    for (uint32_t i = 0; i < gltf_count(doc, GLTF_NODES); i++) {
        const json_t *extension = gltf_extension(doc, gltf_item(doc, GLTF_NODES, i), "KHR_lights_punctual");
        const json_t *json = gltf_item(doc, GLTF_LIGHTS, gltf_index(doc, extension, "light", GLTF_LIGHTS));
        if (json && reader->nodes[i].is_shown)
            add_light(reader, json, &reader->rig.nodes[i].to_world, reader->nodes[i].moves);
    }
}
