/* What a ray finds at a hit: the geometry there, and the material with its textures applied. */
#ifndef GLINT_REFERENCE_SURFACE_H
#define GLINT_REFERENCE_SURFACE_H

#include "reference/maths.h"
#include "reference/texture.h"
#include "scene/geometry.h"

typedef struct ref_ray {
    dvec3 origin, direction; /* world space; unit length */
    double start, end;       /* only hits strictly between these distances count */
} ref_ray;

typedef struct ref_hit {
    double distance;
    uint32_t instance;  /* SCENE_NONE for a sphere */
    uint32_t primitive; /* the mesh's triangle, or the scene's sphere */
    dvec3 place;        /* the weights of the triangle's corners, or the point from a sphere's centre, in radii */
} ref_hit;

typedef struct ref_surface {
    const scene_material *material;
    dvec3 position, wo;
    dvec3 ng, n, coat_normal; /* on wo's side */
    dvec3 grain;              /* the direction of anisotropy; not square to n */
    dvec3 lift;               /* moves grazing rays off the facet, against jagged terminators */
    double clearance;         /* how far off the surface a new ray starts */
    double pane_thickness;
    bool is_front, is_solid;

    double alpha;   /* the chance that the surface is there */
    dvec3 emission; /* towards wo */
    dvec3 base, specular_color, sheen_color;
    double metallic, roughness, specular, transmission, anisotropy;
    double clearcoat, clearcoat_roughness, sheen_roughness, iridescence, film_thickness;
} ref_surface;

/* In the mesh's space. */
static inline dvec3 ref_corner(const scene_mesh *mesh, uint32_t triangle, int corner)
{
    return scene_mesh_corner(mesh, 3 * (size_t)triangle + corner);
}

/* How far along each world axis a box of these half sides reaches from its centre. */
dvec3 ref_reach(const affine *to_world, dvec3 half_sides);

bool ref_is_masked(const glint_scene *scene, const ref_hit *hit);

dvec3 ref_hit_position(const glint_scene *scene, const ref_hit *hit);
ref_surface ref_surface_at(const glint_scene *scene, const ref_srgb *srgb, const ref_hit *hit, dvec3 wo);

/* The endless ray that leaves the surface along `wi`. */
ref_ray ref_ray_leaving(const ref_surface *surface, dvec3 wi);

/* The same, but aimed again at the point `distance` along `wi` from the surface, where it ends. */
ref_ray ref_ray_towards(const ref_surface *surface, dvec3 wi, double distance);

/* Makes the ray that found this surface go on from just behind it. */
void ref_ray_cross(ref_ray *ray, const ref_hit *hit, const ref_surface *surface);

#endif
