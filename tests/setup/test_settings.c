/* Options over a scene's wishes over the defaults, and their limits. */
#include "loading.h"

static const char *scene_with(const char *render)
{
    return test_write_text("scene.json", "{\"version\": 1, \"objects\": [{\"type\": \"sphere\"}], \"render\": {%s}}",
                           render);
}

TEST(the_defaults)
{
    glint_settings s;
    load(scene_with(""), (glint_options){0}, &s);
    assert_true(s.width == 1280 && s.height == 720 && s.seed == 0);
    assert_true(s.integrator == GLINT_INTEGRATOR_PATH && s.fresnel == GLINT_FRESNEL_SCHLICK);
    assert_true(s.max_depth == 256 && s.samples == 1024 && s.seconds == 55);
    assert_true(s.look.exposure == 0 && s.look.tone == GLINT_TONE_NEUTRAL);
    load(scene_with(""), (glint_options){.integrator = GLINT_INTEGRATOR_WHITTED}, &s);
    assert_true(s.max_depth == 10 && s.samples == 64 && s.seconds == 55);
}

TEST(stated_samples_or_time_lift_the_other_limit)
{
    glint_settings s;
    load(scene_with("\"time\": 3"), (glint_options){.samples = 5000}, &s);
    assert_true(s.samples == 5000 && s.seconds == 0);
    load(scene_with("\"spp\": 7"), (glint_options){.seconds = 600}, &s);
    assert_true(s.samples == GLINT_MAX_SAMPLES && s.seconds == 600);
    load(scene_with("\"spp\": 7"), (glint_options){0}, &s);
    assert_true(s.samples == 7 && s.seconds == 0);
    load(scene_with(""), (glint_options){.samples = 9, .seconds = 2}, &s);
    assert_true(s.samples == 9 && s.seconds == 2);
}

TEST(options_override_wishes_even_with_zeros)
{
    const char *path = scene_with("\"size\": [30, 20], \"seed\": 4, \"max_depth\": 99, \"fresnel\": \"exact\", "
                                  "\"exposure\": 2, \"tone\": \"agx\"");
    glint_settings s;
    load(path, (glint_options){0}, &s);
    assert_true(s.width == 30 && s.height == 20 && s.seed == 4 && s.max_depth == 99);
    assert_true(s.fresnel == GLINT_FRESNEL_EXACT && s.look.exposure == 2 && s.look.tone == GLINT_TONE_AGX);
    glint_options options = {.width = 8,
                             .height = 9,
                             .has_seed = true,
                             .max_depth = 1,
                             .fresnel = GLINT_FRESNEL_SCHLICK,
                             .exposure_mode = GLINT_EXPOSURE_FIXED,
                             .has_tone = true};
    load(path, options, &s);
    assert_true(s.width == 8 && s.height == 9 && s.seed == 0 && s.max_depth == 1);
    assert_true(s.fresnel == GLINT_FRESNEL_SCHLICK && s.look.exposure == 0 && s.look.tone == GLINT_TONE_NEUTRAL);
    load(path, (glint_options){.integrator = GLINT_INTEGRATOR_WHITTED}, &s);
    assert_int_equal(s.max_depth, 10);
}

TEST(options_past_a_limit_are_refused_before_the_file_is_read)
{
    const struct {
        glint_options options;
        const char *cause;
    } cases[] = {
        {{.width = 32769, .height = 1}, "size 32769x1"},
        {{.width = 32768, .height = 8193}, "size 32768x8193"},
        {{.samples = GLINT_MAX_SAMPLES + 1}, "samples"},
        {{.seconds = NAN}, "time limit"},
        {{.max_depth = 1025}, "depth 1025"},
        {{.max_depth = 33, .integrator = GLINT_INTEGRATOR_WHITTED}, "whitted integrator's limits of 1 to 32"},
        {{.integrator = 7}, "no integrator 7"},
        {{.fov = 180}, "field of view is 180"},
        {{.exposure_mode = GLINT_EXPOSURE_FIXED, .look = {.exposure = 101}}, "exposure 101"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_load_fails("absent.obj", cases[i].options, cases[i].cause);
}

TEST(an_unknown_variant_is_refused)
{
    assert_load_fails(scene_with(""), (glint_options){.variant = "red"}, "no variant \"red\"; the file has none");
}

TEST(a_model_with_nothing_to_show_is_refused)
{
    const char *path = test_write_text("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{}]}");
    assert_load_fails(path, (glint_options){0}, "no triangles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults),
        cmocka_unit_test(stated_samples_or_time_lift_the_other_limit),
        cmocka_unit_test(options_override_wishes_even_with_zeros),
        cmocka_unit_test(options_past_a_limit_are_refused_before_the_file_is_read),
        cmocka_unit_test(an_unknown_variant_is_refused),
        cmocka_unit_test(a_model_with_nothing_to_show_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
