// A hit, as geometry to shade and to start new rays from.
#ifndef SURFACE_SURFACE_GLSL
#define SURFACE_SURFACE_GLSL
#include "surface/attributes.glsl"
#include "surface/field.glsl"

struct surface {
    vec3 position;
    float margin; // how far off the surface a ray must start for rounding not to bring it back
    float distance;
    bool is_front;
    vec3 normal;        // geometric, on the arriving ray's side
    vec3 smooth_normal; // on the front's side
    vec4 tangent;       // any length, and handedness
    vec3 lift;          // to where the vertex normals suggest that the surface is
    attributes point;
    vec3 weights; // of a triangle's corners, in the order of pair_corners
    uint object, material, emitter;
};

// Bounds the rounding of a ray's plane test (trace/triangle.glsl) and of the point itself. Each axis counts only as far
// as the normal leans on it, so a huge level floor keeps a small margin. The second term grows for slivers.
float triangle_margin(vec3 a, vec3 ab, vec3 ac, vec3 normal, vec3 position)
{
    vec3 reach = max(abs(ab), abs(ac));
    // Vulkan says nothing of how a driver's test rounds, so there every axis counts.
    if (HAS(HARDWARE)) return 8.0 * ULP * largest(abs(a) + reach);
    vec3 cancelled = (abs(ab.yzx * ac.zxy) + abs(ab.zxy * ac.yzx)) / max(abs(dot(cross(ab, ac), normal)), 1e-36);
    return ULP * (2.0 * dot(abs(normal), abs(a) + reach) + 2.0 * dot(cancelled, abs(position - a)) +
                  2.0 * largest(abs(position)));
}

float sphere_margin(vec4 sphere)
{
    return 4.0 * ULP * (largest(abs(sphere.xyz)) + 2.0 * sphere.w);
}

mat3 object_axes(gpu_object object)
{
    return transpose(mat3(object.rows[0].xyz, object.rows[1].xyz, object.rows[2].xyz));
}

void surface_smooth(inout surface s, gpu_object object, uvec3 corners, vec3 weights, vec3 ab, vec3 ac)
{
    uvec3 at = object.first_vertex + corners;
    gpu_vertex vertices[3] = {scene.vertices.at[at.x], scene.vertices.at[at.y], scene.vertices.at[at.z]};
    bool is_turned = (object.flags & OBJECT_TURNED) != 0;
    float handedness = (object.flags & OBJECT_MIRRORED) != 0 ? -1.0 : 1.0;
    mat3 axes = mat3(1.0), cofactors = mat3(1.0);
    if (is_turned) {
        axes = object_axes(object);
        axes /= largest(abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
        cofactors = handedness * mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    }

    vec3 front = s.smooth_normal, sum = vec3(0.0), to_a = -(weights.y * ab + weights.z * ac);
    vec3 to_corners[3] = {to_a, to_a + ab, to_a + ac};
    vec4 tangent = vec4(0.0);
    [[unroll]] for (int i = 0; i < 3; i++)
    {
        vec3 normal = front;
        if (vertices[i].normal != NO_DIRECTION) normal = cofactors * direction_unpack(vertices[i].normal);
        sum += weights[i] * normal;
        normal = turned_towards(normal, s.normal);
        s.lift += weights[i] * max(0.0, dot(to_corners[i], normal)) / dot(normal, normal) * normal;
        if (has_textures(SLOTS_OF_DIRECTIONS) || HAS(ANISOTROPY)) {
            uint bits = vertices[i].tangent;
            tangent += weights[i] * vec4(direction_unpack(bits & ~1u), (bits & 1u) != 0 ? -1.0 : 1.0);
        }
    }
    s.smooth_normal = turned_towards(normalize_or(sum, front), front);
    s.tangent = vec4(axes * tangent.xyz, tangent.w < 0.0 ? -handedness : handedness);
}

surface triangle_surface(ray_hit hit, vec3 origin, vec3 direction)
{
    uint record = hit.primitive >> 1;
    bool second = (hit.primitive & 1u) != 0, is_shared = HAS(INSTANCES) && hit.instance != NONE;
    mat4x3 pair =
        transpose(mat3x4(scene.tree.at[3 * record], scene.tree.at[3 * record + 1], scene.tree.at[3 * record + 2]));
    vec3 a = pair[0], ab = (second ? pair[2] : pair[1]) - a, ac = (second ? pair[3] : pair[2]) - a;
    tree_detail detail = scene.details.at[record];

    surface s;
    s.object = is_shared ? scene.details.at[hit.instance].object : detail.object;
    gpu_object object = scene.objects.at[s.object];
    float transform_error = 0.0;
    vec3 mesh_margin = vec3(0.0); // rays meet a shared triangle in its mesh's space, where it may be more of a sliver
    if (is_shared) {
        mat3 axes = object_axes(object);
        vec3 shift = vec3(object.rows[0].w, object.rows[1].w, object.rows[2].w);
        vec3 size = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (abs(a) + max(abs(ab), abs(ac))) + abs(shift);
        transform_error = 4.0 * ULP * length(size);
        vec3 normal = normalize_or(cross(ab, ac), vec3(0.0));
        mesh_margin = axes * (triangle_margin(a, ab, ac, normal, a + max(abs(ab), abs(ac))) * normal);
        a = axes * a + shift, ab = axes * ab, ac = axes * ac;
    }

    vec3 front = normalize_or(cross(ab, ac), -direction);
    if ((object.flags & OBJECT_MIRRORED) != 0) front = -front;
    s.is_front = dot(front, direction) < 0.0;
    s.normal = s.is_front ? front : -front;

    vec3 weights = triangle_weights(origin - a, direction, ab, ac);
    s.position = a + (weights.y * ab + weights.z * ac);
    s.distance = max(0.0, dot(s.position - origin, direction));
    // On a triangle far larger than the ray is long, the ray knows the place better than the corners do.
    float approach = dot(front, direction);
    if (largest(max(abs(ab), abs(ac))) * abs(approach) > 16.0 * s.distance) {
        s.distance = max(0.0, dot(front, a - origin) / approach);
        s.position = origin + s.distance * direction;
        s.position -= dot(front, s.position - a) * front;
    }
    s.margin = max(triangle_margin(a, ab, ac, front, s.position), abs(dot(mesh_margin, front))) + transform_error;

    uvec3 corners = pair_corners(detail, second);
    s.point = triangle_attributes(object, corners, weights);
    s.weights = weights;
    s.smooth_normal = front, s.tangent = vec4(0.0, 0.0, 0.0, 1.0), s.lift = vec3(0.0);
    if ((object.flags & OBJECT_HAS_VERTICES) != 0) surface_smooth(s, object, corners, weights, ab, ac);
    s.material = object.material;
    s.emitter = object.first_emitter;
    if (s.emitter != NONE) s.emitter += second ? detail.triangles[1] : detail.triangles[0];
    return s;
}

// Both distances along a ray to a sphere, nearer first, without cancellation (Haines et al. 2019). False for a miss.
bool sphere_distances(vec4 sphere, vec3 origin, vec3 direction, out vec2 distances)
{
    precise vec3 to_center = sphere.xyz - origin;
    precise float middle = dot(to_center, direction), miss = length(to_center - middle * direction);
    precise float center_distance = length(to_center);
    precise float half_chord = sqrt(max(0.0, (sphere.w - miss) * (sphere.w + miss)));
    precise float larger = middle + (middle < 0.0 ? -half_chord : half_chord);
    precise float smaller = (center_distance - sphere.w) * (center_distance + sphere.w) / larger;
    distances = vec2(min(smaller, larger), max(smaller, larger));
    return miss < sphere.w;
}

surface sphere_surface(ray_hit hit, vec3 origin, vec3 direction)
{
    surface s;
    s.object = scene.details.at[hit.primitive >> 1].object;
    gpu_object object = scene.objects.at[s.object];
    vec4 sphere = scene.tree.at[3 * (hit.primitive >> 1)];
    vec2 distances;
    sphere_distances(sphere, origin, direction, distances);
    s.is_front = (hit.primitive & 1u) == 0;
    s.distance = max(0.0, s.is_front ? distances.x : distances.y);
    vec3 outward = normalize_or(origin - sphere.xyz + s.distance * direction, -direction);
    s.position = sphere.xyz + sphere.w * outward;
    s.margin = sphere_margin(sphere);
    s.normal = s.is_front ? outward : -outward;
    s.smooth_normal = outward, s.tangent = vec4(outward.z, 0.0, -outward.x, 1.0), s.lift = vec3(0.0);
    s.point = sphere_attributes(outward);
    s.material = object.material, s.emitter = object.first_emitter;
    return s;
}

bool is_field_hit(ray_hit hit)
{
    return HAS(FIELDS) && hit.instance >= HIT_FIELD && hit.instance < HIT_SPHERE;
}

// On a sphere or a field, and so on no triangle.
bool is_curved_hit(ray_hit hit)
{
    return (HAS(SPHERES) && hit.instance == HIT_SPHERE) || is_field_hit(hit);
}

surface field_surface(ray_hit hit, vec3 origin, vec3 direction)
{
    surface s;
    s.object = scene.details.at[hit.primitive >> 1].object;
    gpu_object object = scene.objects.at[s.object];
    vec4 sphere = scene.tree.at[3 * (hit.primitive >> 1)];
    s.is_front = (hit.primitive & 1u) == 0;
    s.distance = uintBitsToFloat(hit.instance & ~HIT_FIELD);
    vec3 place = (origin - sphere.xyz + s.distance * direction) / sphere.w;
    vec4 slope = field_slope(object, place);
    vec3 outward = normalize_or(slope.xyz, s.is_front ? -direction : direction);

    // A step of Newton's takes out what a long ray has rounded, and no more.
    float rounding = 4.0 * ULP * s.distance / sphere.w;
    place -= clamp(slope.w / max(length(slope.xyz), 1e-6), -rounding, rounding) * outward;
    s.position = sphere.xyz + sphere.w * place;
    s.margin = sphere_margin(sphere) + FIELD_CLEARANCE * sphere.w;

    // The averaged normal can face away at an edge or on a fractal, where the surface that was crossed does not.
    if ((dot(outward, direction) < 0.0) != s.is_front) outward = reflect(outward, direction);
    s.normal = s.is_front ? outward : -outward;
    s.smooth_normal = outward, s.tangent = vec4(place.z, 0.0, -place.x, 1.0), s.lift = vec3(0.0);
    s.point = sphere_attributes(normalize_or(place, outward));
    s.material = object.material, s.emitter = NONE;
    return s;
}

surface surface_of(ray_hit hit, vec3 origin, vec3 direction)
{
    if (is_field_hit(hit)) return field_surface(hit, origin, direction);
    if (HAS(SPHERES) && hit.instance == HIT_SPHERE) return sphere_surface(hit, origin, direction);
    return triangle_surface(hit, origin, direction);
}

// Where a ray starts that leaves towards `wi`, through the surface or off it.
vec3 surface_exit(surface s, vec3 wi, bool is_transmitted)
{
    if (is_transmitted) return s.position - s.margin * s.normal;
    return s.position + (s.margin * s.normal + saturate(1.0 - 10.0 * dot(s.normal, wi)) * s.lift);
}

// The shading normal on wo's side, from a normal map's tangent-space `mapped`, bent so that it mirrors wo outwards.
vec3 surface_shading_normal(surface s, vec3 wo, vec3 mapped)
{
    vec3 n = s.smooth_normal;
    if (mapped != vec3(0.0, 0.0, 1.0)) {
        vec3 tangent = normalize_or(s.tangent.xyz - dot(s.tangent.xyz, n) * n, vec3(0.0));
        n = normalize_or(mat3(tangent, s.tangent.w * cross(n, tangent), n) * mapped, n);
    }
    if (!s.is_front) n = -n;
    vec3 mirrored = reflect(-wo, n);
    float shortfall = min(0.01, dot(s.normal, wo)) - dot(mirrored, s.normal);
    if (shortfall > 1e-6) n = normalize_or(wo + normalize_or(mirrored + shortfall * s.normal, s.normal), s.normal);
    return turned_towards(n, wo);
}

#endif
