/* A scene's surfaces as patches, in the layouts of shaders/radiosity_layout.h. */
#ifndef GLINT_RENDER_RADIOSITY_MESH_H
#define GLINT_RENDER_RADIOSITY_MESH_H

#include "render/pack/pack.h"

/* The part of a face that a grid covers. */
typedef struct face_part {
    uint32_t object, face;
    float corners[3][2]; /* the weights of the face's second and third corners */
    float coarseness;    /* how many times wider its patches are than the subject's */
    float size;          /* its edges' typical length, over that */
} face_part;

typedef struct patch_mesh {
    const glint_scene *scene;
    uint32_t *first_grids; /* by object */
    ARRAY_OF(radiosity_grid) grids;
    ARRAY_OF(face_part) parts; /* by grid */
    ARRAY_OF(radiosity_node) nodes;
    double patch_width;   /* in world units, on the subject */
    uint32_t patch_count; /* with one for each node of a lattice */
} patch_mesh;

/* Makes about `patches` of them, and more if the faces are so many that the large ones would be left with too few.
   Destroy `out` even if this fails. */
glint_result patch_mesh_create(const glint_scene *scene, uint32_t patches, bool is_hardware, glint_report *report,
                               patch_mesh *out);
void patch_mesh_destroy(patch_mesh *mesh);

/* face.c */

typedef struct face {
    const scene_sphere *sphere; /* or NULL */
    dvec3 corners[3];           /* in tree space; for a sphere, its centre's directions to them */
    dvec3 center;               /* a sphere's */
    dvec3 normal, smooth_normals[3];
    uint32_t vertices[3];
} face;

typedef struct face_point {
    dvec3 position, normal, smooth_normal;
} face_point;

uint32_t face_count(const glint_scene *scene, size_t object);
face face_of(const glint_scene *scene, const face_part *part);

/* From the weights of a part's second and third corners to those of its face's. */
void face_weights(const face_part *part, double second, double third, double weights[2]);
face_point face_at(const face *self, const double weights[2]);
void face_part_corners(const face *self, const face_part *part, dvec3 corners[3]);

static inline double longest_edge(const dvec3 corners[3])
{
    return v3_largest(v3(v3_length(v3_sub(corners[1], corners[0])), v3_length(v3_sub(corners[2], corners[1])),
                         v3_length(v3_sub(corners[0], corners[2]))));
}

static inline const scene_field *object_field(const glint_scene *scene, size_t object)
{
    return object < scene->instances.count ? NULL : scene->spheres.items[object - scene->instances.count].field;
}

/* nodes.c */

/* Places the nodes of the divided grids, and completes those. False when memory runs out. */
bool patch_mesh_place_nodes(patch_mesh *mesh, bool is_hardware);
void grid_set_width(radiosity_grid *grid, double patch_width, double least_lift);
double sphere_rounding(const face *whole);

static inline uint32_t grid_node_count(const radiosity_grid *grid)
{
    if (!grid->divisions) return 0;
    return IS_LATTICE(*grid) ? grid->LATTICE_NODES : (grid->divisions + 1) * (grid->divisions + 2) / 2;
}

/* lattice.c */

enum { LATTICE_MOST_TRIANGLES = 12 };

/* Appends the nodes of a field's grid, and completes it. False when memory runs out. */
bool lattice_fill(patch_mesh *mesh, uint32_t grid);

/* One node's share of a closed surface through them, wound to face outwards. Gives the number of triangles. */
uint32_t lattice_triangles_at(const scene_field *field, const radiosity_grid *grid, const radiosity_node *nodes,
                              uint32_t node, uint32_t triangles[LATTICE_MOST_TRIANGLES][3]);

#endif
