#include "checks.h"

#define run_glint_without_drivers(...) \
    run_program("env", "VK_DRIVER_FILES=/none.json", "VK_ICD_FILENAMES=/none.json", GLINT_PROGRAM, __VA_ARGS__)

TEST(the_list_has_a_default_and_the_reference)
{
    program_result list = run_glint("devices");
    assert_status(list, 0);
    assert_contains(list.out, " (default)\n");
    assert_contains(list.out, "\ncpu ");
}

TEST(the_default_device_renders_what_the_reference_does)
{
    const char *gpu = test_scratch_path("gpu.exr"), *cpu = test_scratch_path("cpu.exr");
    assert_status(run_glint("render", glowing_scene(), "--debug", "-o", gpu), 0);
    assert_status(run_glint("render", glowing_scene(), "--device", "cpu", "-o", cpu), 0);
    assert_status(run_glint("compare", gpu, cpu, "--threshold", "1e-6"), 0);
}

TEST(without_a_driver_only_the_reference_renders)
{
    const char *output = test_scratch_path("picture.png");
    assert_status(run_glint_without_drivers("devices"), 3);
    assert_fails(run_glint_without_drivers("render", glowing_scene(), "-o", output), 3, "Vulkan");
    assert_fails(run_glint_without_drivers("render", "none.json", "-o", output), 2, "none.json");
    assert_status(run_glint_without_drivers("render", glowing_scene(), "--device", "cpu", "-o", output), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_has_a_default_and_the_reference),
        cmocka_unit_test(the_default_device_renders_what_the_reference_does),
        cmocka_unit_test(without_a_driver_only_the_reference_renders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
