#include "support/test.h"

#include "cli/cli.h"
#include "cli/progress.h"

#include <getopt.h>
#include <stdlib.h>

#define parse(...) parse_words((char *[]){"render", __VA_ARGS__, NULL})

static cli_arguments parse_words(char **words)
{
    static const cli_command command = {.name = "render", .most_operands = 2, .renders = true};
    int count = 0;
    while (words[count])
        count++;
    optind = 0; /* starts getopt_long afresh */
    return cli_parse(&command, NULL, count, words);
}

TEST(what_is_not_given_is_left_to_the_scene)
{
    glint_options scene = parse("scene.json").scene;
    assert_false(scene.width || scene.samples || scene.seconds > 0 || scene.max_depth || scene.fov > 0);
    assert_false(scene.has_seed || scene.has_eye || scene.has_target || scene.has_tone);
    assert_false(scene.integrator || scene.fresnel || scene.up || scene.exposure_mode);
}

TEST(numbers_reach_their_fields)
{
    glint_options scene = parse("--size", "640X360", "--spp=010", "--time", "1.5", "--seed", "4294967295",
                                "--max-depth", "3", "--eye", "1,-2.5,3e2", "--target", "-4, 5, .5", "--fov", "35")
                              .scene;
    assert_int_equal(scene.width, 640);
    assert_int_equal(scene.height, 360);
    assert_int_equal(scene.samples, 10);
    assert_near(scene.seconds, 1.5, 0);
    assert_int_equal(scene.seed, UINT32_MAX);
    assert_int_equal(scene.max_depth, 3);
    assert_true(scene.has_seed && scene.has_eye && scene.has_target);
    assert_memory_equal(&scene.eye, (&(glint_vec3){1, -2.5, 300}), sizeof(glint_vec3));
    assert_memory_equal(&scene.target, (&(glint_vec3){-4, 5, 0.5}), sizeof(glint_vec3));
    assert_near(scene.fov, 35, 0);
}

TEST(zero_is_a_wish_too)
{
    glint_options scene = parse("--seed", "0", "--exposure", "0", "--tone", "neutral").scene;
    assert_true(scene.has_seed && scene.has_tone);
    assert_int_equal(scene.exposure_mode, GLINT_EXPOSURE_FIXED);
}

TEST(words_give_their_enums)
{
    assert_int_equal(parse("--integrator", "path").scene.integrator, GLINT_INTEGRATOR_PATH);
    assert_int_equal(parse("--integrator", "whitted").scene.integrator, GLINT_INTEGRATOR_WHITTED);
    assert_int_equal(parse("--fresnel", "schlick").scene.fresnel, GLINT_FRESNEL_SCHLICK);
    assert_int_equal(parse("--fresnel", "exact").scene.fresnel, GLINT_FRESNEL_EXACT);
    assert_int_equal(parse("--up", "y").scene.up, GLINT_UP_Y);
    assert_int_equal(parse("--up", "Z").scene.up, GLINT_UP_Z);
    assert_int_equal(parse("--tone", "AgX").scene.look.tone, GLINT_TONE_AGX);
    assert_int_equal(parse("--tone", "aces").scene.look.tone, GLINT_TONE_ACES);
    assert_int_equal(parse("--tone", "none").scene.look.tone, GLINT_TONE_NONE);
    assert_int_equal(parse("--traversal", "software").device.traversal, GLINT_TRAVERSAL_SOFTWARE);
    assert_int_equal(parse("--traversal", "hardware").device.traversal, GLINT_TRAVERSAL_HARDWARE);
    assert_int_equal(parse("--exposure", "auto").scene.exposure_mode, GLINT_EXPOSURE_AUTO);
    assert_near(parse("--exposure", "-1.5").scene.look.exposure, -1.5, 0);
}

TEST(texts_and_operands_come_in_any_order)
{
    cli_arguments arguments =
        parse("first", "--env", "a b.hdr", "--camera", "2", "--variant", "red", "--device", "cpu", "--", "-second");
    assert_string_equal(arguments.scene.environment, "a b.hdr");
    assert_string_equal(arguments.scene.camera, "2");
    assert_string_equal(arguments.scene.variant, "red");
    assert_string_equal(arguments.device.selector, "cpu");
    assert_int_equal(arguments.operand_count, 2);
    assert_string_equal(arguments.operands[0], "first");
    assert_string_equal(arguments.operands[1], "-second");
}

TEST(debugging_comes_from_the_option_or_the_environment)
{
    setenv("GLINT_DEBUG", "0", true);
    assert_false(parse("scene").device.debug);
    assert_true(parse("--debug").device.debug);
    setenv("GLINT_DEBUG", "1", true);
    assert_true(parse("scene").device.debug);
}

TEST(durations_use_the_unit_that_suits_them)
{
    assert_string_equal(cli_format_duration(0.254).text, "0.25 s");
    assert_string_equal(cli_format_duration(42.2).text, "42 s");
    assert_string_equal(cli_format_duration(59.7).text, "1 min 00 s");
    assert_string_equal(cli_format_duration(7805).text, "2 h 10 min");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_given_is_left_to_the_scene),
        cmocka_unit_test(numbers_reach_their_fields),
        cmocka_unit_test(zero_is_a_wish_too),
        cmocka_unit_test(words_give_their_enums),
        cmocka_unit_test(texts_and_operands_come_in_any_order),
        cmocka_unit_test(debugging_comes_from_the_option_or_the_environment),
        cmocka_unit_test(durations_use_the_unit_that_suits_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
