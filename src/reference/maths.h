/* Colours, frames and random numbers for the reference renderer. */
#ifndef GLINT_REFERENCE_MATHS_H
#define GLINT_REFERENCE_MATHS_H

#include "base/vector.h"

static inline double square(double x)
{
    return x * x;
}

static inline double mix(double a, double b, double share)
{
    return a + (b - a) * share;
}

static inline dvec3 grey(double value)
{
    return v3(value, value, value);
}

static inline dvec3 rgb_mix(dvec3 a, dvec3 b, double share)
{
    return v3_add_scaled(a, v3_sub(b, a), share);
}

static inline dvec3 each_of(dvec3 v, double (*function)(double))
{
    return v3(function(v.x), function(v.y), function(v.z));
}

static inline dvec3 negated(dvec3 v)
{
    return v3_scale(v, -1);
}

static inline dvec3 turned_towards(dvec3 v, dvec3 side)
{
    return v3_dot(v, side) < 0 ? negated(v) : v;
}

static inline dvec3 mirrored(dvec3 wo, dvec3 normal)
{
    return v3_add_scaled(negated(wo), normal, 2 * v3_dot(wo, normal));
}

/* Anticlockwise from above. */
static inline dvec3 turned_about_y(dvec3 v, double degrees)
{
    if (degrees == 0) return v;
    double c = cos(to_radians(degrees)), s = sin(to_radians(degrees));
    return v3(c * v.x + s * v.z, v.y, c * v.z - s * v.x);
}

typedef struct ref_frame {
    dvec3 x, y, z;
} ref_frame;

/* Its x is as near to `hint` as can be; any x if the hint is of no use. */
static inline ref_frame frame_about(dvec3 z, dvec3 hint)
{
    dvec3 y = v3_cross(z, hint);
    if (!(v3_dot(y, y) > 1e-24 * v3_dot(hint, hint))) y = v3_cross(z, fabs(z.x) < 0.7 ? v3(1, 0, 0) : v3(0, 1, 0));
    y = v3_normalize(y);
    return (ref_frame){v3_cross(y, z), y, z};
}

static inline dvec3 to_frame(const ref_frame *frame, dvec3 v)
{
    return v3(v3_dot(v, frame->x), v3_dot(v, frame->y), v3_dot(v, frame->z));
}

static inline dvec3 from_frame(const ref_frame *frame, dvec3 v)
{
    return v3_add_scaled(v3_add_scaled(v3_scale(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

/* SplitMix64. */
typedef struct ref_random {
    uint64_t state;
} ref_random;

static inline uint64_t random_bits(ref_random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* In [0, 1). */
static inline double random_unit(ref_random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline dvec3 random_on_circle(ref_random *random, double radius, double z)
{
    double angle = 2 * M_PI * random_unit(random);
    return v3(radius * cos(angle), radius * sin(angle), z);
}

/* Even over the cap of the unit sphere about +Z whose height, 1 - cos, is given. */
static inline dvec3 random_on_cap(ref_random *random, double height)
{
    double drop = height * random_unit(random);
    return random_on_circle(random, sqrt(drop * (2 - drop)), 1 - drop);
}

#endif
