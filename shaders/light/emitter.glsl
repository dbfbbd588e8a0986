// Emissive triangles and spheres.
#ifndef LIGHT_EMITTER_GLSL
#define LIGHT_EMITTER_GLSL
#include "light/sample.glsl"
#include "material/material.glsl"
#include "surface/surface.glsl"

// A triangle that looks smaller is sampled by area, which is cheaper and as good; a larger one loses accuracy.
const float LEAST_SOLID_ANGLE = 0.05, GREATEST_SOLID_ANGLE = 6.0;

bool is_sphere(gpu_emitter emitter)
{
    return HAS(SPHERES) && (emitter.flags & EMITTER_SPHERE) != 0;
}

bool is_textured(gpu_emitter emitter)
{
    return HAS(TEXTURED_EMITTERS) && (emitter.flags & EMITTER_TEXTURED) != 0;
}

// From its own surface and from inside, only scattered rays find a sphere.
bool sphere_is_sampled(gpu_emitter sphere, vec3 position)
{
    return distance(sphere.a, position) > sphere.b.x + 4.0 * sphere_margin(vec4(sphere.a, sphere.b.x));
}

mat3 corner_directions(gpu_emitter triangle, vec3 position)
{
    return mat3(normalize(triangle.a - position), normalize(triangle.b - position), normalize(triangle.c - position));
}

// The solid angle if the triangle is sampled by it, or else 0.
float sampled_solid_angle(mat3 corners)
{
    float solid_angle = triangle_solid_angle(corners[0], corners[1], corners[2]);
    return solid_angle > LEAST_SOLID_ANGLE && solid_angle < GREATEST_SOLID_ANGLE ? solid_angle : 0.0;
}

float area_density(gpu_emitter triangle, vec3 direction, float distance)
{
    return 2.0 * square(distance) /
           max(abs(dot(cross(triangle.b - triangle.a, triangle.c - triangle.a), direction)), 1e-30);
}

// Of sampling `point` on the emitter from `position`.
float emitter_density(gpu_emitter emitter, vec3 position, vec3 point)
{
    if (is_sphere(emitter))
        return sphere_is_sampled(emitter, position)
                   ? sample_sphere_cone(emitter.a - position, emitter.b.x, vec2(0.0)).density
                   : 0.0;
    float solid_angle = sampled_solid_angle(corner_directions(emitter, position));
    if (solid_angle > 0.0) return 1.0 / solid_angle;
    return area_density(emitter, normalize_or(point - position, vec3(0.0)), distance(point, position));
}

light_sample sample_sphere_emitter(gpu_emitter sphere, vec3 position, vec2 u, inout attributes point)
{
    if (!sphere_is_sampled(sphere, position)) return NO_LIGHT;
    light_sample result = sample_sphere_cone(sphere.a - position, sphere.b.x, u);
    vec3 outward = normalize_or(position - sphere.a + result.distance * result.direction, -result.direction);
    result.clearance = (sphere_margin(vec4(sphere.a, sphere.b.x)) + 16.0 * ULP * result.distance) * outward;
    if (is_textured(sphere)) point = sphere_attributes(outward);
    return result;
}

light_sample sample_triangle_emitter(gpu_emitter triangle, vec3 position, vec2 u, inout attributes point)
{
    vec3 ab = triangle.b - triangle.a, ac = triangle.c - triangle.a, normal = normalize_or(cross(ab, ac), vec3(0.0));
    float height = dot(normal, position - triangle.a);
    if (height < 0.0 && (triangle.flags & EMITTER_DOUBLE_SIDED) != 0) height = -height, normal = -normal;
    if (!(height > triangle_margin(triangle.a, ab, ac, normal, triangle.a))) return NO_LIGHT;

    light_sample result = NO_LIGHT;
    mat3 corners = corner_directions(triangle, position);
    float solid_angle = sampled_solid_angle(corners);
    vec3 weights;
    if (solid_angle > 0.0) {
        result.direction = normalize(sample_spherical_triangle(u, corners[0], corners[1], corners[2], solid_angle));
        result.distance = height / max(-dot(normal, result.direction), 1e-9);
        result.density = 1.0 / solid_angle;
        weights = triangle_weights(position - triangle.a, result.direction, ab, ac);
    } else {
        weights = sample_triangle(u);
        vec3 span = (triangle.a - position) + weights.y * ab + weights.z * ac;
        result.distance = length(span), result.direction = span / result.distance;
        result.density = area_density(triangle, result.direction, result.distance);
    }

    // Twice the margin, for the tree's own rounding of these corners.
    float margin = 2.0 * triangle_margin(triangle.a, ab, ac, normal, position + result.distance * result.direction);
    margin += 16.0 * ULP * (result.distance + (HAS(INSTANCES) ? largest(abs(triangle.a) + abs(ab) + abs(ac)) : 0.0));
    result.clearance = margin * normal;
    if (is_textured(triangle)) {
        uvec3 vertices = uvec3(triangle.vertex_a, triangle.vertex_b, triangle.vertex_c);
        point = triangle_attributes(scene.objects.at[triangle.object], vertices, weights);
    }
    return result;
}

light_sample sample_emitter(gpu_emitter emitter, vec3 position, vec2 u)
{
    attributes point = attributes(vec2(0.0), vec2(0.0), vec4(1.0));
    light_sample result;
    if (is_sphere(emitter))
        result = sample_sphere_emitter(emitter, position, u, point);
    else
        result = sample_triangle_emitter(emitter, position, u, point);
    if (result.density == 0.0) return NO_LIGHT;

    vec3 radiance = emitter.radiance;
    if (is_textured(emitter)) {
        material_point m =
            material_at(scene.objects.at[emitter.object].material, point, 1u << SLOT_EMISSION | 1u << SLOT_ALPHA);
        radiance = m.values.emission * saturate(m.values.alpha);
    }
    result.weight = radiance / result.density;
    if (HAS(MEDIA) && emitter.medium != NO_MEDIUM) {
        bool is_front =
            is_sphere(emitter) || dot(cross(emitter.b - emitter.a, emitter.c - emitter.a), result.direction) < 0.0;
        result.boundary = emitter.medium << 1 | uint(is_front);
    }
    return result;
}

#endif
