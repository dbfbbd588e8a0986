// A ray against a pair of triangles, watertight (Woop, Benthin and Wald 2013). Part of software.glsl.

// Whether three edge functions put the ray inside a triangle, or on its rim, from either side.
bool encloses(vec3 edges)
{
    return (smallest(edges) >= 0.0) != (largest(edges) <= 0.0);
}

// `corners` is in the ray's order of axes, and `depths` is measured from its origin along the last.
void meet_triangle(uint query, uint reference, mat4x3 corners, vec4 depths, bool second)
{
    // The plane gives a far better distance than the edge functions do where a short ray meets a large triangle. The
    // corners bound it, since it is lost when the ray runs along the plane.
    precise vec3 diagonal = corners[2] - corners[0], side = (second ? corners[3] : corners[1]) - corners[0];
    precise vec3 to_corner = corners[0] - walk.sorted_origin;
    vec3 normal = cross(diagonal, side), heading = vec3(walk.shear.xy, 1.0);
    vec3 span = vec3(depths.xz, second ? depths.w : depths.y);
    float distance = clamp(dot(normal, to_corner) / dot(normal, heading), smallest(span), largest(span)) * walk.shear.z;
    if (!(distance > walk.near && distance < walk.far)) return;

    ray_hit hit = ray_hit(reference >> 2 << 1 | uint(second), walk.instance);
    if (looks_closer(query) && (reference & 3u) == KIND_SHEER_PAIR) {
        vec3 weights = triangle_weights(-to_corner, heading, second ? diagonal : side, second ? side : diagonal);
        if (!stops_at_triangle(query, hit, weights)) return;
    }
    walk_accept(query, hit, distance);
}

void visit_pair(uint query)
{
    uint reference = walk.next;
    uvec3 rows = (reference >> 2) * 3 + walk.axes;
    mat3x4 pair = mat3x4(scene.tree.at[rows.x], scene.tree.at[rows.y], scene.tree.at[rows.z]);
    walk_pop();

    // Sheared so that the ray runs along z through (0, 0). Neighbours must round a shared edge alike, so nothing here
    // may be fused or reordered.
    precise vec4 z = pair[2] - walk.sorted_origin.z;
    precise vec4 x = fma(z, vec4(-walk.shear.x), pair[0] - walk.sorted_origin.x);
    precise vec4 y = fma(z, vec4(-walk.shear.y), pair[1] - walk.sorted_origin.y);
    precise vec4 rim = x * y.yzwx - y * x.yzwx;
    precise float diagonal = x.z * y.x - y.z * x.x;

    uint met = uint(encloses(vec3(rim.xy, diagonal))) | uint(encloses(vec3(rim.zw, -diagonal))) << 1;
    [[dont_unroll]] for (; met != 0; met &= met - 1)
        meet_triangle(query, reference, transpose(pair), z, (met & 1u) == 0);
}
