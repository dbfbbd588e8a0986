/* The tree, as src/bvh writes it and shaders/trace reads it: one array of 48-byte records, and a detail for each.
   A reference to a record is index << 2 | kind. Tree space is world space less the scene's origin. */
#ifndef GLINT_TREE_LAYOUT_H
#define GLINT_TREE_LAYOUT_H
#include "types.h"

#define KIND_NODE 0u
#define KIND_PAIR 1u       /* triangles that stop every ray */
#define KIND_SHEER_PAIR 2u /* triangles that a mask may cut, or that light may cross */
#define KIND_OBJECT 3u     /* a sphere or an instance */

/* No ray needs more stack than this, the mark that leaves an instance included. */
#define TREE_STACK_SIZE 96

/* Up to four children in consecutive records. On each axis, child i spans origin + step * [lower, upper], with byte i
   of those words. Boxes are widened by at least 2^-18 of the node's longest side, to cover the rounding of ray tests.
   An unused slot has lower 255, upper 0 and the first slot's code. */
SHARED_STRUCT(tree_node)
{
    vec3 origin;
    uint children; /* index of the first << 2 */
    uint lower_x, lower_y, lower_z;
    uint steps_xy; /* the high halves of two positive floats: x << 16 | y */
    uint upper_x, upper_y, upper_z;
    uint step_z_codes; /* z << 16 | four bits a slot, lowest first, which added to `children` give its reference */
};
ASSERT_SIZE(tree_node, 48);

/* Triangles (0, 1, 2) and (0, 2, 3), wound as in their mesh, by axis so that a ray loads the axes in its own order.
   A lone triangle repeats corner 0 as corner 3. */
SHARED_STRUCT(tree_pair)
{
    vec4 x, y, z;
};
ASSERT_SIZE(tree_pair, 48);

/* For an instance, the rows of its tree-to-mesh transform. For a sphere, rows[0] is the centre and the radius. */
SHARED_STRUCT(tree_object)
{
    vec4 rows[3];
};
ASSERT_SIZE(tree_object, 48);

#define DETAIL_MASKED 1u      /* an alpha mask cuts part of it */
#define DETAIL_SEE_THROUGH 2u /* blended or transmissive: shadow rays must look closer */
#define DETAIL_SPHERE 4u
#define DETAIL_SHARED 0xffffffffu

/* Objects are numbered as the scene's instances, then its spheres. */
SHARED_STRUCT(tree_detail)
{
    uint vertices[4];  /* a pair's corners in its mesh; for an instance, [0] is the reference to its mesh's root node */
    uint object;       /* DETAIL_SHARED for a pair in mesh space, under an instance */
    uint flags;        /* DETAIL_ bits */
    uint triangles[2]; /* a pair's, in its mesh */
};
ASSERT_SIZE(tree_detail, 32);

#endif
