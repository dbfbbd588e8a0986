// One ray's walk through the scene, in steps.
#ifndef TRACE_WALK_GLSL
#define TRACE_WALK_GLSL
#include "material/material.glsl"
#include "surface/surface.glsl"

// References that name no record.
const uint WALK_DONE = 0xffffffffu, WALK_LEAVE_INSTANCE = 0xfffffffbu, WALK_MARCHING = 0xfffffff7u;

// A query is CLOSEST_HIT, or else ends at any hit. It then passes over objects with the given OBJECT_ flag.
const uint CLOSEST_HIT = 0;

// Added to that flag, it also passes over this sphere or field.
const uint PASS_OWN_OBJECT = 0x80000000u;
uint walk_own_object;

struct walk_state {
    vec3 origin, slope;                 // in the current space; the slope is 1 / direction
    uvec3 axes;                         // the direction's longest last
    vec3 sorted_origin;                 // in that order
    vec3 shear;                         // (x, y, 1) / z of the sorted direction
    vec3 outer_origin, outer_direction; // in tree space
    float near, far;
    uint next, instance;
    int stack_size;
    ray_hit hit;
    bool met_sheer; // passed over something
};

walk_state walk;

bool walk_is_marching()
{
    return HAS(FIELDS) && walk.next == WALK_MARCHING;
}

// Each traversal has its own.
void walk_enter();

// Hits count between `near` and `far`, both left out. The direction has unit length.
void walk_start(vec3 origin, vec3 direction, float near, float far)
{
    walk.outer_origin = origin, walk.outer_direction = direction;
    walk.near = near, walk.far = far;
    walk.next = 0, walk.instance = NONE;
    walk.hit = ray_hit(NONE, NONE), walk.met_sheer = false;
    walk_enter();
}

void walk_accept(uint query, ray_hit hit, float distance)
{
    walk.hit = hit, walk.far = distance;
    if (query != CLOSEST_HIT) walk.next = WALK_DONE;
}

// Whether a ray stops at a point of an object that may be masked or see-through.
bool stops_at(uint query, uint detail_flags, gpu_object object, attributes point)
{
    if (HAS(MASKS) && (detail_flags & DETAIL_MASKED) != 0 &&
        material_at(object.material, point, 1u << SLOT_ALPHA).values.alpha == 0.0)
        return false;
    if (!HAS(SEE_THROUGH) || (object.flags & query) == 0 || (detail_flags & DETAIL_SEE_THROUGH) == 0) return true;
    walk.met_sheer = true;
    return false;
}

bool looks_closer(uint query)
{
    return HAS(MASKS) || (HAS(SEE_THROUGH) && query != CLOSEST_HIT);
}

bool stops_at_triangle(uint query, ray_hit hit, vec3 weights)
{
    tree_detail detail = scene.details.at[hit.primitive >> 1];
    bool is_shared = HAS(INSTANCES) && hit.instance != NONE;
    gpu_object object = scene.objects.at[is_shared ? scene.details.at[hit.instance].object : detail.object];
    uvec3 corners = pair_corners(detail, (hit.primitive & 1u) != 0);
    return stops_at(query, detail.flags, object, triangle_attributes(object, corners, weights));
}

#include "trace/march.glsl"

// A sphere's hit has its lowest bit set where the ray leaves.
void meet_sphere(uint query, uint record, tree_detail detail, vec4 sphere)
{
    if ((query & PASS_OWN_OBJECT) != 0 && detail.object == walk_own_object) return;
    if (HAS(FIELDS)) {
        gpu_object object = scene.objects.at[detail.object];
        if (object.first_step != object.end_step) {
            march_start(record, object, sphere);
            return;
        }
    }
    vec2 distances;
    if (!sphere_distances(sphere, walk.outer_origin, walk.outer_direction, distances)) return;
    [[unroll]] for (uint side = 0; side < 2; side++)
    {
        float distance = distances[side];
        if (!(distance > walk.near && distance < walk.far)) continue;
        if ((HAS(MASKS) || HAS(SEE_THROUGH)) && detail.flags != DETAIL_SPHERE) {
            vec3 outward = normalize(walk.outer_origin - sphere.xyz + distance * walk.outer_direction);
            if (!stops_at(query, detail.flags, scene.objects.at[detail.object], sphere_attributes(outward))) continue;
        }
        walk_accept(query, ray_hit(record << 1 | side, HIT_SPHERE), distance);
    }
}

#ifdef RAY_QUERY
#include "trace/hardware.glsl"
#else
#include "trace/software.glsl"
#endif

#endif
