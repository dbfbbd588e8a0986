/* glint validate, as a user runs it. */
#include "base/file.h"
#include "support/program.h"

#include <stdlib.h>

static const char *lit_ball(void)
{
    return test_write_text(
        "a <ball>.json", "{\"version\": 1, \"objects\": [{\"type\": \"sphere\", \"material\": {\"base_color\": 0.5}}],"
                         "\"environment\": {\"type\": \"color\", \"color\": 1}, \"render\": {\"spp\": 1}}");
}

static void assert_file_contains(const char *path, const char *part)
{
    file_bytes file;
    assert_ok(file_read(path, &test_report, &file));
    assert_contains((const char *)file.data, part);
    free(file.data);
}

TEST(a_sound_device_passes_and_writes_each_report)
{
    const char *json = test_scratch_path("r.json"), *xml = test_scratch_path("r.XML"),
               *html = test_scratch_path("r.html");
    program_result run =
        run_glint("validate", lit_ball(), "--size", "24x16", "--debug", "-o", json, "-o", xml, "-o", html);
    assert_status(run, 0);
    assert_contains(run.out, "pass: ");
    assert_contains(run.out, "24x16, 256 spp");
    assert_file_contains(json, "\"verdict\": \"pass\"");
    assert_file_contains(xml, "failures=\"0\" errors=\"0\"");
    assert_file_contains(html, "a &#60;ball&#62;.json");
}

TEST(stopping_early_or_seeing_nothing_is_inconclusive)
{
    static const char *const limits[][2] = {{"--spp", "3"}, {"--time", "0.001"}, {"--max-depth", "1"}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        program_result run = run_glint("validate", lit_ball(), "--device", "cpu", "--json", "--eye", "0,0,2", "--fov",
                                       "20", "--size", "64x64", limits[i][0], limits[i][1]);
        assert_status(run, 1);
        assert_contains(run.out, "\"verdict\": \"inconclusive\"");
    }
}

TEST(a_scenes_own_size_is_brought_down)
{
    program_result run = run_glint("validate", lit_ball(), "--device", "cpu", "--integrator", "whitted");
    assert_status(run, 0);
    assert_contains(run.err, "validating at 1");
    assert_contains(run.err, "the reference with itself");
}

TEST(the_suite_runs_with_no_scene)
{
    program_result run = run_glint("validate", "--device", "cpu", "--size", "8x6", "--bias", "100");
    assert_status(run, 0);
    assert_contains(run.out, "pass: glass.json, whitted");
    assert_contains(run.out, "pass: glass.json, path");
    assert_contains(run.out, "checks passed");
}

TEST(bad_requests_are_refused_before_the_work)
{
    const char *scene = lit_ball();
    assert_status(run_glint("validate", scene, "--device", "cpu", "-o", "report.txt"), 2);
    assert_status(run_glint("validate", scene, "--device", "cpu", "-o", test_scratch_path("no/report.html")), 3);
    assert_status(run_glint("validate", scene, "--device", "cpu", "--size", "4000x4000"), 2);
    assert_status(run_glint("validate", scene, "--device", "cpu", "-o", scene), 2);
    assert_file_contains(scene, "\"objects\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_device_passes_and_writes_each_report),
        cmocka_unit_test(stopping_early_or_seeing_nothing_is_inconclusive),
        cmocka_unit_test(a_scenes_own_size_is_brought_down),
        cmocka_unit_test(the_suite_runs_with_no_scene),
        cmocka_unit_test(bad_requests_are_refused_before_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
