/* Radiosity's patches and its solution (docs/radiosity.md). */
#ifndef GLINT_RADIOSITY_LAYOUT_H
#define GLINT_RADIOSITY_LAYOUT_H
#include "queue_layout.h"
#include "scene_layout.h"

/* A face is a triangle of an instance, starting at its lowest vertex, or an octant of a sphere, whose corners are on
   x, y and z and whose number has a bit for each that is negative. A grid covers a face or a part of one. Either it has
   divisions^2 patches, or it is split at its edges' middles: a grid at each corner, and then the one between them. */
SHARED_STRUCT(radiosity_grid)
{
    uint first;                        /* node; or if it is split, grid */
    uint divisions;                    /* of each edge; 0 if it is split */
    float blur;                        /* the radius over which its nodes average the light */
    float lift;                        /* how far off the surface their rays start */
    uint vertex_a, vertex_b, vertex_c; /* the face's; NONE for a sphere */
    uint object;
};
ASSERT_SIZE(radiosity_grid, 32);

/* A distance field has one grid, which is a cubic lattice about its centre. The points that are just outside the
   surface have nodes, each at the nearest place on it, in the order of their LATTICE_PLACE. */
#define LATTICE_NODES vertex_b
#define LATTICE_CELLS vertex_c /* to its bounding radius */
#define LATTICE_MOST_CELLS 500
#define LATTICE_PLACE(x, y, z) (((x) + 512) << 20 | ((y) + 512) << 10 | ((z) + 512))
#define IS_LATTICE(grid) ((grid).vertex_a == NONE && (grid).LATTICE_CELLS != NONE)

/* A corner of patches. A grid's nodes are in rows, from the edge of its first two corners to its third. */
SHARED_STRUCT(radiosity_node)
{
    vec3 position;
    uint place; /* column | row << 16, or a LATTICE_PLACE */
    vec3 inset; /* a small step into the grid, and so out of any wall that stands on its edge */
    uint grid;
    vec2 weights;               /* of the face's second and third corners */
    uint normal, smooth_normal; /* to the front; NO_DIRECTION if the face has no area */
};
ASSERT_SIZE(radiosity_node, 48);
#define NODE_NEIGHBOURS 6

BUFFER_TYPE(radiosity_grid_table, readonly restrict, 16, radiosity_grid at[]);
BUFFER_TYPE(radiosity_node_table, readonly restrict, 16, radiosity_node at[]);

/* A site is one side of a node: all fronts come first, and then all backs. Its light is irradiance over pi, which is
   the radiance of a white surface. */
SHARED_STRUCT(radiosity_constants)
{
    word_table first_grids; /* by object */
    radiosity_grid_table grids;
    radiosity_node_table nodes;
    word_buffer is_walled; /* by site: something stands between it and a neighbour */
    row_buffer direct;     /* by site: the mean of its shadow rays */
    row_buffer gathered;   /* of its other rays since the light became stable, with one over their lengths in alpha */
    row_buffer last, next; /* by site: an iteration's light, and in alpha what its longest paths added */
    float_buffer totals;   /* by workgroup: the sums of `next`'s brightest channel and of its alpha */
    uint node_count, first_site;
    uint first_ray, ray_count;          /* of each site, in this iteration */
    float direct_share, gathered_share; /* this iteration's, of the means */
    float patch_width;                  /* on the subject */
    float shift_rate;                   /* of a site's random numbers, with its position */
    uint has_bounces, unused;
};
ASSERT_SIZE(radiosity_constants, 112);

#endif
