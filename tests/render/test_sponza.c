/* The heaviest scene at the greatest depth against the reference, whatever limit the driver puts on loops. */
#include "pictures.h"

TEST(sponza_at_the_greatest_depth_agrees_with_the_reference)
{
    glint_options options = {
        .width = 48, .height = 27, .daylight = GLINT_DAYLIGHT_ON, .exposure_mode = GLINT_EXPOSURE_FIXED};
    test_scene atrium = {0};
    assert_ok(
        glint_scene_load(test_data_path("bench/sponza.glb"), &options, &test_report, &atrium.scene, &atrium.settings));
    glint_settings *settings = &atrium.settings;
    for (EACH_INTEGRATOR(settings->integrator)) {
        settings->max_depth = settings->integrator == GLINT_INTEGRATOR_PATH ? GLINT_MAX_DEPTH : GLINT_MAX_WHITTED_DEPTH;
        glint_validation check;
        assert_ok(glint_validate(test_gpu(), atrium.scene, settings, &(glint_validation_desc){.bias = 0.03},
                                 &test_report, &check));
        print_message("mean %+.2f%%, where %.2f%% would show\n", 100 * check.bias, 100 * check.detectable_bias);
        assert_string_equal(glint_verdict_name(check.verdict), "pass");
        glint_validation_destroy(&check);
    }
    test_scene_destroy(&atrium);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sponza_at_the_greatest_depth_agrees_with_the_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
