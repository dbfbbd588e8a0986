/* The window on a machine whose best device cannot reach the display. */
#include "faults/layer/faults.h"
#include "viewer/desktop.h"

#include <glob.h>
#include <stdlib.h>

#define VIEW "view", "--exit-after", "1", "--size", "160x120"

/* A copy of a driver's manifest gives a second device. */
static void add_second_lavapipe(void)
{
    glob_t found;
    if (glob("/usr/share/vulkan/icd.d/lvp_icd*.json", 0, NULL, &found) != 0) skip();
    const char *copy = test_scratch_path("second.json");
    assert_status(run_program("cp", found.gl_pathv[0], copy), 0);
    globfree(&found);
    setenv("VK_ADD_DRIVER_FILES", copy, 1);
}

TEST(another_device_is_taken_unless_one_was_named)
{
    add_second_lavapipe();
    setenv(FAULT_DISPLAY_VARIABLE, "1", 1);
    program_result result = run_glint(VIEW);
    assert_status(result, 0);
    assert_contains(result.err, "so another is in use");
    assert_status(run_glint(VIEW, "--device", "llvmpipe"), 3);

    setenv(FAULT_DISPLAY_VARIABLE, "99", 1);
    result = run_glint(VIEW);
    assert_status(result, 3);
    assert_contains(result.err, "cannot draw on this display");
}

int main(void)
{
    setenv("VK_ADD_LAYER_PATH", FAULT_LAYER_FOLDER, 1);
    setenv("VK_INSTANCE_LAYERS", FAULT_LAYER, 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(another_device_is_taken_unless_one_was_named)};
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
