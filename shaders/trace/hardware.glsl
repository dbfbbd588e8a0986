// The driver's traversal, through a ray query. A whole walk is one step. Part of walk.glsl.

void walk_enter()
{
}

void walk_descend(uint query)
{
}

ray_hit hardware_hit(int instance, int primitive)
{
    gpu_hardware_instance source = scene.hardware_instances.at[instance];
    return ray_hit(scene.hardware_primitives.at[source.first_primitive + primitive], source.instance);
}

void walk_step(uint query)
{
    if (walk.next == WALK_DONE) return;
    walk.next = WALK_DONE;
    // Just beyond the last hit, in case the driver takes the interval as closed.
    float near = walk.near * (1.0 + 2.0 * ULP);
    if (!(near < walk.far)) return;

    rayQueryEXT ray;
    uint flags = query == CLOSEST_HIT ? gl_RayFlagsNoneEXT : gl_RayFlagsTerminateOnFirstHitEXT;
    rayQueryInitializeEXT(ray, accelerationStructureEXT(uvec2(scene.hardware_tree_low, scene.hardware_tree_high)),
                          looks_closer(query) ? flags : flags | gl_RayFlagsOpaqueEXT, 0xff, walk.outer_origin, near,
                          walk.outer_direction, walk.far);
    while (rayQueryProceedEXT(ray)) {
        ray_hit hit = hardware_hit(rayQueryGetIntersectionInstanceIdEXT(ray, false),
                                   rayQueryGetIntersectionPrimitiveIndexEXT(ray, false));
        if (HAS(SPHERES) && hit.instance == HIT_SPHERE) {
            if (rayQueryGetIntersectionTypeEXT(ray, true) != gl_RayQueryCommittedIntersectionNoneEXT)
                walk.far = rayQueryGetIntersectionTEXT(ray, true);
            float far_before = walk.far;
            uint record = hit.primitive >> 1;
            meet_sphere(query, record, scene.details.at[record], scene.tree.at[3 * record]);
            while (walk_is_marching())
                march_step(query);
            if (walk.far < far_before) rayQueryGenerateIntersectionEXT(ray, max(walk.far, near));
        } else if (looks_closer(query)) {
            vec2 weights = rayQueryGetIntersectionBarycentricsEXT(ray, false);
            if (stops_at_triangle(query, hit, vec3(1.0 - weights.x - weights.y, weights)))
                rayQueryConfirmIntersectionEXT(ray);
        }
    }
    if (rayQueryGetIntersectionTypeEXT(ray, true) != gl_RayQueryCommittedIntersectionTriangleEXT) return;
    walk.hit = hardware_hit(rayQueryGetIntersectionInstanceIdEXT(ray, true),
                            rayQueryGetIntersectionPrimitiveIndexEXT(ray, true));
    walk.far = rayQueryGetIntersectionTEXT(ray, true);
}
