#include "checks.h"

TEST(help_and_version_are_results)
{
    program_result help = run_glint("--help");
    assert_status(help, 0);
    assert_contains(help.out, "\n  render ");
    assert_contains(help.out, "Exit status");
    assert_contains(run_glint("--version").out, glint_version());
    program_result bare = run_program(GLINT_PROGRAM);
    assert_status(bare, 2);
    assert_string_equal(bare.err, help.out);
}

TEST(each_command_has_help_with_examples)
{
    const char *commands[] = {"render", "compare", "info", "devices"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        program_result help = run_glint(commands[i], "--help");
        assert_status(help, 0);
        assert_contains(help.out, "Examples:\n  glint ");
        assert_string_equal(run_glint("help", commands[i]).out, help.out);
    }
}

TEST(bad_usage_is_named)
{
    assert_fails(run_glint("paint"), 2, "unknown command 'paint'");
    assert_fails(run_glint("render", "-o", "a.png"), 2, "too few arguments");
    assert_fails(run_glint("render", "a.obj"), 2, "name an output");
    assert_fails(run_glint("render", "a.obj", "a.png"), 2, "unexpected argument 'a.png'");
    assert_fails(run_glint("render", "a.obj", "--colour"), 2, "unknown option '--colour'");
    assert_fails(run_glint("render", "a.obj", "-xy"), 2, "unknown option '-x'");
    assert_fails(run_glint("render", "a.obj", "-o"), 2, "--output needs a value");
    assert_fails(run_glint("render", "a.obj", "--debug=1"), 2, "--debug takes no value");
    assert_fails(run_glint("info", "a.obj", "--spp", "1"), 2, "unknown option '--spp'");
}

TEST(a_value_is_taken_whole_or_not_at_all)
{
    const char *cases[][2] = {
        {"--spp", "0"},
        {"--spp", "-1"},
        {"--spp", "1.5"},
        {"--spp", "4k"},
        {"--spp", ""},
        {"--spp", "4294967297"},
        {"--seed", "4294967296"},
        {"--seed", "99999999999999999999999"},
        {"--size", "640"},
        {"--size", "640x"},
        {"--size", "0x10"},
        {"--size", "1x2x3"},
        {"--size", "32769x1"},
        {"--size", "32768x32768"},
        {"--time", "0"},
        {"--time", "5m"},
        {"--time", "1,5"},
        {"--time", "inf"},
        {"--time", "0x10"},
        {"--fov", "180"},
        {"--fov", "nan"},
        {"--max-depth", "1025"},
        {"--eye", "1,2"},
        {"--eye", "1,,3"},
        {"--eye", "1,2,3,4"},
        {"--target", "1e999,0,0"},
        {"--exposure", "bright"},
        {"--integrator", "pat"},
        {"--up", "y|z"},
        {"--env", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(run_glint("render", "a.obj", "-o", "a.png", cases[i][0], cases[i][1]), 2, cases[i][0]);
}

TEST(arguments_put_no_control_codes_on_the_terminal)
{
    assert_fails(run_glint("\033[2J\n"), 2, "'?[2J?'");
    assert_fails(run_glint("render", "--spp", "\033[2J"), 2, "'?[2J'");
    assert_fails(run_glint("info", "\033[2J.obj"), 2, "?[2J.obj");
}

TEST(a_result_that_cannot_be_written_is_a_failure)
{
    assert_fails(run_program("sh", "-c", "\"$0\" --version >/dev/full", GLINT_PROGRAM), 3, "standard output");
    assert_fails(run_program("sh", "-c", "\"$0\" info --help >/dev/full", GLINT_PROGRAM), 3, "standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_are_results),
        cmocka_unit_test(each_command_has_help_with_examples),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(a_value_is_taken_whole_or_not_at_all),
        cmocka_unit_test(arguments_put_no_control_codes_on_the_terminal),
        cmocka_unit_test(a_result_that_cannot_be_written_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
