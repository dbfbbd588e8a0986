#include "reference/bsdf.h"

#include "reference/media.h"

static dvec3 reflection_albedo(const ref_fresnel *fresnel, ref_ggx_albedo albedo)
{
    return v3_add_scaled(v3_scale(fresnel->f0, albedo.r1), v3_sub(fresnel->f90, fresnel->f0), albedo.rw);
}

static double refracted_share(const ref_fresnel *fresnel, double cosine)
{
    return 1 - mix(v3_largest(fresnel->f0), v3_largest(fresnel->f90), ref_fresnel_weight(fresnel, cosine));
}

/* A rough lobe's albedo is only an estimate, so it is sampled now and then however small that is. */
static double worth(const ref_ggx *ggx, double albedo)
{
    return fmax(albedo, ggx->is_perfect ? 0 : 0.1);
}

/* Each layer gives the share of light that it leaves for those below. */
static double add_clearcoat(ref_bsdf *bsdf, glint_fresnel mode)
{
    const ref_surface *s = bsdf->surface;
    if (s->clearcoat <= 0) return 1;
    bsdf->coat = s->clearcoat;
    bsdf->coat_ggx = ref_ggx_of(s->wo, s->coat_normal, s->clearcoat_roughness, 0, grey(0));
    bsdf->coat_fresnel = ref_fresnel_of(&(ref_surface){.specular = 1, .specular_color = grey(1)}, 1.5, mode);
    double albedo = reflection_albedo(&bsdf->coat_fresnel, ref_ggx_albedo_of(&bsdf->coat_ggx, &bsdf->coat_fresnel)).x;
    bsdf->chances[REF_LOBE_COAT] = s->clearcoat * worth(&bsdf->coat_ggx, albedo);
    return 1 - s->clearcoat * albedo;
}

static double add_sheen(ref_bsdf *bsdf, double light)
{
    const ref_surface *s = bsdf->surface;
    if (v3_largest(s->sheen_color) <= 0) return light;
    double albedo = ref_sheen_albedo(s->sheen_roughness, bsdf->ggx.wo.z);
    bsdf->sheen = v3_scale(s->sheen_color, light / fmax(1, albedo));
    bsdf->chances[REF_LOBE_MATTE] = v3_largest(bsdf->sheen) * fmax(albedo, 0.1);
    return light * (1 - v3_largest(s->sheen_color) * fmin(1, albedo));
}

static void add_base(ref_bsdf *bsdf, double light)
{
    const ref_surface *s = bsdf->surface;
    const ref_fresnel *fresnel = &bsdf->fresnel;
    ref_ggx_albedo albedo = ref_ggx_albedo_of(&bsdf->ggx, fresnel);
    double f0 = v3_largest(fresnel->f0), f90 = v3_largest(fresnel->f90);
    double reflected = v3_largest(reflection_albedo(fresnel, albedo));
    double refracted = (1 - f0) * albedo.t1 - (f90 - f0) * albedo.tw;
    double k = s->is_solid ? 1 / (reflected + refracted) : 1, t = s->transmission;
    double metal = light * s->metallic, dielectric = light * (1 - s->metallic);

    bsdf->metal = v3_add_scaled(grey(metal), fresnel->m0, metal * (1 - albedo.r1) / albedo.r1);
    bsdf->dielectric = f0 + f90 > 0 ? dielectric * mix(1, k, t) : 0;
    bsdf->diffuse = v3_scale(s->base, dielectric * (1 - t) * (1 - reflected));
    if (s->is_solid) {
        dvec3 tint = v3_scale(each_of(s->base, sqrt), dielectric * t * k);
        bsdf->through = v3_scale(tint, 1 / square(fresnel->eta));
        bsdf->chances[REF_LOBE_THROUGH] = v3_largest(tint) * worth(&bsdf->ggx, refracted);
    } else {
        bsdf->through = v3_scale(s->base, dielectric * t * (1 - reflected) / albedo.r1);
        bsdf->chances[REF_LOBE_THROUGH] = v3_largest(bsdf->through) * albedo.r1;
    }
    bsdf->chances[REF_LOBE_MATTE] += v3_largest(bsdf->diffuse);
    bsdf->chances[REF_LOBE_GLOSS] = bsdf->dielectric * worth(&bsdf->ggx, reflected) +
                                    metal * worth(&bsdf->ggx, v3_largest(ref_fresnel_metal(fresnel, bsdf->ggx.wo.z)));
}

ref_bsdf ref_bsdf_of(const ref_surface *surface, double eta, glint_fresnel mode)
{
    ref_bsdf bsdf = {
        .surface = surface,
        .ggx = ref_ggx_of(surface->wo, surface->n, surface->roughness, surface->anisotropy, surface->grain),
        .fresnel = ref_fresnel_of(surface, eta, mode),
    };
    if (surface->material->unlit || !(bsdf.ggx.wo.z > 0)) return bsdf;
    if (surface->is_solid && fabs(eta - 1) < 0.001) bsdf.ggx.is_perfect = true;
    ref_fresnel_add_film(&bsdf.fresnel, surface);
    bool is_inside = surface->is_solid && !surface->is_front;
    add_base(&bsdf, is_inside ? 1 : add_sheen(&bsdf, add_clearcoat(&bsdf, mode)));

    double total = 0;
    for (int lobe = 0; lobe < REF_LOBE_COUNT; lobe++)
        total += bsdf.chances[lobe] = fmax(bsdf.chances[lobe], 0);
    for (int lobe = 0; lobe < REF_LOBE_COUNT && total > 0; lobe++)
        bsdf.chances[lobe] /= total;
    return bsdf;
}

static bool is_perfect(const ref_bsdf *bsdf, ref_lobe lobe)
{
    return lobe != REF_LOBE_MATTE && (lobe == REF_LOBE_COAT ? &bsdf->coat_ggx : &bsdf->ggx)->is_perfect;
}

bool ref_bsdf_spreads(const ref_bsdf *bsdf)
{
    for (ref_lobe lobe = 0; lobe < REF_LOBE_COUNT; lobe++)
        if (bsdf->chances[lobe] > 0 && !is_perfect(bsdf, lobe)) return true;
    return false;
}

/* A microfacet lobe's weight and Fresnel term, for a facet at this cosine to wo. */
static dvec3 facet_color(const ref_bsdf *bsdf, ref_lobe lobe, double cosine)
{
    if (lobe == REF_LOBE_COAT) return v3_scale(ref_fresnel_dielectric(&bsdf->coat_fresnel, cosine), bsdf->coat);
    if (lobe == REF_LOBE_GLOSS)
        return v3_add_scaled(v3_mul(bsdf->metal, ref_fresnel_metal(&bsdf->fresnel, cosine)),
                             ref_fresnel_dielectric(&bsdf->fresnel, cosine), bsdf->dielectric);
    return v3_scale(bsdf->through, bsdf->surface->is_solid ? refracted_share(&bsdf->fresnel, cosine) : 1);
}

/* A solid's boundary picks a facet first, and then reflects or refracts by what that facet does. */
static double chance_of(const ref_bsdf *bsdf, ref_lobe lobe, double cosine)
{
    if (!bsdf->surface->is_solid || lobe == REF_LOBE_COAT) return bsdf->chances[lobe];
    double reflected = v3_largest(facet_color(bsdf, REF_LOBE_GLOSS, cosine));
    double refracted = v3_largest(facet_color(bsdf, REF_LOBE_THROUGH, cosine)) * square(bsdf->fresnel.eta);
    double share = reflected + refracted > 0 ? reflected / (reflected + refracted) : 0;
    return (bsdf->chances[REF_LOBE_GLOSS] + bsdf->chances[REF_LOBE_THROUGH]) *
           (lobe == REF_LOBE_GLOSS ? share : 1 - share);
}

static dvec3 mirrored_through(dvec3 wi, dvec3 normal)
{
    return negated(mirrored(wi, normal));
}

static ref_ggx_value facet_value(const ref_bsdf *bsdf, ref_lobe lobe, dvec3 wi)
{
    if (lobe != REF_LOBE_THROUGH) return ref_ggx_reflection(lobe == REF_LOBE_COAT ? &bsdf->coat_ggx : &bsdf->ggx, wi);
    if (bsdf->surface->is_solid) return ref_ggx_refraction(&bsdf->ggx, wi, bsdf->fresnel.eta);
    return ref_ggx_reflection(&bsdf->ggx, mirrored_through(wi, bsdf->surface->n));
}

static double sheen_shape(const ref_surface *s, dvec3 wi)
{
    double mu = v3_dot(s->n, s->wo), cosine = v3_dot(s->n, wi), sharpness = 1 / square(fmax(s->sheen_roughness, 0.07));
    double sine_squared = fmax(0, 1 - square(v3_dot(s->n, v3_normalize(v3_add(s->wo, wi)))));
    double charlie = (2 + sharpness) * pow(sine_squared, sharpness / 2) / (2 * M_PI);
    return charlie * cosine / (4 * (mu + cosine - mu * cosine));
}

dvec3 ref_bsdf_evaluate(const ref_bsdf *bsdf, dvec3 wi, double *density)
{
    double cosine = v3_dot(bsdf->surface->n, wi);
    dvec3 value = grey(0);
    *density = 0;
    if (cosine > 0) {
        value = v3_scale(bsdf->diffuse, cosine / M_PI);
        if (v3_largest(bsdf->sheen) > 0) value = v3_add_scaled(value, bsdf->sheen, sheen_shape(bsdf->surface, wi));
        *density = bsdf->chances[REF_LOBE_MATTE] * cosine / M_PI;
    }
    for (ref_lobe lobe = REF_LOBE_GLOSS; lobe < REF_LOBE_COUNT; lobe++) {
        if (bsdf->chances[lobe] == 0 || (lobe == REF_LOBE_THROUGH) == (cosine > 0)) continue;
        ref_ggx_value facet = facet_value(bsdf, lobe, wi);
        if (facet.density == 0) continue;
        value = v3_add_scaled(value, facet_color(bsdf, lobe, facet.cosine), facet.shape);
        *density += chance_of(bsdf, lobe, facet.cosine) * facet.density;
    }
    return value;
}

dvec3 ref_bsdf_straight(const ref_bsdf *bsdf)
{
    return bsdf->ggx.is_perfect && !bsdf->surface->is_solid ? bsdf->through : grey(0);
}

/* False if the direction falls on the wrong side for its lobe. On a solid, the facet may change the lobe. */
static bool sample_direction(const ref_bsdf *bsdf, ref_lobe *lobe, ref_random *random, dvec3 *wi)
{
    const ref_surface *s = bsdf->surface;
    if (*lobe == REF_LOBE_MATTE) {
        double sine_squared = random_unit(random);
        *wi = from_frame(&bsdf->ggx.frame, random_on_circle(random, sqrt(sine_squared), sqrt(1 - sine_squared)));
        return true;
    }
    const ref_ggx *ggx = *lobe == REF_LOBE_COAT ? &bsdf->coat_ggx : &bsdf->ggx;
    dvec3 facet = ref_ggx_visible_facet(ggx, random);
    if (s->is_solid && *lobe != REF_LOBE_COAT) {
        double pick = random_unit(random) * (bsdf->chances[REF_LOBE_GLOSS] + bsdf->chances[REF_LOBE_THROUGH]);
        *lobe = pick < chance_of(bsdf, REF_LOBE_GLOSS, v3_dot(s->wo, facet)) ? REF_LOBE_GLOSS : REF_LOBE_THROUGH;
    }
    if (*lobe == REF_LOBE_THROUGH && s->is_solid)
        return ref_refract(s->wo, facet, bsdf->fresnel.eta, wi) && v3_dot(*wi, s->n) < 0;
    dvec3 reflected = v3_normalize(mirrored(s->wo, facet));
    *wi = *lobe == REF_LOBE_THROUGH ? mirrored_through(reflected, s->n) : reflected;
    return v3_dot(reflected, s->n) > 0 && v3_dot(reflected, ggx->frame.z) > 0;
}

ref_scatter ref_bsdf_sample(const ref_bsdf *bsdf, ref_random *random)
{
    ref_scatter scatter = {0};
    ref_lobe lobe = 0;
    double pick = random_unit(random);
    while (lobe < REF_LOBE_COUNT && pick >= bsdf->chances[lobe])
        pick -= bsdf->chances[lobe++];
    if (lobe == REF_LOBE_COUNT || !sample_direction(bsdf, &lobe, random, &scatter.wi)) return scatter;

    if (is_perfect(bsdf, lobe)) {
        double cosine = (lobe == REF_LOBE_COAT ? &bsdf->coat_ggx : &bsdf->ggx)->wo.z;
        scatter.weight = v3_scale(facet_color(bsdf, lobe, cosine), 1 / chance_of(bsdf, lobe, cosine));
        scatter.is_straight = lobe == REF_LOBE_THROUGH && !bsdf->surface->is_solid;
    } else {
        dvec3 value = ref_bsdf_evaluate(bsdf, scatter.wi, &scatter.density);
        if (scatter.density > 0) scatter.weight = v3_scale(value, 1 / scatter.density);
    }
    return scatter;
}

ref_sheet ref_sheet_of(const ref_surface *pane, glint_fresnel mode)
{
    if (!pane->is_front) return (ref_sheet){grey(1), grey(0)};
    ref_fresnel fresnel = ref_fresnel_of(pane, pane->material->ior, mode);
    double cosine = v3_dot(pane->ng, pane->wo), r = v3_largest(ref_fresnel_dielectric(&fresnel, cosine));
    if (r >= 1) return (ref_sheet){grey(0), grey(1)};
    dvec3 tau =
        ref_material_transmittance(pane->material, pane->pane_thickness / ref_transmitted_cosine(cosine, fresnel.eta));
    dvec3 echoes = v3(1 / (1 - square(r * tau.x)), 1 / (1 - square(r * tau.y)), 1 / (1 - square(r * tau.z)));
    dvec3 through = v3_scale(v3_mul(v3_mul(pane->base, tau), echoes), square(1 - r));
    return (ref_sheet){through, v3_add_scaled(grey(r), v3_mul(through, tau), r)};
}

ref_scatter ref_sheet_sample(const ref_surface *pane, glint_fresnel mode, ref_random *random)
{
    ref_sheet sheet = ref_sheet_of(pane, mode);
    double through = v3_largest(sheet.through), back = v3_largest(sheet.mirrored), total = through + back;
    if (total <= 0) return (ref_scatter){0};
    if (random_unit(random) * total < through)
        return (ref_scatter){negated(pane->wo), v3_scale(sheet.through, total / through), 0, true};
    return (ref_scatter){mirrored(pane->wo, pane->ng), v3_scale(sheet.mirrored, total / back), 0, false};
}
