/* Axis-aligned boxes in single precision, on the compiler's vector types. The fourth lane is unused. */
#ifndef GLINT_BVH_BOX_H
#define GLINT_BVH_BOX_H

#include <math.h>
#include <stdint.h>

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

typedef struct box {
    float4 lower, upper;
} box;

/* Faces are numbered 2 * axis for the lower, and one more for the upper. */
enum { BOX_FACES = 6 };

/* Planes count as one if they are this near, relative to the longest side of their box. */
#define FLUSH_TOLERANCE 0x1p-16f

#define BOX_EMPTY ((box){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

static inline float4 float4_all(float value)
{
    return (float4){value, value, value, value};
}

/* Each lane of `mask` is all ones, for `a`, or all zeros. */
static inline float4 float4_select(int4 mask, float4 a, float4 b)
{
    return (float4)(((int4)a & mask) | ((int4)b & ~mask));
}

/* GCC does not find the single instructions in the portable forms. */
static inline float4 float4_min(float4 a, float4 b)
{
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return float4_select(a < b, a, b);
#endif
}

static inline float4 float4_max(float4 a, float4 b)
{
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return -float4_min(-a, -b);
#endif
}

static inline float4 float4_abs(float4 v)
{
    return float4_max(v, -v);
}

static inline box box_union(box a, box b)
{
    return (box){float4_min(a.lower, b.lower), float4_max(a.upper, b.upper)};
}

static inline box box_with(box b, float4 point)
{
    return box_union(b, (box){point, point});
}

/* The intersection, or where there is none, a flat box on the nearest side of `limit`. */
static inline box box_clamp(box b, box limit)
{
    return (box){float4_min(float4_max(b.lower, limit.lower), limit.upper),
                 float4_max(float4_min(b.upper, limit.upper), limit.lower)};
}

static inline box box_widen(box b, float4 margin)
{
    return (box){b.lower - margin, b.upper + margin};
}

/* How far out a face lies, along its own normal. */
static inline float box_reach(const box *b, int face)
{
    return face % 2 ? b->upper[face / 2] : -b->lower[face / 2];
}

static inline float4 box_center(box b)
{
    return (b.lower + b.upper) * 0.5f;
}

/* The largest absolute coordinate on each axis. */
static inline float4 box_magnitude(box b)
{
    return float4_max(-b.lower, b.upper);
}

static inline int box_longest_axis(box b)
{
    float4 size = b.upper - b.lower;
    return size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
}

static inline float box_longest_side(box b)
{
    return (b.upper - b.lower)[box_longest_axis(b)];
}

/* Half the surface area, to which the chance that a random ray meets the box is proportional. */
static inline float box_area(box b)
{
    float4 size = b.upper - b.lower, faces = size * (float4){size[1], size[2], size[0], size[3]};
    return faces[0] + faces[1] + faces[2];
}

#endif
