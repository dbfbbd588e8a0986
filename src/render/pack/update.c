/* Following a scene that changes. Materials, textures and the environment never do. */
#include "render/pack/pack.h"

static glint_result repack_lights(packed_scene *packed, glint_report *report)
{
    scene_constants *constants = &packed->constants;
    pack_release(packed, &constants->light_nodes);
    pack_release(packed, &constants->sun_aliases);
    pack_release(packed, &constants->lights);
    pack_release(packed, &constants->emitters);
    constants->sun_count = 0, constants->sun_importance = 0;
    packed->features &= ~(FEATURE_EMITTERS | FEATURE_TEXTURED_EMITTERS);
    return pack_lights(packed, report);
}

glint_result pack_update(packed_scene *packed, scene_changes seen, glint_report *report)
{
    scene_changes now = packed->scene->changes;
    if (now.poses != seen.poses) {
        TRY(now.roster != seen.roster ? pack_tree(packed, report) : repack_tree(packed, report));
        TRY(repack_objects(packed, now.shapes != seen.shapes, report));
    }
    if (now.lights != seen.lights)
        TRY(repack_lights(packed, report));
    else if (now.sun != seen.sun)
        TRY(repack_sun_directions(packed, report));
    if (now.lights != seen.lights || now.sun != seen.sun) pack_release(packed, &packed->constants.whitted_lights);
    return GLINT_OK;
}
