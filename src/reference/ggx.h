/* GGX microfacets seen from one direction, with no Fresnel term. Directions are in world space. */
#ifndef GLINT_REFERENCE_GGX_H
#define GLINT_REFERENCE_GGX_H

#include "reference/fresnel.h"

typedef struct ref_ggx {
    ref_frame frame;
    dvec3 wo; /* in the frame */
    double roughness, anisotropy, alpha_x, alpha_y;
    bool is_perfect;
} ref_ggx;

ref_ggx ref_ggx_of(dvec3 wo, dvec3 normal, double roughness, double anisotropy, dvec3 grain);

typedef struct ref_ggx_albedo {
    double r1, rw, t1, tw;
} ref_ggx_albedo;

ref_ggx_albedo ref_ggx_albedo_of(const ref_ggx *ggx, const ref_fresnel *fresnel);
double ref_sheen_albedo(double roughness, double mu);

typedef struct ref_ggx_value {
    double shape;   /* the lobe times wi's cosine */
    double density; /* of wi, in solid angle, when a visible facet turns wo into it */
    double cosine;  /* between wo and that facet's normal */
} ref_ggx_value;

ref_ggx_value ref_ggx_reflection(const ref_ggx *ggx, dvec3 wi);
ref_ggx_value ref_ggx_refraction(const ref_ggx *ggx, dvec3 wi, double eta);

/* The normal of a random facet that wo sees. */
dvec3 ref_ggx_visible_facet(const ref_ggx *ggx, ref_random *random);

#endif
