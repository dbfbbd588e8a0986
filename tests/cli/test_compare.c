#include "checks.h"

TEST(the_figures_are_printed_as_text_or_json)
{
    const char *a = write_pixel("a.exr", 0.5f), *b = write_pixel("b.pfm", 0.25f);
    program_result text = run_glint("compare", a, b);
    assert_status(text, 0);
    assert_contains(text.out, "RMSE                0.25\n");
    json_t *figures = printed_json(run_glint("compare", a, b, "--json"));
    assert_near(json_number_value(json_object_get(figures, "relative_mse")), 0.0625 / 0.0725, 1e-7);
    json_decref(figures);
    figures = printed_json(run_glint("compare", a, a, "--json"));
    assert_true(json_is_null(json_object_get(figures, "psnr")));
    json_decref(figures);
}

TEST(a_threshold_decides_the_status)
{
    const char *a = write_pixel("a.exr", 0.5f), *b = write_pixel("b.pfm", 0.25f);
    assert_status(run_glint("compare", a, b, "--threshold", "0.25"), 0);
    assert_status(run_glint("compare", a, b, "--threshold", "0.24"), 1);
    assert_status(run_glint("compare", a, b, "--metric", "relmse", "--threshold", "0.87"), 0);
    assert_status(run_glint("compare", a, b, "--metric", "relmse", "--threshold", "0.86"), 1);
    assert_status(run_glint("compare", a, b, "--metric", "psnr", "--threshold", "14"), 0);
    assert_status(run_glint("compare", a, b, "--metric", "psnr", "--threshold", "15"), 1);
    assert_status(run_glint("compare", a, a, "--threshold", "0"), 0);
    assert_fails(run_glint("compare", a, b, "--metric", "psnr"), 2, "needs --threshold");
}

TEST(a_pixel_that_is_not_finite_never_passes)
{
    const char *broken = write_pixel("broken.pfm", NAN);
    assert_status(run_glint("compare", broken, broken), 1);
    assert_status(run_glint("compare", broken, broken, "--threshold", "100"), 1);
}

TEST(the_difference_is_written_but_not_over_an_input)
{
    const char *a = write_pixel("a.exr", 9), *b = write_pixel("b.pfm", 0), *output = test_scratch_path("error.png");
    assert_status(run_glint("compare", a, b, "-o", output), 0);
    assert_status(run_glint("compare", output, write_pixel("white.pfm", 1), "--threshold", "1e-6"), 0);
    assert_fails(run_glint("compare", a, b, "-o", test_scratch_path("./b.pfm")), 2, "would be overwritten");
    assert_fails(run_glint("compare", a, test_scratch_path("none.png")), 2, "none.png: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_are_printed_as_text_or_json),
        cmocka_unit_test(a_threshold_decides_the_status),
        cmocka_unit_test(a_pixel_that_is_not_finite_never_passes),
        cmocka_unit_test(the_difference_is_written_but_not_over_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
