#include "reference/fresnel.h"

static double head_on_reflectance(double eta)
{
    return square((eta - 1) / (eta + 1));
}

static double schlick_weight(double cosine)
{
    return square(square(1 - cosine)) * (1 - cosine);
}

double ref_transmitted_cosine(double cosine, double eta)
{
    double squared = 1 - (1 - square(cosine)) / square(eta);
    return squared > 0 ? sqrt(squared) : 0;
}

bool ref_refract(dvec3 wo, dvec3 normal, double eta, dvec3 *wi)
{
    double cosine = v3_dot(wo, normal), transmitted = ref_transmitted_cosine(cosine, eta);
    *wi = v3_normalize(v3_add_scaled(v3_scale(wo, -1 / eta), normal, cosine / eta - transmitted));
    return transmitted > 0;
}

ref_fresnel ref_fresnel_of(const ref_surface *surface, double eta, glint_fresnel mode)
{
    dvec3 tinted = v3_min(grey(1), v3_scale(surface->specular_color, head_on_reflectance(eta)));
    return (ref_fresnel){
        .eta = eta,
        .is_exact = mode == GLINT_FRESNEL_EXACT,
        .f0 = v3_scale(tinted, surface->specular),
        .f90 = grey(eta < 1 ? 1 : surface->specular),
        .m0 = surface->base,
        .m90 = grey(1),
    };
}

double ref_fresnel_weight(const ref_fresnel *fresnel, double cosine)
{
    double eta = fresnel->eta, r0 = head_on_reflectance(eta), transmitted = ref_transmitted_cosine(cosine, eta);
    if (transmitted == 0) return 1;
    if (!fresnel->is_exact || eta < 0.2 || eta > 5)
        return (fmin(1, 50 * r0) - r0) / (1 - r0) * schlick_weight(eta < 1 ? transmitted : cosine);
    double s = (cosine - eta * transmitted) / (cosine + eta * transmitted);
    double p = (eta * cosine - transmitted) / (eta * cosine + transmitted);
    return ((s * s + p * p) / 2 - r0) / (1 - r0);
}

dvec3 ref_fresnel_dielectric(const ref_fresnel *fresnel, double cosine)
{
    return rgb_mix(fresnel->f0, fresnel->f90, ref_fresnel_weight(fresnel, cosine));
}

dvec3 ref_fresnel_metal(const ref_fresnel *fresnel, double cosine)
{
    return rgb_mix(fresnel->m0, fresnel->m90, schlick_weight(cosine));
}

/* The Fourier transform of the eye's response, as linear Rec. 709, at a path difference in nanometres. The Gaussian
   fits to the CIE curves are Belcour and Barla's, as KHR_materials_iridescence gives them. */
static dvec3 eye_response(double path_difference, const double shift[3])
{
    static const struct {
        int channel;
        double height, center, variance;
    } fits[] = {
        {0, 5.4856e-13, 1.6810e6, 4.3278e9},
        {0, 9.7470e-14, 2.2399e6, 4.5282e9},
        {1, 4.4201e-13, 1.7953e6, 9.3046e9},
        {2, 5.2481e-13, 2.2084e6, 6.6121e9},
    };
    static const affine xyz_to_rgb = {.axis = {{3.2404542, -0.9692660, 0.0556434},
                                               {-1.5371385, 1.8760108, -0.2040259},
                                               {-0.4985314, 0.0415560, 1.0572252}}};
    double phase = 2e-9 * M_PI * path_difference, xyz[3] = {0};
    for (size_t i = 0; i < COUNT_OF(fits); i++)
        xyz[fits[i].channel] += fits[i].height / 1.0685e-7 * sqrt(2 * M_PI * fits[i].variance) *
                                cos(fits[i].center * phase + shift[fits[i].channel]) *
                                exp(-square(phase) * fits[i].variance);
    return affine_vector(&xyz_to_rgb, v3(xyz[0], xyz[1], xyz[2]));
}

/* Airy's sum over the film's inner reflections, to the second order. */
static dvec3 film_reflectance(const ref_surface *surface, dvec3 base)
{
    double fade = clamp(surface->film_thickness / 0.03, 0, 1);
    double index = mix(1, surface->material->iridescence_ior, fade * fade * (3 - 2 * fade));
    double mu = v3_dot(surface->n, surface->wo), inner_cosine = ref_transmitted_cosine(mu, index);
    if (inner_cosine == 0) return grey(1);

    double top = mix(head_on_reflectance(index), 1, schlick_weight(mu));
    double sum[3], amplitude[3], decay[3], shift[3];
    for (int c = 0; c < 3; c++) {
        double root = sqrt(clamp(v3_at(base, c), 0, 0.9999)), base_index = (1 + root) / (1 - root);
        double bottom = mix(head_on_reflectance(base_index / index), 1, schlick_weight(inner_cosine));
        double round_trip = clamp(top * bottom, 1e-5, 0.9999), returned = square(1 - top) * bottom / (1 - round_trip);
        sum[c] = top + returned;
        amplitude[c] = returned - (1 - top);
        decay[c] = sqrt(round_trip);
        shift[c] = (index < 1 ? 0 : M_PI) + (base_index < index ? M_PI : 0);
    }
    for (int order = 1; order <= 2; order++) {
        dvec3 response = eye_response(order * 2 * index * surface->film_thickness * inner_cosine,
                                      (double[]){order * shift[0], order * shift[1], order * shift[2]});
        for (int c = 0; c < 3; c++) {
            amplitude[c] *= decay[c];
            sum[c] += 2 * amplitude[c] * v3_at(response, c);
        }
    }
    return v3(clamp(sum[0], 0, 1), clamp(sum[1], 0, 1), clamp(sum[2], 0, 1));
}

void ref_fresnel_add_film(ref_fresnel *fresnel, const ref_surface *surface)
{
    double share = surface->iridescence;
    if (share <= 0 || surface->film_thickness <= 0) return;
    dvec3 on_dielectric = film_reflectance(surface, fresnel->f0), on_metal = film_reflectance(surface, fresnel->m0);
    fresnel->f0 = rgb_mix(fresnel->f0, on_dielectric, share);
    if (fresnel->eta >= 1) fresnel->f90 = rgb_mix(fresnel->f90, on_dielectric, share);
    fresnel->m0 = rgb_mix(fresnel->m0, on_metal, share);
    fresnel->m90 = rgb_mix(fresnel->m90, on_metal, share);
}
