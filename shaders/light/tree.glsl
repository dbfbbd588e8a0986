// Choosing among emitters and lamps by a tree of bounds on their light (Conty Estevez and Kulla 2018).
// A receiver's `normal` is zero if it takes light from both sides.
#ifndef LIGHT_TREE_GLSL
#define LIGHT_TREE_GLSL
#include "sample/warp.glsl"

// The cosine of what is left of an angle when another, given as (cos, sin), is taken from it; 1 if nothing is.
float cosine_less(float cosine, vec2 taken)
{
    return cosine >= taken.x ? 1.0 : cosine * taken.x + complement(cosine) * taken.y;
}

// Roughly the irradiance from a node, and 0 only if there is none.
float node_importance(gpu_light_node node, vec3 position, vec3 normal)
{
    vec3 to_center = node.center - position;
    float squared = dot(to_center, to_center), radius_squared = square(node.radius);
    if (squared <= radius_squared) return node.intensity / max(max(squared, 0.25 * radius_squared), 1e-20);

    float inverse = inversesqrt(squared), sine = node.radius * inverse;
    vec3 wi = to_center * inverse;
    vec2 extent = vec2(complement(sine), sine);
    float importance = node.intensity / max(squared, 1e-20);
    if (normal != vec3(0.0)) importance *= max(0.0, cosine_less(dot(normal, wi), extent) + 0.001);
    if (node.cos_spread > -1.0) {
        float aside =
            cosine_less(-dot(direction_unpack(node.axis), wi), vec2(node.cos_spread, complement(node.cos_spread)));
        importance *= max(0.0, cosine_less(aside, extent) + 0.001);
    }
    return importance;
}

// Negative if neither child gives light.
float first_child_chance(gpu_light_node first, gpu_light_node second, vec3 position, vec3 normal)
{
    float importance = node_importance(first, position, normal),
          sum = importance + node_importance(second, position, normal);
    return sum > 0.0 ? (importance < sum ? importance / sum : 1.0) : -1.0;
}

// A leaf's link, or NONE. Multiplies `chance` by that of the choice, and leaves `u` uniform.
uint light_tree_choose(vec3 position, vec3 normal, inout float u, inout uint stream, inout float chance)
{
    uint link = scene.light_nodes.at[0].link;
    float worn_below = chance / 4096.0;
    while ((link & LINK_LEAF) == 0) {
        gpu_light_node first = scene.light_nodes.at[link], second = scene.light_nodes.at[link + 1];
        float share = first_child_chance(first, second, position, normal);
        if (share < 0.0) return NONE;
        bool is_first = choose(u, share);
        chance *= is_first ? share : 1.0 - share;
        link = is_first ? first.link : second.link;
        // Each choice uses up some of u's 24 bits.
        if (chance < worn_below) u = random_next(stream), worn_below = chance / 4096.0;
    }
    return link;
}

float light_tree_chance(vec3 position, vec3 normal, uint leaf)
{
    uint link = scene.light_nodes.at[0].link;
    float chance = 1.0;
    while ((link & LINK_LEAF) == 0) {
        gpu_light_node first = scene.light_nodes.at[link], second = scene.light_nodes.at[link + 1];
        float share = first_child_chance(first, second, position, normal);
        if (share < 0.0) return 0.0;
        bool is_first = leaf != link + 1 && leaf < second.link;
        chance *= is_first ? share : 1.0 - share;
        link = is_first ? first.link : second.link;
    }
    return chance;
}

#endif
