// Uniform numbers to choices and directions.
#ifndef SAMPLE_WARP_GLSL
#define SAMPLE_WARP_GLSL
#include "sample/sobol.glsl"

// True with the given chance. Leaves `u` uniform again, and still stratified.
bool choose(inout float u, float chance)
{
    bool chosen = u < chance;
    u = min(chosen ? u / chance : (u - chance) / (1.0 - chance), BELOW_ONE);
    return chosen;
}

vec2 sample_disc(vec2 u)
{
    return sqrt(u.x) * on_circle(u.y);
}

// About +Z, with density z / pi.
vec3 sample_cosine(vec2 u)
{
    return vec3(sample_disc(u), sqrt(1.0 - u.x));
}

// About +Z. `height` is 1 - cos of the half angle, which keeps narrow cones accurate.
vec3 sample_cone(vec2 u, float height)
{
    float drop = u.x * height;
    return vec3(sqrt(drop * (2.0 - drop)) * on_circle(u.y), 1.0 - drop);
}

float cone_height(float sine_squared)
{
    return sine_squared / (1.0 + sqrt(max(0.0, 1.0 - sine_squared)));
}

// Barycentric weights, uniform by area.
vec3 sample_triangle(vec2 u)
{
    float root = sqrt(u.x);
    return vec3(1.0 - root, root * (1.0 - u.y), root * u.y);
}

// Of three unit vectors (van Oosterom and Strackee 1983).
float triangle_solid_angle(vec3 a, vec3 b, vec3 c)
{
    return 2.0 * atan(abs(dot(a, cross(b, c))), 1.0 + dot(a, b) + dot(b, c) + dot(c, a));
}

// Uniform by solid angle (Arvo 1995): u.x cuts off part of the triangle at a point of the arc ac, and u.y runs from b
// to there. The cut solves the solid angle's formula for the tangent of half its arc.
vec3 sample_spherical_triangle(vec2 u, vec3 a, vec3 b, vec3 c, float solid_angle)
{
    vec3 along = normalize(c - dot(a, c) * a);
    float half_part = 0.5 * u.x * solid_angle, sine = sin(half_part);
    vec2 half_arc =
        normalize(vec2(cos(half_part) * abs(dot(a, cross(b, along))) - sine * dot(b, along), sine * (1.0 + dot(a, b))));
    vec3 cut = (square(half_arc.x) - square(half_arc.y)) * a + 2.0 * half_arc.x * half_arc.y * along;
    vec3 chord = cut - b;
    float drop = u.y * 0.5 * dot(chord, chord);
    return (1.0 - drop) * b + sqrt(drop * (2.0 - drop)) * normalize_or(chord - dot(chord, b) * b, along);
}

uint sample_alias(alias_table table, uint count, float u, inout uint stream, out float chance)
{
    // The stream fills in the bits below u's 24, which large tables need.
    uint index, unused;
    umulExtended(uint(u * 16777216.0) << 8 | uint(random_next(stream) * 256.0), count, index, unused);
    gpu_alias entry = table.at[index];
    bool stays = random_next(stream) < entry.keep;
    chance = stays ? entry.chance : entry.other_chance;
    return stays ? index : entry.other;
}

#endif
