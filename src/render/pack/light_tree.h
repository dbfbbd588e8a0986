/* The tree that shaders/light/tree.glsl chooses emitters and lamps with. */
#ifndef GLINT_RENDER_LIGHT_TREE_H
#define GLINT_RENDER_LIGHT_TREE_H

#include "render/pack/pack.h"
#include "scene/geometry.h"

/* Of one light or of many, in tree space. */
typedef struct light_bounds {
    scene_box box;
    dvec3 axis;       /* unit */
    double spread;    /* radians: every normal is within this of the axis. Pi for light in all directions */
    double intensity; /* 0 for no light */
    uint32_t link;    /* of a single light, as in its leaf */
} light_bounds;

/* Fills 2 * count - 1 nodes from at least one light, none of them dark. Reorders the lights. */
void light_tree_build(light_bounds *lights, uint32_t count, gpu_light_node *nodes);

/* Every emissive triangle and sphere, in the order of their objects. Gives their number. */
uint32_t emitters_fill(const glint_scene *scene, gpu_emitter *emitters, light_bounds *bounds);

static inline double mean_channel(dvec3 rgb)
{
    return (rgb.x + rgb.y + rgb.z) / 3;
}

static inline scene_box box_around(dvec3 center, double radius)
{
    return (scene_box){v3_add_scaled(center, v3(1, 1, 1), -radius), v3_add_scaled(center, v3(1, 1, 1), radius)};
}

#endif
