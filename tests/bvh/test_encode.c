#include "bvh/encode.h"
#include "inspect.h"
#include "scenes.h"
#include "support/test.h"

static node_slot random_slot(uint64_t *seed, dvec3 center, double reach)
{
    dvec3 a = v3_add(center, random_point(seed, reach)), b = v3_add(center, random_point(seed, reach));
    node_slot slot = {.kind = (uint32_t)random_between(seed, 0, 4)};
    for (int axis = 0; axis < 3; axis++) {
        bool is_flat = random_between(seed, 0, 1) < 0.3;
        slot.bounds.lower[axis] = (float)v3_at(v3_min(a, b), axis);
        slot.bounds.upper[axis] = is_flat ? slot.bounds.lower[axis] : (float)v3_at(v3_max(a, b), axis);
        if (is_flat) slot.filling.flush[2 * axis + (random_between(seed, 0, 1) < 0.5)] = 1;
    }
    return slot;
}

TEST(boxes_keep_their_margin_and_grow_by_about_a_step)
{
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 200000; trial++) {
        double reach = pow(10, random_between(&seed, -12, 6));
        dvec3 center = random_point(&seed, reach * pow(10, random_between(&seed, -2, 8)));
        uint32_t count = 1 + trial % NODE_WIDTH;
        node_slot slots[NODE_WIDTH];
        box all = BOX_EMPTY;
        for (uint32_t i = 0; i < count; i++) {
            slots[i] = random_slot(&seed, center, reach);
            all = box_union(all, slots[i].bounds);
        }
        tree_node node = encode_node(slots, count, trial);
        tree_slot read[NODE_WIDTH];
        assert_int_equal(read_slots(&node, read), count);
        double margin = 0x1p-18 * box_longest_side(all);
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(read[i].reference, (trial + i) << 2 | slots[i].kind);
            for (int axis = 0; axis < 3; axis++) {
                double below = slots[i].bounds.lower[axis] - v3_at(read[i].lower, axis);
                double above = v3_at(read[i].upper, axis) - slots[i].bounds.upper[axis];
                double step = (all.upper[axis] - all.lower[axis] + 0x1p-22 * box_magnitude(all)[axis]) / 250 + 1e-29;
                assert_true(fmin(below, above) >= margin && fmax(below, above) <= step + 2 * margin);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_keep_their_margin_and_grow_by_about_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
