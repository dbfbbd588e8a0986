// A ray at a sphere, and into and out of an instance. Part of software.glsl.

void visit_object(uint query)
{
    vec3 origin = walk.outer_origin, direction = walk.outer_direction;
    if (HAS(INSTANCES) && walk.next == WALK_LEAVE_INSTANCE) {
        walk.instance = NONE;
        walk_pop();
    } else {
        uint record = walk.next >> 2;
        tree_detail detail = scene.details.at[record];
        vec4 first_row = scene.tree.at[3 * record];
        if (!HAS(INSTANCES) || (HAS(SPHERES) && (detail.flags & DETAIL_SPHERE) != 0)) {
            walk_pop();
            meet_sphere(query, record, detail, first_row);
            return;
        }
        // The direction is not normalised again, so distances mean the same in both spaces.
        mat3x4 to_mesh = mat3x4(first_row, scene.tree.at[3 * record + 1], scene.tree.at[3 * record + 2]);
        origin = vec4(origin, 1.0) * to_mesh, direction = vec4(direction, 0.0) * to_mesh;
        walk_push(WALK_LEAVE_INSTANCE);
        walk.instance = record, walk.next = detail.vertices[0];
    }
    walk_aim(origin, direction);
}
