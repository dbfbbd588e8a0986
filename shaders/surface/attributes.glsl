// What textures and vertex colours need to know about a point.
#ifndef SURFACE_ATTRIBUTES_GLSL
#define SURFACE_ATTRIBUTES_GLSL

struct attributes {
    vec2 uv, second_uv;
    vec4 color;
};

vec4 extra_color(gpu_vertex_extra extra)
{
    return vec4(unpackUnorm2x16(extra.red_green), unpackUnorm2x16(extra.blue_alpha));
}

attributes triangle_attributes(gpu_object object, uvec3 corners, vec3 weights)
{
    attributes point = attributes(vec2(0.0), vec2(0.0), vec4(1.0));
    if (has_textures(~0u) && (object.flags & OBJECT_HAS_VERTICES) != 0) {
        uvec3 at = object.first_vertex + corners;
        point.uv = mat3x2(scene.vertices.at[at.x].uv, scene.vertices.at[at.y].uv, scene.vertices.at[at.z].uv) * weights;
    }
    if (HAS(VERTEX_EXTRAS) && (object.flags & OBJECT_HAS_EXTRAS) != 0) {
        uvec3 at = object.first_extra + corners;
        gpu_vertex_extra a = scene.extras.at[at.x], b = scene.extras.at[at.y], c = scene.extras.at[at.z];
        point.second_uv = mat3x2(a.uv, b.uv, c.uv) * weights;
        point.color = mat3x4(extra_color(a), extra_color(b), extra_color(c)) * weights;
    }
    return point;
}

// Longitude from +Z towards +X, and the angle from +Y, both as fractions.
vec2 sphere_uv(vec3 outward)
{
    float longitude = outward.xz == vec2(0.0) ? 0.0 : atan(outward.x, outward.z);
    return vec2(0.5 + longitude / (2.0 * PI), atan(length(outward.xz), outward.y) / PI);
}

attributes sphere_attributes(vec3 outward)
{
    return attributes(sphere_uv(outward), vec2(0.0), vec4(1.0));
}

uvec3 pair_corners(tree_detail detail, bool second)
{
    return second ? uvec3(detail.vertices[0], detail.vertices[2], detail.vertices[3])
                  : uvec3(detail.vertices[0], detail.vertices[1], detail.vertices[2]);
}

// The barycentric weights where a ray, known to hit, meets the triangle with edges `ab` and `ac` at `a`.
vec3 triangle_weights(vec3 a_to_origin, vec3 direction, vec3 ab, vec3 ac)
{
    vec3 moment = cross(a_to_origin, direction);
    float scale = dot(direction, cross(ab, ac));
    vec2 far_weights =
        abs(scale) > 1e-36 ? clamp(vec2(-dot(ac, moment), dot(ab, moment)) / scale, 0.0, 1.0) : vec2(0.0);
    far_weights /= max(1.0, far_weights.x + far_weights.y);
    return vec3(max(0.0, 1.0 - far_weights.x - far_weights.y), far_weights);
}

#endif
