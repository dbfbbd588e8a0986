/* Vectors and affine transforms in double precision, which cglm lacks. */
#ifndef GLINT_BASE_VECTOR_H
#define GLINT_BASE_VECTOR_H

#include "glint/base.h"

#include <math.h>

typedef glint_vec3 dvec3;

/* Points go to x * axis[0] + y * axis[1] + z * axis[2] + origin. */
typedef struct affine {
    dvec3 axis[3], origin;
} affine;

#define AFFINE_IDENTITY ((affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline double to_radians(double degrees)
{
    return degrees * (M_PI / 180);
}

static inline double clamp(double value, double lowest, double highest)
{
    return fmin(fmax(value, lowest), highest);
}

static inline dvec3 v3(double x, double y, double z)
{
    return (dvec3){x, y, z};
}

static inline dvec3 v3_load(const float *xyz)
{
    return v3(xyz[0], xyz[1], xyz[2]);
}

static inline void v3_store(dvec3 v, float *xyz)
{
    xyz[0] = (float)v.x, xyz[1] = (float)v.y, xyz[2] = (float)v.z;
}

static inline double v3_at(dvec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline dvec3 v3_add(dvec3 a, dvec3 b)
{
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline dvec3 v3_sub(dvec3 a, dvec3 b)
{
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline dvec3 v3_mul(dvec3 a, dvec3 b)
{
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline dvec3 v3_scale(dvec3 v, double factor)
{
    return v3(v.x * factor, v.y * factor, v.z * factor);
}

static inline dvec3 v3_add_scaled(dvec3 a, dvec3 b, double factor)
{
    return v3_add(a, v3_scale(b, factor));
}

static inline dvec3 v3_min(dvec3 a, dvec3 b)
{
    return v3(a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z);
}

static inline dvec3 v3_max(dvec3 a, dvec3 b)
{
    return v3(a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z);
}

static inline dvec3 v3_abs(dvec3 v)
{
    return v3(fabs(v.x), fabs(v.y), fabs(v.z));
}

static inline double v3_largest(dvec3 v)
{
    return fmax(fmax(v.x, v.y), v.z);
}

static inline double v3_smallest(dvec3 v)
{
    return fmin(fmin(v.x, v.y), v.z);
}

static inline double v3_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 v3_cross(dvec3 a, dvec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double v3_length(dvec3 v)
{
    return sqrt(v3_dot(v, v));
}

static inline dvec3 v3_normalize(dvec3 v)
{
    return v3_scale(v, 1 / v3_length(v));
}

static inline double luminance(dvec3 rgb)
{
    return v3_dot(rgb, v3(0.2126, 0.7152, 0.0722));
}

static inline dvec3 affine_vector(const affine *m, dvec3 v)
{
    return v3_add_scaled(v3_add_scaled(v3_scale(m->axis[0], v.x), m->axis[1], v.y), m->axis[2], v.z);
}

static inline dvec3 affine_point(const affine *m, dvec3 p)
{
    return v3_add(affine_vector(m, p), m->origin);
}

static inline double affine_determinant(const affine *m)
{
    return v3_dot(m->axis[0], v3_cross(m->axis[1], m->axis[2]));
}

/* The direction of the inverse transpose times `n`, not normalised. A flattening transform is fine. */
dvec3 affine_normal(const affine *m, dvec3 n);

/* Applies `inner`, then `outer`. */
affine affine_compose(const affine *outer, const affine *inner);

/* Needs a determinant that is not zero. */
affine affine_inverse(const affine *m);

/* From a 4x4 matrix, column by column. Its last row is not read. */
affine affine_from_columns(const double columns[16]);
void affine_to_columns(const affine *m, double columns[16]);

/* Scales, rotates by the quaternion (x, y, z, w), which need not have unit length, then translates. */
affine affine_from_parts(dvec3 translation, const double rotation[4], dvec3 scale);

#endif
