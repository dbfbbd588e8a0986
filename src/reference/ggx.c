#include "reference/ggx.h"

#include "scene/albedo.h"

#define LEAST_ALPHA 0.001

ref_ggx ref_ggx_of(dvec3 wo, dvec3 normal, double roughness, double anisotropy, dvec3 grain)
{
    ref_frame frame = frame_about(normal, grain);
    double across = square(roughness), along = mix(across, 1, square(anisotropy));
    return (ref_ggx){frame,
                     to_frame(&frame, wo),
                     roughness,
                     anisotropy,
                     fmax(along, LEAST_ALPHA),
                     fmax(across, LEAST_ALPHA),
                     along < LEAST_ALPHA};
}

/* An axis of a table: how many steps it has, how many floats apart, and where to read it, from 0 to 1. */
typedef struct table_axis {
    int steps;
    size_t stride;
    double place;
} table_axis;

/* Adds `weight` times the interpolated `width` floats to `sums`. */
static void read_table(const float *table, const table_axis *axes, int axis_count, double weight, int width,
                       double *sums)
{
    if (axis_count == 0) {
        for (int i = 0; i < width; i++)
            sums[i] += weight * table[i];
        return;
    }
    double place = axes->place > 0 ? axes->place * (axes->steps - 1) : 0;
    int first = place < axes->steps - 1 ? (int)place : axes->steps - 2;
    double share = place - first < 1 ? place - first : 1;
    read_table(table + first * axes->stride, axes + 1, axis_count - 1, weight * (1 - share), width, sums);
    read_table(table + (first + 1) * axes->stride, axes + 1, axis_count - 1, weight * share, width, sums);
}

#define AXIS(array, place)                                      \
    {                                                           \
        COUNT_OF(array), sizeof *(array) / sizeof(float), place \
    }

static double anisotropic_albedo(const ref_ggx *ggx)
{
    const table_axis axes[] = {
        AXIS(scene_albedo.anisotropic, ggx->anisotropy),
        AXIS(scene_albedo.anisotropic[0], ggx->roughness),
        AXIS(scene_albedo.anisotropic[0][0], atan2(fabs(ggx->wo.y), fabs(ggx->wo.x)) / M_PI_2),
        {ALBEDO_ANISOTROPIC_STEPS, 1, sqrt(ggx->wo.z)},
    };
    double albedo = 0;
    read_table((const float *)scene_albedo.anisotropic, axes, COUNT_OF(axes), 1, 1, &albedo);
    return albedo;
}

/* That of the round lobe whose slopes along wo's azimuth are this one's. */
static double roughness_towards_wo(const ref_ggx *ggx)
{
    double azimuth = atan2(ggx->wo.y, ggx->wo.x);
    return sqrt(hypot(ggx->alpha_x * cos(azimuth), ggx->alpha_y * sin(azimuth)));
}

ref_ggx_albedo ref_ggx_albedo_of(const ref_ggx *ggx, const ref_fresnel *fresnel)
{
    if (ggx->is_perfect) {
        double w = ref_fresnel_weight(fresnel, ggx->wo.z);
        return (ref_ggx_albedo){1, w, 1, w};
    }
    double contrast = (fresnel->eta - 1) / (fresnel->eta + 1), sums[4] = {0};
    const table_axis axes[] = {
        AXIS(scene_albedo.ggx[0], (1 + copysign(sqrt(fabs(contrast)), contrast)) / 2),
        AXIS(scene_albedo.ggx[0][0], ggx->anisotropy > 0 ? roughness_towards_wo(ggx) : ggx->roughness),
        AXIS(scene_albedo.ggx[0][0][0], sqrt(ggx->wo.z)),
    };
    read_table((const float *)scene_albedo.ggx[fresnel->is_exact], axes, COUNT_OF(axes), 1, 4, sums);
    double r1 = ggx->anisotropy > 0 ? anisotropic_albedo(ggx) : sums[0];
    return (ref_ggx_albedo){r1, sums[1] * r1 / sums[0], sums[2], sums[3]};
}

double ref_sheen_albedo(double roughness, double mu)
{
    const table_axis axes[] = {AXIS(scene_albedo.sheen, roughness), {ALBEDO_STEPS, 1, sqrt(mu)}};
    double albedo = 0;
    read_table((const float *)scene_albedo.sheen, axes, COUNT_OF(axes), 1, 1, &albedo);
    return albedo;
}

static double smith_lambda(const ref_ggx *ggx, dvec3 w)
{
    return (sqrt(1 + (square(ggx->alpha_x * w.x) + square(ggx->alpha_y * w.y)) / square(w.z)) - 1) / 2;
}

/* `spread` is the solid angle of facet normals for a unit of wi's. All in the frame. */
static ref_ggx_value through_facet(const ref_ggx *ggx, dvec3 h, dvec3 wi, double spread)
{
    double stretched = square(h.x / ggx->alpha_x) + square(h.y / ggx->alpha_y) + square(h.z);
    double distribution = 1 / (M_PI * ggx->alpha_x * ggx->alpha_y * square(stretched));
    double cosine = v3_dot(ggx->wo, h), unmasked = distribution * cosine / ggx->wo.z * spread;
    double seen = 1 + smith_lambda(ggx, ggx->wo);
    return (ref_ggx_value){unmasked / (seen + smith_lambda(ggx, wi)), unmasked / seen, cosine};
}

ref_ggx_value ref_ggx_reflection(const ref_ggx *ggx, dvec3 wi)
{
    wi = to_frame(&ggx->frame, wi);
    if (ggx->is_perfect || wi.z <= 0) return (ref_ggx_value){0};
    dvec3 h = v3_normalize(v3_add(ggx->wo, wi));
    return through_facet(ggx, h, wi, 1 / (4 * v3_dot(wi, h)));
}

ref_ggx_value ref_ggx_refraction(const ref_ggx *ggx, dvec3 wi, double eta)
{
    wi = to_frame(&ggx->frame, wi);
    dvec3 h = turned_towards(v3_normalize(v3_add_scaled(ggx->wo, wi, eta)), v3(0, 0, 1));
    double near_cosine = v3_dot(ggx->wo, h), far_cosine = v3_dot(wi, h);
    if (ggx->is_perfect || !(wi.z < 0 && near_cosine > 0 && far_cosine < 0)) return (ref_ggx_value){0};
    return through_facet(ggx, h, wi, -far_cosine * square(eta / (near_cosine + eta * far_cosine)));
}

/* Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps". */
dvec3 ref_ggx_visible_facet(const ref_ggx *ggx, ref_random *random)
{
    if (ggx->is_perfect) return ggx->frame.z;
    dvec3 stretch = v3(ggx->alpha_x, ggx->alpha_y, 1), wo = v3_normalize(v3_mul(ggx->wo, stretch));
    return from_frame(&ggx->frame, v3_normalize(v3_mul(v3_add(wo, random_on_cap(random, 1 + wo.z)), stretch)));
}
