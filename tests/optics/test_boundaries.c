/* Reflection and refraction at smooth boundaries, against closed forms. */
#include "meter.h"

/* What `whitted` may lose to the rays that it drops, as a share of a value near a half. */
#define DROPPED_RAYS (2.0 / 4096)

/* A deep pool whose surface is at y = 0. */
#define POOL(keys) "{'type': 'box', 'position': [0, -50, 0], 'size': 100, 'material': {" GLASS_KEYS ", " keys "}}"
#define WHITE_CARD "{'unlit': true}"

static const double angles[] = {0, 15, 30, 45, 60, 70, 80, 85, 89};

static test_scene black_gloss(double ior)
{
    return test_scene_from_json(
        "'objects': [" LEVEL_QUAD(0, 2, "{'base_color': 0, 'roughness': 0, 'ior': %g}") "], " WHITE_SKY, ior);
}

TEST(a_dielectric_reflects_by_schlick_or_by_fresnel)
{
    static const double indices[] = {1.05, 1.5, 2.417};
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        test_scene gloss = black_gloss(indices[i]);
        for (size_t a = 0; a < COUNT_OF(angles); a++) {
            assert_reads(&gloss, all(schlick_reflectance(angles[a], 1, indices[i])), .angle = angles[a], .samples = 4);
            assert_reads(&gloss, all(exact_reflectance(angles[a], 1, indices[i])), .angle = angles[a], .samples = 4,
                         .fresnel = GLINT_FRESNEL_EXACT);
        }
        test_scene_destroy(&gloss);
    }
}

TEST(an_infinite_index_is_a_mirror)
{
    test_scene gloss = black_gloss(1000);
    assert_reads(&gloss, all(1), .angle = 30, .samples = 4, .allowance = 0.005);
    test_scene_destroy(&gloss);
}

TEST(a_metal_rises_from_its_colour_to_white)
{
    test_scene metal = test_scene_from_json("'objects': [" LEVEL_QUAD(
        0, 2, "{'base_color': [0.9, 0.5, 0.1], 'metallic': 1, 'roughness': 0}") "], " WHITE_SKY);
    for (size_t a = 0; a < COUNT_OF(angles); a++) {
        double rise = pow(1 - cos(to_radians(angles[a])), 5);
        assert_reads(&metal, v3_add_scaled(v3(0.9, 0.5, 0.1), v3(0.1, 0.5, 0.9), rise), .angle = angles[a],
                     .samples = 4);
    }
    test_scene_destroy(&metal);
}

/* The camera is in the glass: red is the bottom's reflection, and green the sky, which `path` concentrates. */
TEST(leaving_glass_takes_the_transmitted_cosine_up_to_the_critical_angle)
{
    assert_near(schlick_reflectance(40, 1.5, 1), 0.245, 0.001);
    test_scene pool = test_scene_from_json("'objects': [" POOL("'ior': 1.5") ", " LEVEL_QUAD(
        -1, 90, "{'unlit': true, 'base_color': [1, 0, 0]}") "],"
                                                            "'environment': {'type': 'color', 'color': [0, 1, 0]}");
    static const double inner_angles[] = {0, 30, 40, 41.5, 42, 70};
    for (size_t a = 0; a < COUNT_OF(inner_angles); a++) {
        double angle = inner_angles[a], r = schlick_reflectance(angle, 1.5, 1),
               exact = exact_reflectance(angle, 1.5, 1);
        assert_reads(&pool, v3(r, (1 - r) * 2.25, 0), .angle = 180 - angle, PATH);
        assert_reads(&pool, v3(r, 1 - r, 0), .angle = 180 - angle, WHITTED);
        assert_reads(&pool, v3(exact, 1 - exact, 0), .angle = 180 - angle, .fresnel = GLINT_FRESNEL_EXACT, WHITTED);
    }
    test_scene_destroy(&pool);
}

/* The card is so narrow that an error of a third of a degree misses it. */
TEST(rays_bend_by_snells_law)
{
    for (int angle = 20; angle <= 80; angle += 30) {
        test_scene pool = test_scene_from_json(
            "'objects': [" POOL("'ior': 'water'") ", {'type': 'quad', 'position': [%.9g, -1, 0], 'u': [0.01, 0, 0],"
                                                  "'v': [0, 0, -1], 'material': " WHITE_CARD "}], " NO_SKY,
            -tan(to_radians(refracted_angle(angle, 1, 1.333))));
        double entering = 1 - schlick_reflectance(angle, 1, 1.333);
        assert_reads(&pool, all(entering / (1.333 * 1.333)), .angle = angle, .width = 1e-4, .max_depth = 2, PATH);
        assert_reads(&pool, all(entering), .angle = angle, .width = 1e-4, .max_depth = 2, WHITTED);
        test_scene_destroy(&pool);
    }
}

TEST(a_slab_reflects_within_itself_and_absorbs)
{
    test_scene slab = test_scene_from_json(
        "'objects': [{'type': 'box', 'position': [0, -0.25, 0], 'size': [40, 0.5, 40],"
        "'material': {" GLASS_KEYS ", 'absorption': [0, 1, 3]}}, " LEVEL_QUAD(-1, 80, WHITE_CARD) "], " NO_SKY);
    for (int angle = 0; angle <= 70; angle += 35) {
        double r = schlick_reflectance(angle, 1, 1.5), length = 0.5 / cos(to_radians(refracted_angle(angle, 1, 1.5)));
        dvec3 expected =
            v3(slab_transmittance(r, 1), slab_transmittance(r, exp(-length)), slab_transmittance(r, exp(-3 * length)));
        assert_reads(&slab, expected, .angle = angle, .allowance = DROPPED_RAYS);
    }
    test_scene_destroy(&slab);
}

TEST(thin_glass_mirrors_more_and_shows_less_towards_grazing)
{
    test_scene window = test_scene_from_json(
        "'objects': [" LEVEL_QUAD(0, 2, "{" GLASS_KEYS ", 'solid': false, 'base_color': [0.8, 1, 1]}") ", " LEVEL_QUAD(
            -0.1, 20,
            "{'unlit': true, 'base_color': [1, 0, 0]}") "], 'environment': {'type': 'color', 'color': [0, 1, 0]}");
    for (int angle = 5; angle <= 85; angle += 40) {
        double r = schlick_reflectance(angle, 1, 1.5);
        assert_reads(&window, v3(0.8 * (1 - r), r, 0), .angle = angle);
        assert_reads(&window, v3(0.8 * (1 - r), 0, 0), .angle = angle, .max_depth = 1, .samples = 128);
    }
    test_scene_destroy(&window);
}

/* The camera is under water, above a block whose top is at y = -2, with a card inside the block. */
static test_scene sunken_block(double ior)
{
    return test_scene_from_json(
        "'objects': [" POOL("'ior': 1.333, 'absorption': [0, 0.5, 1]") ", {'type': 'box', 'position': [0, -3, 0],"
                                                                       "'size': [20, 2, 20], 'material': {" GLASS_KEYS
                                                                       ", 'ior': %g}}, " LEVEL_QUAD(
                                                                           -2.1, 19, WHITE_CARD) "], " NO_SKY,
        ior);
}

TEST(nested_media_refract_with_their_own_pair_of_indices)
{
    static const double indices[] = {1.31, 1.333, 1.5};
    dvec3 through_water = v3(1, exp(-0.25), exp(-0.5));
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        test_scene block = sunken_block(indices[i]);
        for (int angle = 0; angle <= 75; angle += 75) {
            dvec3 seen = v3_scale(through_water, 1 - schlick_reflectance(angle, 1.333, indices[i]));
            assert_reads(&block, v3_scale(seen, pow(1.333 / indices[i], 2)), .angle = angle, .target.y = -2,
                         .max_depth = 2, PATH);
            assert_reads(&block, seen, .angle = angle, .target.y = -2, .max_depth = 2, WHITTED);
        }
        test_scene_destroy(&block);
    }
}

/* The pool's surface lies inside a block that floats in it, and a card lies below both. */
TEST(the_smaller_volume_fills_an_overlap)
{
    test_scene pool = test_scene_from_json("'objects': [" POOL(
        "'ior': 1.333, 'absorption': [0, 1, 0]") ", {'type': 'box', 'size': 0.4,"
                                                 "'material': {" GLASS_KEYS ", 'absorption': [0, 0, 1]}}, " LEVEL_QUAD(
                                                     -1, 2, WHITE_CARD) "], " NO_SKY);
    double crossing = (1 - schlick_reflectance(0, 1, 1.5)) * (1 - schlick_reflectance(0, 1.5, 1.333));
    dvec3 seen = v3_scale(v3(1, exp(-0.8), exp(-0.4)), crossing);
    assert_reads(&pool, v3_scale(seen, pow(1.333, -2)), .max_depth = 3, PATH);
    assert_reads(&pool, seen, .max_depth = 3, WHITTED);
    test_scene_destroy(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dielectric_reflects_by_schlick_or_by_fresnel),
        cmocka_unit_test(an_infinite_index_is_a_mirror),
        cmocka_unit_test(a_metal_rises_from_its_colour_to_white),
        cmocka_unit_test(leaving_glass_takes_the_transmitted_cosine_up_to_the_critical_angle),
        cmocka_unit_test(rays_bend_by_snells_law),
        cmocka_unit_test(a_slab_reflects_within_itself_and_absorbs),
        cmocka_unit_test(thin_glass_mirrors_more_and_shows_less_towards_grazing),
        cmocka_unit_test(nested_media_refract_with_their_own_pair_of_indices),
        cmocka_unit_test(the_smaller_volume_fills_an_overlap),
    };
    return test_run_on_both_devices(tests);
}
