/* The terms of distance fields (docs/fields.md). Lengths are in units of a field's bounding radius. */
#ifndef GLINT_FIELD_LAYOUT_H
#define GLINT_FIELD_LAYOUT_H

#define FIELD_BOX 0u /* rounded; so also a sphere or a capsule */
#define FIELD_CYLINDER 1u
#define FIELD_TORUS 2u
#define FIELD_MANDELBULB 3u
#define FIELD_UNION 4u /* the first operation */
#define FIELD_INTERSECTION 5u
#define FIELD_DIFFERENCE 6u

#define FIELD_STACK_SIZE 8
#define FIELD_BOX_MARGIN (1.0 / 256.0) /* so that a march starts outside */
#define FIELD_GRAZING_STRIDE (1.0 / 512.0)
#define FIELD_GRAZING_GROWTH (1.0 / 8192.0) /* with each stride, so that no ray takes many */
#define FIELD_OVERSHOOT (1.0 / 16384.0)
#define FIELD_CLEARANCE (1.0 / 65536.0) /* of a ray that leaves the surface */
#define FIELD_NORMAL_SPAN (1.0 / 4096.0)

#endif
