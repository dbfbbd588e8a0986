/* Solids whose faces coincide with other surfaces. */
#include "optics/meter.h"

/* The floor is black, so only the top's reflection shows, unless rays slip through both it and the glass's bottom. */
TEST(glass_that_stands_exactly_on_a_floor_makes_no_hole_in_it)
{
    const char *const solids[] = {"'type': 'box', 'size': 1, 'position': [0, 0.5, 0]",
                                  "'type': 'field', 'shape': {'type': 'box'}, 'position': [0, 0.5, 0]",
                                  "'type': 'box', 'size': [4, 0.25, 4], 'position': [0, 0.125, 0]"};
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        test_scene loaded =
            test_scene_from_json("'objects': [{%s, 'material': {" GLASS_KEYS
                                 "}}, " LEVEL_QUAD(0, 9, "{'base_color': 0, 'specular': 0}") "], " WHITE_SKY,
                                 solids[i]);
        double reflected = i < 2 ? 0.04 : 1 - slab_transmittance(0.04, 1); /* a pane has air under it */
        assert_reads(&loaded, all(reflected), PATH, .distance = 5, .width = 0.5, .samples = 1536);
        test_scene_destroy(&loaded);
    }
}

/* Both have index 1, so only the water's depth shows: unless a ray slips into it, or out of it, unnoticed. */
TEST(water_that_exactly_meets_its_glass_keeps_its_bounds)
{
    const char *const glasses[] = {
        "'type': 'field', 'shape': {'type': 'difference', 'shapes': [{'type': 'box', 'size': 2}, {'type': 'box'}]}",
        "'type': 'box', 'size': [1, 0.125, 1], 'position': [0, 0.5625, 0]", "'type': 'box', 'position': [0, 1, 0]"};
    for (size_t i = 0; i < COUNT_OF(glasses); i++) {
        test_scene loaded = test_scene_from_json("'objects': [{%s, 'material': {" GLASS_KEYS ", 'ior': 1}}, "
                                                 "{'type': 'box', 'material': {" GLASS_KEYS
                                                 ", 'ior': 1, 'absorption': 1}}], " WHITE_SKY,
                                                 glasses[i]);
        assert_reads(&loaded, all(exp(-1)), PATH, .distance = 5, .width = 0.5, .samples = 256, .allowance = 1e-3);
        test_scene_destroy(&loaded);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glass_that_stands_exactly_on_a_floor_makes_no_hole_in_it),
        cmocka_unit_test(water_that_exactly_meets_its_glass_keeps_its_bounds),
    };
    return test_run_on_both_devices(tests);
}
