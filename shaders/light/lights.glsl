// One sample from all of the scene's lights, and its density.
// `facing` is the receiver's packed shading normal, or NO_DIRECTION if it takes light from both sides.
#ifndef LIGHT_LIGHTS_GLSL
#define LIGHT_LIGHTS_GLSL
#include "light/emitter.glsl"
#include "light/environment.glsl"
#include "light/punctual.glsl"
#include "light/tree.glsl"

// Importance knows nothing of shadows, so this share of the samples is spread evenly over the kinds of light.
const float EVEN_SHARE = 0.3;

// The power heuristic.
float mis_weight(float density, float other_density)
{
    return 1.0 / (1.0 + square(min(other_density / density, 1e18)));
}

bool has_light_tree()
{
    return HAS(EMITTERS) || HAS(LAMPS);
}

bool lights_exist()
{
    return has_light_tree() || HAS(SUNS) || HAS(ENVIRONMENT_SAMPLES);
}

vec3 facing_normal(uint facing)
{
    return facing == NO_DIRECTION ? vec3(0.0) : direction_unpack(facing);
}

// The chances of the tree, the suns and the environment.
vec3 kind_chances(vec3 position, vec3 normal)
{
    vec3 kinds = vec3(has_light_tree(), HAS(SUNS), HAS(ENVIRONMENT_SAMPLES));
    if (kinds.x + kinds.y + kinds.z == 1.0) return kinds;

    vec3 importance = kinds * vec3(0.0, scene.sun_importance, scene.environment_importance);
    if (has_light_tree()) importance.x = node_importance(scene.light_nodes.at[0], position, normal);
    if (HAS(SUNS) && scene.sun_count == 1 && normal != vec3(0.0)) {
        gpu_light sun = scene.lights.at[0];
        importance.y *= saturate(sqrt(2.0 * sun.radius) + 0.001 - dot(normal, sun.direction));
    }
    kinds = vec3(greaterThan(importance, vec3(0.0)));
    float sum = importance.x + importance.y + importance.z;
    return sum > 0.0 ? mix(importance / sum, kinds / (kinds.x + kinds.y + kinds.z), EVEN_SHARE) : vec3(0.0);
}

light_sample lights_sample(vec3 position, uint facing, vec2 u, inout uint stream)
{
    vec3 normal = facing_normal(facing), kinds = kind_chances(position, normal);
    light_sample result = NO_LIGHT;
    float chance = 1.0;
    if (has_light_tree() && choose(u.x, kinds.x)) {
        chance = kinds.x;
        uint link = light_tree_choose(position, normal, u.x, stream, chance);
        if (link == NONE) return NO_LIGHT;
        if (HAS(LAMPS) && (link & LINK_LAMP) != 0)
            result = sample_lamp(scene.lights.at[link & LINK_INDEX], position, u);
        else if (HAS(EMITTERS))
            result = sample_emitter(scene.emitters.at[link & LINK_INDEX], position, u);
    } else if (HAS(SUNS) && kinds.y > 0.0 && choose(u.x, kinds.y / (kinds.y + kinds.z))) {
        uint sun = 0;
        if (scene.sun_count > 1) {
            sun = sample_alias(scene.sun_aliases, scene.sun_count, u.x, stream, chance);
            u.x = random_next(stream);
        }
        chance *= kinds.y;
        result = sample_sun(scene.lights.at[sun], u);
    } else if (HAS(ENVIRONMENT_SAMPLES) && kinds.z > 0.0) {
        chance = kinds.z;
        result = sample_environment(u, stream);
    }
    result.weight /= chance, result.density *= chance;
    return result;
}

float lights_environment_density(vec3 position, uint facing, vec3 direction)
{
    return kind_chances(position, facing_normal(facing)).z * environment_density(direction);
}

float lights_emitter_density(vec3 position, uint facing, uint index, vec3 point)
{
    gpu_emitter emitter = scene.emitters.at[index];
    if (emitter.leaf == NONE) return 0.0;
    vec3 normal = facing_normal(facing);
    return kind_chances(position, normal).x * light_tree_chance(position, normal, emitter.leaf) *
           emitter_density(emitter, position, point);
}

#endif
