/* Light samples against their densities: emitters, the environment, lamps, suns, and the choice among them. */
#include "chi_square.h"
#include "scene/parts.h"

#include <stdlib.h>

#define NO_SKY "'environment': {'type': 'none'}"
#define SUITE GLINT_SOURCE_DIR "/scenes/validation/"
#define BOTH_SIDES v3(0, 0, 0)

#define open_lights(...) probe_open(PROBE_LIGHTS, test_scene_from_json(__VA_ARGS__).scene, (bvh_desc){0})

/* For a receiver at a world position, with a normal or BOTH_SIDES. */
static sampler lights_at(probe *lights, dvec3 position, dvec3 normal, dvec3 axis, double spread)
{
    sampler_query query = {.given = pack_point(lights->scene, position), .choice = pack_direction(normal)};
    return (sampler){lights, query, .axis = axis, .spread = spread};
}

/* Where no light hides another, each sample must also be what a scattered ray would find, for MIS to be right. */
static void check_samples(sampler s, bool lights_overlap, const char *what)
{
    sampler_answer *samples = sampler_draw(&s);
    assert_fits(misfit_of_samples(&s, samples), what);
    /* Vulkan's sine may be off by 2^-11, which moves some samples over an edge. */
    double at_odds = lights_overlap ? 0 : share_at_odds(&s, samples);
    if (at_odds > 0.01) test_stop("%s: %g of the samples evaluate to something else", what, at_odds);
    free(samples);
}

TEST(emitters_are_sampled_by_their_densities_from_near_and_far)
{
    probe p = open_lights("'objects': [{'type': 'quad', 'u': [2, 0, 0], 'v': [0.5, 0, -1],"
                          "'material': {'emission': [1, 2, 3], 'double_sided': true}},"
                          "{'type': 'sphere', 'position': [9, 0, 0], 'material': {'emission': 2}}], " NO_SKY);
    dvec3 up = v3(0, 1, 0), down = v3(0, -1, 0);
    check_samples(lights_at(&p, v3(0.2, 0.6, 0.1), down, down, 100), false, "a quad by solid angle");
    check_samples(lights_at(&p, v3(0.6, -0.01, 0.2), up, up, 90), false, "a quad that fills the sky");
    check_samples(lights_at(&p, v3(0, -12, 0), BOTH_SIDES, up, 7), false, "a quad by area");
    check_samples(lights_at(&p, v3(-3, 0.2, 0), down, v3(3, -0.2, 0), 15), true, "a quad at a slant");
    check_samples(lights_at(&p, v3(9, 1.01, 0), down, down, 100), true, "a sphere from close by");
    check_samples(lights_at(&p, v3(9, 0, 200), v3(0, 0, -1), v3(0, 0, -1), 0.4), false, "a distant sphere");
    probe_close(&p);
}

static void assert_no_light_is_left_out(sampler s, dvec3 normal)
{
    enum { DIRECTIONS = 1 << 14 };
    static sampler_answer directions[DIRECTIONS];
    ref_random random = {3};
    for (size_t i = 0; i < DIRECTIONS; i++)
        directions[i].direction = pack_vector(turned_towards(random_direction(&random), normal));
    sampler_answer *answers = sampler_evaluate(&s, directions, DIRECTIONS);
    size_t lit = 0;
    for (const sampler_answer *answer = answers; answer < answers + DIRECTIONS; answer++) {
        lit += answer->value.x > 0;
        assert_true((answer->value.x > 0) == (answer->density > 0));
    }
    assert_true(lit > 100);
    free(answers);
}

#define RINGS                                                                                          \
    "'objects': [{'type': 'model', 'file': '" SUITE "ring.ply', 'material': {'emission': 1}},"         \
    "{'type': 'model', 'file': '" SUITE "ring.ply', 'position': [1, 1.5, 0], 'scale': [-0.5, 1, 0.8]," \
    "'rotate': [50, 0, 20], 'material': {'emission': 4}},"                                             \
    "{'type': 'sphere', 'position': [-1, 2, 1], 'radius': 0.3, 'material': {'emission': 9}}]"

TEST(the_light_tree_chooses_by_the_chances_that_it_states)
{
    probe p = open_lights(RINGS ", " NO_SKY);
    static const dvec3 receivers[][2] = {{{0, 0.7, 0}, {0, 0, 0}}, {{1.5, 0.8, 2}, {-1, 0.3, 0}}};
    for (size_t i = 0; i < COUNT_OF(receivers); i++) {
        sampler s = lights_at(&p, receivers[i][0], receivers[i][1], v3(0, 1, 0), 180);
        check_samples(s, true, "two rings and a sphere");
        assert_no_light_is_left_out(s, receivers[i][1]);
    }
    probe_close(&p);
}

static double radiance_of(const sampler_answer *sample)
{
    return (double)sample->value.x * sample->density;
}

/* The cells lie about the brightest sample, where they are finest. */
static void check_environment(probe *p, float turns, double spread, const char *what)
{
    p->tracer.frame.environment_turns = turns;
    sampler s = lights_at(p, v3(0, 2, 0), v3(0, 1, 0), v3(0, 1, 0), spread);
    sampler_answer *samples = sampler_draw(&s), *brightest = samples;
    for (sampler_answer *sample = samples; sample < samples + SAMPLE_COUNT; sample++)
        if (radiance_of(sample) > radiance_of(brightest)) brightest = sample;
    s.axis = unpacked(brightest->direction);
    free(samples);
    check_samples(s, spread < 180, what);
}

TEST(the_environment_is_sampled_by_its_density)
{
    probe p = open_lights("'objects': [{'type': 'box'}], 'environment': {'type': 'file', 'file': '" SUITE "sky.pfm'}");
    check_environment(&p, 0, 180, "the sky");
    check_environment(&p, -0.37f, 180, "the turned sky");
    probe_close(&p);
}

TEST(a_photographed_sun_is_sampled_by_its_density)
{
    probe p = open_lights("'objects': [{'type': 'box'}], 'environment': {'type': 'file', 'file': '%s'}",
                          test_data_path("env/noon_grass_1k.hdr"));
    check_environment(&p, 0.2f, 4, "the sun");
    probe_close(&p);
}

TEST(kinds_of_light_share_the_samples_by_the_chances_that_they_state)
{
    probe p = open_lights("'objects': [{'type': 'quad', 'u': [2, 0, 0], 'v': [0, 0, 2], 'material': {'emission': 3}}],"
                          "'lights': [{'type': 'point', 'position': [1, 0, 2], 'intensity': 5},"
                          "{'type': 'directional', 'direction': [1, -2, 0]}],"
                          "'environment': {'type': 'file', 'file': '" SUITE "sky.pfm'}");
    check_samples(lights_at(&p, v3(0, -1, 0.5), v3(0, 1, 0), v3(0, 1, 0), 180), true, "all kinds");
    probe_close(&p);
}

static glint_scene *scene_of_lights(const scene_light *lights, size_t count)
{
    glint_scene *scene = new_scene();
    add_box(scene, 0, v3(0, 0, 0), v3(1, 1, 1));
    for (size_t i = 0; i < count; i++)
        assert_ok(scene_add_light(scene, lights[i], &test_report));
    assert_ok(scene_finish(scene, &test_report));
    return scene;
}

TEST(a_lamp_or_a_sun_with_a_size_fills_its_cone_evenly)
{
    const dvec3 towards = v3(0.6, 0, -0.8);
    const scene_light lights[] = {
        {SCENE_LIGHT_POINT, .position = v3_scale(towards, 3), .direction = v3(0, 0, 1), .intensity = {1, 1, 1},
         .radius = 1.5f},
        {SCENE_LIGHT_DIRECTIONAL, .direction = negated(towards), .intensity = {1, 1, 1},
         .radius = (float)to_radians(0.25)},
    };
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        probe p = probe_open(PROBE_LIGHTS, scene_of_lights(&lights[i], 1), (bvh_desc){0});
        sampler s = lights_at(&p, v3(0, 0, 0), towards, towards, i == 0 ? 30 : 0.25);
        s.is_even = true;
        check_samples(s, true, i == 0 ? "a lamp" : "a sun");
        probe_close(&p);
    }
}

enum { POINT_LIGHTS = 100 };

static dvec3 way_to(const scene_light *light)
{
    return light->type == SCENE_LIGHT_DIRECTIONAL ? negated(light->direction) : v3_normalize(light->position);
}

/* Head-on, at the world's origin. */
static double irradiance_of(const scene_light *light)
{
    if (light->type == SCENE_LIGHT_DIRECTIONAL) return light->intensity[0];
    double inside =
        (-v3_dot(light->direction, way_to(light)) - light->cos_outer) / (light->cos_inner - light->cos_outer);
    double share = light->type == SCENE_LIGHT_SPOT ? square(clamp(inside, 0, 1)) : 1;
    return share * light->intensity[0] / v3_dot(light->position, light->position);
}

/* A sample's direction tells which light it is, and its weight the chance that it claims. */
static void check_point_lights(probe *p, const scene_light *lights, dvec3 normal)
{
    bin bins[POINT_LIGHTS] = {0};
    dvec3 ways[POINT_LIGHTS];
    for (size_t i = 0; i < POINT_LIGHTS; i++)
        ways[i] = way_to(&lights[i]);
    sampler s = lights_at(p, v3(0, 0, 0), normal, normal, 180);
    sampler_answer *samples = sampler_draw(&s);
    for (const sampler_answer *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        if (sample->value.x == 0) continue;
        size_t i = 0;
        while (i < POINT_LIGHTS && v3_dot(ways[i], unpacked(sample->direction)) < 1 - 1e-6)
            i++;
        if (i == POINT_LIGHTS) test_stop("a sample points at no light");
        bins[i].observed++;
        bins[i].expected = SAMPLE_COUNT * irradiance_of(&lights[i]) / sample->value.x;
    }
    assert_fits(misfit_of_bins(bins, POINT_LIGHTS), "lamps and suns");
    for (size_t i = 0; i < POINT_LIGHTS; i++)
        if (irradiance_of(&lights[i]) > 0 && v3_dot(ways[i], normal) >= 0 && bins[i].observed == 0)
            test_stop("light %zu is never chosen", i);
    free(samples);
}

TEST(many_lamps_and_suns_are_each_chosen_as_often_as_their_weights_say)
{
    scene_light lights[POINT_LIGHTS];
    ref_random random = {4};
    for (size_t i = 0; i < POINT_LIGHTS; i++) {
        float intensity = (float)random_size(&random, 1, 10);
        dvec3 way = random_direction(&random), direction = random_direction(&random);
        scene_light_type type = i < 5 ? SCENE_LIGHT_DIRECTIONAL : i % 2 ? SCENE_LIGHT_SPOT : SCENE_LIGHT_POINT;
        lights[i] = (scene_light){type,
                                  .position = v3_scale(way, random_size(&random, 2, 5)),
                                  .direction = direction,
                                  .intensity = {intensity, intensity, intensity},
                                  .cos_inner = 0.9f,
                                  .cos_outer = (float)(0.8 * random_unit(&random))};
    }
    probe p = probe_open(PROBE_LIGHTS, scene_of_lights(lights, POINT_LIGHTS), (bvh_desc){0});
    check_point_lights(&p, lights, BOTH_SIDES);
    check_point_lights(&p, lights, v3(0.48, 0.6, -0.64));
    probe_close(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emitters_are_sampled_by_their_densities_from_near_and_far),
        cmocka_unit_test(the_light_tree_chooses_by_the_chances_that_it_states),
        cmocka_unit_test(the_environment_is_sampled_by_its_density),
        cmocka_unit_test(a_photographed_sun_is_sampled_by_its_density),
        cmocka_unit_test(kinds_of_light_share_the_samples_by_the_chances_that_they_state),
        cmocka_unit_test(a_lamp_or_a_sun_with_a_size_fills_its_cone_evenly),
        cmocka_unit_test(many_lamps_and_suns_are_each_chosen_as_often_as_their_weights_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
