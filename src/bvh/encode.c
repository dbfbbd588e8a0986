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

static float step_value(uint32_t high_half)
{
    uint32_t bits = high_half << 16;
    float step;
    memcpy(&step, &bits, sizeof step);
    return step;
}

static uint32_t step_at_least(double length)
{
    float step = (float)(length * 1.000001 + 1e-30);
    uint32_t bits;
    memcpy(&bits, &step, sizeof bits);
    return (bits + 0xffff) >> 16;
}

/* The plane among the children's faces from which most rays set out, and which way: -1, 1, or 0 if there is none. */
static int busiest_plane(const node_slot *slots, uint32_t count, int axis, float tolerance, double *plane)
{
    float most = 0;
    int way = 0;
    for (int face = 2 * axis; face < 2 * axis + 2; face++)
        for (uint32_t i = 0; i < count; i++) {
            if (slots[i].filling.flush[face] == 0) continue;
            float reach = box_reach(&slots[i].bounds, face), area = 0;
            for (uint32_t k = 0; k < count; k++) {
                float behind = reach - box_reach(&slots[k].bounds, face);
                if (behind >= 0 && behind <= tolerance) area += slots[k].filling.flush[face];
            }
            if (area > most) most = area, way = face % 2 ? 1 : -1, *plane = (double)way * reach;
        }
    return way;
}

/* Rounding a box outwards would swallow the rays that leave a floor or a wall, and make each test its own surface. So
   the grid is shifted, at the price of one step, until a line runs just in front of the busiest plane. */
static encoded_axis choose_grid(const node_slot *slots, uint32_t count, box all, int axis, double margin)
{
    double plane = 0;
    int way = busiest_plane(slots, count, axis, FLUSH_TOLERANCE * box_longest_side(all), &plane);
    float start = float_at_most(all.lower[axis] - margin);
    double length = (double)all.upper[axis] - start + margin;
    if (way) {
        uint32_t step = step_at_least(length / 254);
        double line = plane + way * margin * 1.01, size = step_value(step);
        double exact = line - fmax(ceil((line - start) / size), 0) * size;
        float origin = way < 0 ? float_at_most(exact) : -float_at_most(-exact);
        if ((double)all.upper[axis] - origin + margin < 254.999 * size) return (encoded_axis){origin, .step = step};
    }
    return (encoded_axis){start, .step = step_at_least(length / 255)};
}

/* In double precision, whose own rounding the slack in `margin` covers. */
static encoded_axis encode_axis(const node_slot *slots, uint32_t count, box all, int axis, double margin)
{
    encoded_axis out = choose_grid(slots, count, all, axis, margin);
    double scale = 1.0 / step_value(out.step);
    for (uint32_t i = 0; i < NODE_WIDTH; i++) {
        uint32_t lower = 255, upper = 0;
        if (i < count) {
            lower = (uint32_t)(int32_t)(((double)slots[i].bounds.lower[axis] - out.origin - margin) * scale);
            upper = (uint32_t)(int32_t)(((double)slots[i].bounds.upper[axis] - out.origin + margin) * scale) + 1;
        }
        out.lower |= lower << 8 * i;
        out.upper |= upper << 8 * i;
    }
    return out;
}

tree_node encode_node(const node_slot *slots, uint32_t count, uint32_t first_child)
{
    box all = BOX_EMPTY;
    uint32_t codes = 0;
    for (uint32_t i = 0; i < count; i++)
        all = box_union(all, slots[i].bounds);
    for (uint32_t i = 0; i < NODE_WIDTH; i++)
        codes |= (i < count ? i << 2 | slots[i].kind : slots[0].kind) << 4 * i;

    double margin = 0x1.1p-18 * box_longest_side(all);
    encoded_axis x = encode_axis(slots, count, all, 0, margin), y = encode_axis(slots, count, all, 1, margin),
                 z = encode_axis(slots, count, all, 2, margin);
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
