/* What the readers of OBJ, PLY and STL share: from a file's lists to the scene's meshes. */
#ifndef GLINT_IMPORT_MESH_MESH_H
#define GLINT_IMPORT_MESH_MESH_H

#include "scene/scene.h"

/* A file's lists, laid out as in scene_mesh. All but the positions may be NULL. */
typedef struct mesh_pools {
    float *positions, *normals, *uvs, *colors;
    bool has_face_colors; /* corners name their colours by `surface`, rather than by `position` */
    dvec3 origin;         /* the positions are measured from here */
} mesh_pools;

/* Places in the pools. All but `position` may be SCENE_NONE. */
typedef struct mesh_corner {
    uint32_t position;
    uint32_t surface; /* texture coordinates, or a face's colour */
    uint32_t normal;  /* or MESH_SMOOTH plus a group, whose faces' normals are averaged where they meet */
} mesh_corner;

#define MESH_SMOOTH 0x80000000u
#define MESH_PLAIN_NAME "default"
#define MESH_MAX_POOL (3u * SCENE_MAX_TRIANGLES)

/* Room for `count` items, not zeroed; NULL only when memory runs out. */
void *mesh_allocate(size_t count, size_t item_size);

glint_result mesh_check_triangle_count(uint64_t count, glint_report *report);

/* Checks the positions and narrows them to floats. A model far from its origin, such as a scan in map coordinates, is
   measured from its own centre so that it keeps its detail. */
glint_result mesh_set_positions(mesh_pools *pools, const double *xyz, size_t count, glint_report *report);

/* Stores an sRGB colour whose white is `white` as linear rgba. */
void mesh_store_color(dvec3 encoded, double white, float *rgba);

/* The same in place. A `white` of 0 means 1, or 255 if any value is over 2; infinity is white on either scale. */
void mesh_decode_colors(float *rgba, size_t count, double white);

/* These files measure v upwards, and the scene downwards. */
static inline void mesh_store_uv(double u, double v, float *uv)
{
    uv[0] = (float)u, uv[1] = (float)(1 - v);
}

void mesh_pools_destroy(mesh_pools *pools);

/* For a file that gives none: a satin grey, or a matt white that shows its own colours. */
scene_material mesh_plain_material(bool has_colors);
glint_result mesh_add_material(glint_scene *scene, scene_material material, const char *name, glint_report *report,
                               uint32_t *index);

/* Adds one mesh and its instance, with the pools' arrays for vertices. Takes over those arrays and `indices`. */
glint_result mesh_add_indexed(glint_scene *scene, mesh_pools *pools, size_t vertex_count, uint32_t *indices,
                              size_t triangle_count, uint32_t material, glint_report *report);

/* Adds one mesh and its instance, with a vertex for each distinct corner. `name` may be NULL. */
glint_result mesh_add_corners(glint_scene *scene, const mesh_pools *pools, const mesh_corner *corners,
                              size_t triangle_count, uint32_t material, const char *name, glint_report *report);

#endif
