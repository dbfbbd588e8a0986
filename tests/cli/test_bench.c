/* The benchmark's workload and its report. Its timings are not judged. */
#include "support/program.h"

#include <jansson.h>

/* A floor that fills the view, under nothing but the workload's sky and sun. */
static const char *floor_scene(void)
{
    return test_write_text("floor.obj", "v -99 0 -99\nv -99 0 99\nv 99 0 99\nv 99 0 -99\nf 1 2 3 4\n");
}

static double figure(const json_t *sheet, const char *key)
{
    const json_t *value = json_object_get(sheet, key);
    if (!json_is_number(value)) test_stop("no figure %s", key);
    return json_number_value(value);
}

TEST(the_yardstick_does_the_stated_work)
{
    program_result run = run_glint("bench", floor_scene(), "--json", "--size", "16x8", "--eye", "0,1,1", "--target",
                                   "0,0,0", "--fov", "1");
    assert_status(run, 0);
    json_t *root = json_loads(run.out, 0, NULL);
    const json_t *sheet = json_array_get(json_object_get(root, "scenes"), 0);
    assert_near(figure(sheet, "triangles"), 2, 0);
    assert_near(figure(sheet, "camera_mean"), M_SQRT1_2, 1e-3);
    /* A camera ray, a shadow ray to the sun and a bounce into the sky. */
    assert_near(figure(sheet, "paths_rays_per_sample"), 3, 1e-9);
    assert_near(figure(sheet, "paths_mean"), 0.7 * (1 + 1 / sqrt(0.2 * 0.2 + 1 + 0.15 * 0.15)), 1e-5);

    const char *const rates[] = {"camera_mrays_per_second",     "paths_mrays_per_second", "path_msamples_per_second",
                                 "whitted_msamples_per_second", "scene_mebibytes",        "exr_write_seconds"};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        assert_true(figure(sheet, rates[i]) > 0);
    json_decref(root);
}

TEST(the_preview_has_a_tenth_of_the_error_along_its_path)
{
    const char *scene = GLINT_SOURCE_DIR "/scenes/cornell-box.json";
    program_result run = run_glint("bench", "--preview", scene, "--json", "--size", "40x40", "--spp", "64");
    assert_status(run, 0);
    json_t *root = json_loads(run.out, 0, NULL);
    const json_t *sheet = json_array_get(json_object_get(root, "scenes"), 0);
    assert_near(figure(sheet, "error_ratio"),
                figure(sheet, "filtered_relative_mse") / figure(sheet, "raw_relative_mse"), 1e-4);
    assert_near(figure(sheet, "error_ratio"), 0, 0.1);
    assert_near(figure(sheet, "cut_ghost_ratio"), 0, 1);
    assert_true(figure(sheet, "path_frame_p99_milliseconds") >= figure(sheet, "path_frame_mean_milliseconds"));
    assert_true(figure(sheet, "whitted_frame_mean_milliseconds") > 0);
    json_decref(root);
}

TEST(radiosity_is_timed_on_request)
{
    program_result run = run_glint("bench", floor_scene(), "--size", "16x8", "--integrator", "radiosity", "--patches",
                                   "64", "--patch-rays", "4");
    assert_status(run, 0);
    assert_contains(run.out, "radiosity: first frame");
    run = run_glint("bench", floor_scene(), "--preview", "--size", "16x8", "--spp", "2", "--integrator", "radiosity",
                    "--patches", "64", "--patch-rays", "4");
    assert_status(run, 0);
    assert_contains(run.out, "radiosity: frame, mean");
}

TEST(the_reference_is_timed_but_has_no_yardstick)
{
    program_result run = run_glint("bench", floor_scene(), "--device", "cpu", "--size", "16x8");
    assert_status(run, 0);
    assert_contains(run.out, "path: samples");
    assert_null(strstr(run.out, "yardstick"));

    run = run_glint("bench", floor_scene(), "--device", "cpu", "--yardstick");
    assert_status(run, 2);
    assert_contains(run.err, "needs a Vulkan device");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_yardstick_does_the_stated_work),
        cmocka_unit_test(the_preview_has_a_tenth_of_the_error_along_its_path),
        cmocka_unit_test(radiosity_is_timed_on_request),
        cmocka_unit_test(the_reference_is_timed_but_has_no_yardstick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
