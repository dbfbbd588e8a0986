// Glint's own traversal, a record at a time. Part of walk.glsl.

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

void walk_enter()
{
    walk_aim(walk.outer_origin, walk.outer_direction);
    walk.stack_size = 0;
    walk_push(WALK_DONE);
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
    if ((HAS(INSTANCES) || HAS(SPHERES)) && (walk.next & 3u) == KIND_OBJECT && walk.next != WALK_DONE &&
        !walk_is_marching())
        visit_object(query);
    if (walk_is_marching()) march_step(query);
}
