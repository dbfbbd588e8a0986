#ifndef MATHS_GLSL
#define MATHS_GLSL

const float PI = 3.14159265358979;
const float FAR = 1e30; // the length of a ray that never ends
const float ULP = 1.0 / 8388608.0;
const float BELOW_ONE = 0.99999994;

float square(float x)
{
    return x * x;
}

float fifth_power(float x)
{
    return square(square(x)) * x;
}

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

float largest(vec3 v)
{
    return max(max(v.x, v.y), v.z);
}

float smallest(vec3 v)
{
    return min(min(v.x, v.y), v.z);
}

float luminance(vec3 rgb)
{
    return dot(rgb, vec3(0.2126, 0.7152, 0.0722));
}

// The sine of an angle from its cosine, or the reverse.
float complement(float x)
{
    return sqrt(max(0.0, 1.0 - x * x));
}

// By the exponent bits, since compilers may assume that isnan is false.
bool is_finite(vec3 v)
{
    return all(notEqual(floatBitsToUint(v) & 0x7f800000u, uvec3(0x7f800000u)));
}

// Safe where the squared length would overflow or vanish.
vec3 normalize_or(vec3 v, vec3 otherwise)
{
    float size = largest(abs(v));
    return size > 1e-36 ? normalize(v / size) : otherwise;
}

vec3 turned_towards(vec3 v, vec3 side)
{
    return dot(v, side) < 0.0 ? -v : v;
}

// Columns: two tangents and the unit vector `n` (Duff et al. 2017).
mat3 frame_around(vec3 n)
{
    float side = n.z < 0.0 ? -1.0 : 1.0, a = -1.0 / (side + n.z), b = n.x * n.y * a;
    return mat3(vec3(1.0 + side * n.x * n.x * a, side * b, -side * n.x), vec3(b, side + n.y * n.y * a, -n.y), n);
}

vec2 on_circle(float turns)
{
    float angle = 2.0 * PI * (turns - 0.5); // Vulkan bounds the error of sin and cos only within [-pi, pi]
    return -vec2(cos(angle), sin(angle));
}

vec2 octahedron_fold(vec2 p)
{
    return (1.0 - abs(p.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(p, vec2(0.0)));
}

uint direction_pack(vec3 v)
{
    vec2 p = v.xy / (abs(v.x) + abs(v.y) + abs(v.z));
    return packSnorm2x16(v.z < 0.0 ? octahedron_fold(p) : p);
}

vec3 direction_unpack(uint bits)
{
    vec2 p = unpackSnorm2x16(bits);
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(z < 0.0 ? octahedron_fold(p) : p, z));
}

#endif
