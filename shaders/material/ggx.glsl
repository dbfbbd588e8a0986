// The GGX microfacet distribution, in a frame whose normal is +Z.
#ifndef MATERIAL_GGX_GLSL
#define MATERIAL_GGX_GLSL
#include "sample/warp.glsl"

const float SMOOTHEST_ALPHA = 0.001; // anything smoother is a perfect mirror

float ggx_density(vec3 h, vec2 alpha)
{
    vec3 stretched = vec3(h.xy / alpha, h.z);
    return 1.0 / (PI * alpha.x * alpha.y * square(dot(stretched, stretched)));
}

// |w.z| (1 + 2 lambda(w)), with Smith's lambda.
float ggx_extent(vec3 w, vec2 alpha)
{
    return length(vec3(w.xy * alpha, w.z));
}

// The density of visible normals, over wo·h.
float ggx_visible_density(vec3 wo, vec3 h, vec2 alpha)
{
    return 2.0 * ggx_density(h, alpha) / (wo.z + ggx_extent(wo, alpha));
}

// The share of the facets seen from wo that wi sees too (height-correlated).
float ggx_unshadowed(vec3 wo, vec3 wi, vec2 alpha)
{
    float extent = ggx_extent(wo, alpha), rise = abs(wi.z);
    return rise * (wo.z + extent) / (rise * extent + wo.z * ggx_extent(wi, alpha));
}

// A visible normal, through a spherical cap (Dupuy and Benyoub 2023).
vec3 ggx_sample(vec3 wo, vec2 alpha, vec2 u)
{
    vec3 stretched = normalize(vec3(wo.xy * alpha, wo.z));
    vec3 h = sample_cone(u, 1.0 + stretched.z) + stretched;
    return normalize(vec3(h.xy * alpha, max(h.z, 1e-9)));
}

#endif
