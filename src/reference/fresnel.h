/* How much a smooth boundary reflects, and where the rest goes. */
#ifndef GLINT_REFERENCE_FRESNEL_H
#define GLINT_REFERENCE_FRESNEL_H

#include "reference/surface.h"

typedef struct ref_fresnel {
    double eta; /* the far side's index over the near side's */
    bool is_exact;
    dvec3 f0, f90; /* the dielectric's reflectance, head-on and at grazing */
    dvec3 m0, m90; /* the metal's */
} ref_fresnel;

ref_fresnel ref_fresnel_of(const ref_surface *surface, double eta, glint_fresnel mode);
void ref_fresnel_add_film(ref_fresnel *fresnel, const ref_surface *surface);

/* 0 head-on, and 1 under total internal reflection. */
double ref_fresnel_weight(const ref_fresnel *fresnel, double cosine);
dvec3 ref_fresnel_dielectric(const ref_fresnel *fresnel, double cosine);
dvec3 ref_fresnel_metal(const ref_fresnel *fresnel, double cosine);

/* 0 under total internal reflection. */
double ref_transmitted_cosine(double cosine, double eta);

/* `normal` is on wo's side. False under total internal reflection. */
bool ref_refract(dvec3 wo, dvec3 normal, double eta, dvec3 *wi);

#endif
