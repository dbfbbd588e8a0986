// One ray's walk through the tree, a record at a time.
#ifndef TRACE_WALK_GLSL
#define TRACE_WALK_GLSL
#include "material/material.glsl"
#include "surface/surface.glsl"

// References that name no record.
const uint WALK_DONE = 0xffffffffu, WALK_LEAVE_INSTANCE = 0xfffffffbu;

// A query is CLOSEST_HIT, or else ends at any hit. It then passes over objects with the given OBJECT_ flag.
const uint CLOSEST_HIT = 0;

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
uint walk_stack[TREE_STACK_SIZE + 1];

void walk_push(uint reference)
{
    walk_stack[walk.stack_size++] = reference;
}

void walk_pop()
{
    walk.next = walk_stack[--walk.stack_size];
}

void walk_aim(vec3 origin, vec3 direction)
{
    vec3 size = abs(direction);
    float longest = largest(size);
    walk.origin = origin;
    walk.slope = 1.0 / mix(direction, vec3(1e-18 * longest), lessThan(size, vec3(1e-18 * longest)));
    bool is_x = size.x == longest, is_y = size.y == longest;
    walk.axes = is_x ? uvec3(1, 2, 0) : is_y ? uvec3(2, 0, 1) : uvec3(0, 1, 2);
    walk.sorted_origin = is_x ? origin.yzx : is_y ? origin.zxy : origin;
    vec3 sorted = is_x ? direction.yzx : is_y ? direction.zxy : direction;
    walk.shear = vec3(sorted.xy, 1.0) * (is_x ? walk.slope.x : is_y ? walk.slope.y : walk.slope.z);
}

// Hits count between `near` and `far`, both left out. The direction has unit length.
void walk_start(vec3 origin, vec3 direction, float near, float far)
{
    walk_aim(origin, direction);
    walk.outer_origin = origin, walk.outer_direction = direction;
    walk.near = near, walk.far = far;
    walk.next = 0, walk.instance = NONE, walk.stack_size = 0;
    walk.hit = ray_hit(NONE, NONE), walk.met_sheer = false;
    walk_push(WALK_DONE);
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

#include "trace/node.glsl"
#include "trace/object.glsl"
#include "trace/triangle.glsl"

void walk_descend(uint query)
{
    if ((walk.next & 3u) == KIND_NODE) visit_node(query);
}

void walk_step(uint query)
{
    walk_descend(query);
    if ((walk.next & 3u) - KIND_PAIR <= KIND_SHEER_PAIR - KIND_PAIR) visit_pair(query);
    if ((HAS(INSTANCES) || HAS(SPHERES)) && (walk.next & 3u) == KIND_OBJECT && walk.next != WALK_DONE)
        visit_object(query);
}

#endif
