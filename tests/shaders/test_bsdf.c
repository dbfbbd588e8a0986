/* The lobes: samples against densities, and reciprocity. */
#include "chi_square.h"

#include <stdio.h>
#include <stdlib.h>

#define BLACK "'base_color': 0, "
#define GLASS "'transmission': 1, "

typedef enum symmetry {
    NO_SYMMETRY,
    RECIPROCAL,
    SCALED, /* reciprocal but for a factor that depends on wo alone, as making up for lost energy does */
} symmetry;

static const struct {
    const char *name, *keys;
    symmetry symmetry;
    bool transmits;
} materials[] = {
    {"smooth glass", GLASS "'roughness': 0", NO_SYMMETRY, true},
    {"metal", "'base_color': [0.9, 0.6, 0.3], 'metallic': 1, 'roughness': 0.5", SCALED, false},
    {"rougher metal", "'base_color': [0.9, 0.6, 0.3], 'metallic': 1, 'roughness': 0.52", SCALED, false},
    {"diffuse", "'base_color': [0.2, 0.5, 0.8], 'specular': 0", RECIPROCAL, false},
    {"polished metal", "'metallic': 1, 'roughness': 0.15", SCALED, false},
    {"black metal", BLACK "'metallic': 1, 'roughness': 1", RECIPROCAL, false},
    {"dielectric", BLACK "'roughness': 0.4", RECIPROCAL, false},
    {"anisotropic", BLACK "'roughness': 0.3, 'anisotropy': 0.7, 'anisotropy_rotation': 35", RECIPROCAL, false},
    {"plastic", "'base_color': [0.1, 0.2, 0.1], 'roughness': 0.3", NO_SYMMETRY, false},
    {"smooth plastic", "'base_color': 0.2, 'roughness': 0", NO_SYMMETRY, false},
    {"sheen", BLACK "'specular': 0, 'sheen_color': [0.9, 0.3, 0.5], 'sheen_roughness': 0.6", RECIPROCAL, false},
    {"clearcoat", BLACK "'specular': 0, 'clearcoat': 1, 'clearcoat_roughness': 0.35", RECIPROCAL, false},
    {"smooth clearcoat", "'metallic': 1, 'roughness': 0.6, 'clearcoat': 1", NO_SYMMETRY, false},
    {"iridescent", "'base_color': 0.3, 'metallic': 0.5, 'roughness': 0.4, 'iridescence': 1", NO_SYMMETRY, false},
    {"rough glass", GLASS "'roughness': 0.5", SCALED, true},
    {"rough diamond", GLASS "'roughness': 0.9, 'ior': 2.417, 'base_color': [0.9, 0.5, 0.7]", SCALED, true},
    {"thin rough glass", GLASS "'solid': false, 'roughness': 0.4", NO_SYMMETRY, true},
    {"everything",
     "'base_color': [0.8, 0.5, 0.4], 'metallic': 0.3, 'roughness': 0.45, 'transmission': 0.5, 'clearcoat': 0.8,"
     "'clearcoat_roughness': 0.25, 'sheen_color': 0.3, 'sheen_roughness': 0.4, 'iridescence': 0.5",
     NO_SYMMETRY, true},
    {"tilted normals",
     "'base_color': 0.1, 'roughness': 0.4, 'clearcoat': 1, 'clearcoat_roughness': 0.4, 'textures': {"
     "'normal': {'checker': [[0.6, 0.4, 1], 0]}, 'clearcoat_normal': {'checker': [[0.3, 0.6, 1], 0]}}",
     NO_SYMMETRY, false},
};
enum { SMOOTH_GLASS, METAL, ROUGHER_METAL };

static probe bsdfs;

static int open_probe(void **state)
{
    (void)state;
    char objects[8192] = "";
    for (size_t i = 0, length = 0; i < COUNT_OF(materials); i++)
        length += snprintf(objects + length, sizeof objects - length,
                           "%s{'type': 'sphere', 'position': [%zu, 0, 0], 'material': {%s}}", i ? "," : "", 3 * i,
                           materials[i].keys);
    test_scene row = test_scene_from_json("'objects': [%s], 'environment': {'type': 'none'}", objects);
    bsdfs = probe_open(PROBE_BSDF, row.scene, (bvh_desc){0});
    return 0;
}

/* Angles past 90 degrees are from behind. The cells are finest around the mirror direction. */
static sampler lobes_of(size_t material, double angle)
{
    double sine = sin(to_radians(angle));
    dvec3 wo = v3(0.6 * sine, 0.8 * sine, cos(to_radians(angle)));
    sampler_query query = {.given = pack_vector(wo), .choice = bsdfs.scene->spheres.items[material].material};
    return (sampler){&bsdfs, query, .axis = mirrored(wo, v3(0, 0, 1)), .spread = 180};
}

static void check_samples(size_t material, double angle)
{
    char what[128];
    snprintf(what, sizeof what, "%s at %g degrees", materials[material].name, angle);
    sampler lobes = lobes_of(material, angle);
    sampler_answer *samples = sampler_draw(&lobes);
    assert_fits(misfit_of_samples(&lobes, samples), what);
    double at_odds = share_at_odds(&lobes, samples);
    if (at_odds > 0.001) test_stop("%s: %g of the samples evaluate to something else", what, at_odds);
    free(samples);
}

TEST(every_lobe_is_sampled_by_its_density)
{
    for (size_t i = METAL; i < COUNT_OF(materials); i++) {
        bsdfs.tracer.frame.exact_fresnel = i % 2;
        check_samples(i, i % 3 ? 30 : 0);
        check_samples(i, 82);
        if (!materials[i].transmits) continue;
        check_samples(i, 150);
        check_samples(i, 120);
    }
}

TEST(the_test_tells_a_roughness_of_050_from_052)
{
    sampler lobes = lobes_of(METAL, 30), rougher = lobes_of(ROUGHER_METAL, 30);
    sampler_answer *samples = sampler_draw(&lobes);
    assert_true(misfit_of_samples(&rougher, samples) > LARGEST_MISFIT);
    assert_true(share_at_odds(&rougher, samples) > 0.5);
    free(samples);
}

TEST(smooth_glass_reflects_and_refracts_as_often_as_fresnel_says)
{
    /* For the index 1.5. The last is past the critical angle. */
    static const double reflectances[][2] = {{0, 0.04}, {60, 0.089187}, {80, 0.387704}, {140, 0.245291}, {135, 1}};
    bsdfs.tracer.frame.exact_fresnel = true;
    for (size_t i = 0; i < COUNT_OF(reflectances); i++) {
        sampler lobes = lobes_of(SMOOTH_GLASS, reflectances[i][0]);
        dvec3 wo = unpacked(lobes.query.given);
        double eta = wo.z > 0 ? 1.5 : 1 / 1.5, expected = SAMPLE_COUNT * reflectances[i][1];
        bin bins[2] = {{.expected = expected}, {.expected = SAMPLE_COUNT - expected}};
        sampler_answer *samples = sampler_draw(&lobes);
        for (const sampler_answer *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
            bool is_through = sample->direction.z * wo.z < 0;
            bins[is_through].observed++;
            assert_near(sample->direction.y, -wo.y / (is_through ? eta : 1), 1e-5);
            assert_near(sample->value.x, is_through ? 1 / square(eta) : 1, 1e-4);
            assert_true(sample->density == 0);
        }
        assert_fits(misfit_of_bins(bins, 2), "smooth glass");
        free(samples);
    }
}

/* The product of the bsdf's values from each of `length` directions to the next, and round to the first. */
static double product_around(const sampler_answer *answers, size_t length)
{
    double product = 1;
    for (size_t i = 0; i < length; i++)
        product *= answers[i].value.x / fabs((double)answers[i].direction.z);
    return product;
}

/* Going round a ring of four directions either way meets each wo once, so factors that depend on it alone cancel. */
static void check_reciprocity(size_t material, bool crosses)
{
    enum { RINGS = 1024, LENGTH = 4 };
    static sampler_query queries[RINGS][2][LENGTH];
    ref_random random = {material};
    double height = crosses ? 0.07 : 0.9; /* short of the critical angle, where what crosses is mostly rounding */
    for (size_t i = 0; i < RINGS; i++) {
        vec3 ring[LENGTH];
        for (int k = 0; k < LENGTH; k++)
            ring[k] = pack_vector(v3_scale(random_on_cap(&random, height), crosses && k % 2 ? -1 : 1));
        for (int k = 0; k < LENGTH; k++) {
            queries[i][0][k] = queries[i][1][k] = lobes_of(material, 0).query;
            queries[i][0][k].given = queries[i][1][k].direction = ring[k];
            queries[i][0][k].direction = queries[i][1][k].given = ring[(k + 1) % LENGTH];
        }
    }
    sampler_answer *answers = probe_run(&bsdfs, queries, RINGS * 2 * LENGTH);
    size_t length = materials[material].symmetry == RECIPROCAL ? 1 : LENGTH, compared = 0, unequal = 0;
    for (const sampler_answer *ring = answers; ring < answers + RINGS * 2 * LENGTH; ring += 2 * LENGTH) {
        double forth = product_around(ring, length), back = product_around(ring + LENGTH, length);
        /* Near 0, (1 - cos)^5 is mostly rounding. */
        if (fmax(forth, back) <= (length == 1 ? 1e-12 : 0)) continue;
        compared++;
        unequal += !(fabs(forth / back - 1) < 2e-3);
    }
    if (compared < 100 || unequal > 0)
        test_stop("%s is not reciprocal in %zu of %zu cases", materials[material].name, unequal, compared);
    free(answers);
}

TEST(lobes_are_reciprocal)
{
    for (size_t i = 0; i < 2 * COUNT_OF(materials); i++) {
        bsdfs.tracer.frame.exact_fresnel = i % 2;
        if (materials[i / 2].symmetry == NO_SYMMETRY) continue;
        check_reciprocity(i / 2, false);
        if (materials[i / 2].transmits) check_reciprocity(i / 2, true);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lobe_is_sampled_by_its_density),
        cmocka_unit_test(the_test_tells_a_roughness_of_050_from_052),
        cmocka_unit_test(smooth_glass_reflects_and_refracts_as_often_as_fresnel_says),
        cmocka_unit_test(lobes_are_reciprocal),
    };
    int failures = cmocka_run_group_tests(tests, open_probe, NULL);
    if (bsdfs.scene) probe_close(&bsdfs);
    return failures + test_close_devices();
}
