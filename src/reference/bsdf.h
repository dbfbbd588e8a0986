/* The `path` material at one hit. Values include wi's cosine, and densities are in solid angle. */
#ifndef GLINT_REFERENCE_BSDF_H
#define GLINT_REFERENCE_BSDF_H

#include "reference/ggx.h"

typedef enum ref_lobe { REF_LOBE_MATTE, REF_LOBE_GLOSS, REF_LOBE_THROUGH, REF_LOBE_COAT, REF_LOBE_COUNT } ref_lobe;

typedef struct ref_bsdf {
    const ref_surface *surface;
    ref_ggx ggx, coat_ggx;
    ref_fresnel fresnel, coat_fresnel;
    /* The weights of docs/shading.md, dimmed by the layers above them. */
    dvec3 metal, diffuse, through, sheen;
    double dielectric, coat;
    double chances[REF_LOBE_COUNT]; /* of sampling each */
} ref_bsdf;

/* The surface must outlive it. */
ref_bsdf ref_bsdf_of(const ref_surface *surface, double eta, glint_fresnel mode);

/* Whether any lobe is not perfect, so that lights are worth sampling. */
bool ref_bsdf_spreads(const ref_bsdf *bsdf);

/* Leaves the perfect lobes out. */
dvec3 ref_bsdf_evaluate(const ref_bsdf *bsdf, dvec3 wi, double *density);

/* The share that goes straight on. */
dvec3 ref_bsdf_straight(const ref_bsdf *bsdf);

typedef struct ref_scatter {
    dvec3 wi, weight; /* the weight is black if the path ends */
    double density;   /* 0 for a perfect lobe */
    bool is_straight;
} ref_scatter;

ref_scatter ref_bsdf_sample(const ref_bsdf *bsdf, ref_random *random);

/* What a pane lets through and mirrors, as a sheet. */
typedef struct ref_sheet {
    dvec3 through, mirrored;
} ref_sheet;

ref_sheet ref_sheet_of(const ref_surface *pane, glint_fresnel mode);
ref_scatter ref_sheet_sample(const ref_surface *pane, glint_fresnel mode, ref_random *random);

#endif
