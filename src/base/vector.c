#include "base/vector.h"

static affine cofactors(const affine *m)
{
    const dvec3 *a = m->axis;
    return (affine){.axis = {v3_cross(a[1], a[2]), v3_cross(a[2], a[0]), v3_cross(a[0], a[1])}};
}

dvec3 affine_normal(const affine *m, dvec3 n)
{
    affine c = cofactors(m);
    return v3_scale(affine_vector(&c, n), affine_determinant(m) < 0 ? -1 : 1);
}

affine affine_compose(const affine *outer, const affine *inner)
{
    affine m = {.origin = affine_point(outer, inner->origin)};
    for (int k = 0; k < 3; k++)
        m.axis[k] = affine_vector(outer, inner->axis[k]);
    return m;
}

affine affine_inverse(const affine *m)
{
    affine c = cofactors(m), inverse = {0};
    double factor = 1 / affine_determinant(m);
    for (int k = 0; k < 3; k++)
        inverse.axis[k] = v3_scale(v3(v3_at(c.axis[0], k), v3_at(c.axis[1], k), v3_at(c.axis[2], k)), factor);
    inverse.origin = v3_scale(affine_vector(&inverse, m->origin), -1);
    return inverse;
}

affine affine_from_parts(dvec3 translation, const double rotation[4], dvec3 scale)
{
    dvec3 q = v3(rotation[0], rotation[1], rotation[2]);
    double w = rotation[3], norm = v3_dot(q, q) + w * w;
    affine m = AFFINE_IDENTITY;
    for (int k = 0; k < 3; k++) {
        dvec3 turn = v3_cross(q, v3_add_scaled(v3_cross(q, m.axis[k]), m.axis[k], w));
        m.axis[k] = v3_scale(v3_add_scaled(m.axis[k], turn, norm > 0 ? 2 / norm : 0), v3_at(scale, k));
    }
    m.origin = translation;
    return m;
}

affine affine_from_columns(const double columns[16])
{
    affine m = {.origin = v3(columns[12], columns[13], columns[14])};
    for (int k = 0; k < 3; k++)
        m.axis[k] = v3(columns[4 * k], columns[4 * k + 1], columns[4 * k + 2]);
    return m;
}

void affine_to_columns(const affine *m, double columns[16])
{
    for (int k = 0; k < 16; k++)
        columns[k] = k % 4 == 3 ? k == 15 : v3_at(k < 12 ? m->axis[k / 4] : m->origin, k % 4);
}
