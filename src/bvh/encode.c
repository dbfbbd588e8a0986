#include "bvh/encode.h"

#include <string.h>

typedef struct encoded_axis {
    float origin;
    uint32_t step; /* the high half of a float */
    uint32_t lower, upper;
} encoded_axis;

static float float_at_most(double value)
{
    float nearest = (float)value;
    return nearest <= value ? nearest : nextafterf(nearest, -INFINITY);
}

/* In double precision, whose own rounding the slack in `margin` covers. */
static encoded_axis encode_axis(const box *boxes, uint32_t count, box all, int axis, double margin)
{
    encoded_axis out = {.origin = float_at_most(all.lower[axis] - margin)};
    float step = (float)(((double)all.upper[axis] - out.origin + margin) * (1.000001 / 255) + 1e-30);
    uint32_t bits;
    memcpy(&bits, &step, sizeof bits);
    out.step = (bits + 0xffff) >> 16;
    bits = out.step << 16;
    memcpy(&step, &bits, sizeof step);

    double scale = 1.0 / step;
    for (uint32_t i = 0; i < NODE_WIDTH; i++) {
        uint32_t lower = 255, upper = 0;
        if (i < count) {
            lower = (uint32_t)(int32_t)(((double)boxes[i].lower[axis] - out.origin - margin) * scale);
            upper = (uint32_t)(int32_t)(((double)boxes[i].upper[axis] - out.origin + margin) * scale) + 1;
        }
        out.lower |= lower << 8 * i;
        out.upper |= upper << 8 * i;
    }
    return out;
}

tree_node encode_node(const box *boxes, const uint32_t *kinds, uint32_t count, uint32_t first_child)
{
    box all = BOX_EMPTY;
    uint32_t codes = 0;
    for (uint32_t i = 0; i < count; i++)
        all = box_union(all, boxes[i]);
    for (uint32_t i = 0; i < NODE_WIDTH; i++)
        codes |= (i < count ? i << 2 | kinds[i] : kinds[0]) << 4 * i;

    double margin = 0x1.1p-18 * box_longest_side(all);
    encoded_axis x = encode_axis(boxes, count, all, 0, margin), y = encode_axis(boxes, count, all, 1, margin),
                 z = encode_axis(boxes, count, all, 2, margin);
    return (tree_node){.origin = {x.origin, y.origin, z.origin},
                       .children = first_child << 2,
                       .lower_x = x.lower,
                       .lower_y = y.lower,
                       .lower_z = z.lower,
                       .steps_xy = x.step << 16 | y.step,
                       .upper_x = x.upper,
                       .upper_y = y.upper,
                       .upper_z = z.upper,
                       .step_z_codes = z.step << 16 | codes};
}
