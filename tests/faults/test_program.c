/* What the program says and keeps when its device or its disk fails. */
#include "layer/faults.h"
#include "support/films.h"
#include "support/program.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#define RENDER GLINT_PROGRAM, "render", CORNELL_BOX, "--size", "32x32"

static void assert_no_temporary_file(void)
{
    glob_t found;
    assert_int_equal(glob(test_scratch_path(".*.part"), 0, NULL, &found), GLOB_NOMATCH);
}

TEST(a_lost_device_leaves_a_checkpoint_that_resumes_to_the_same_bits)
{
    const char *checkpoint = test_scratch_path("lost.exr"), *output = test_write_text("picture.exr", "old");
    setenv(FAULT_LOSS_VARIABLE, checkpoint, 1);
    program_result result = run_program(RENDER, "--time", "1000", "--checkpoint", checkpoint, "-o", output);
    unsetenv(FAULT_LOSS_VARIABLE);
    assert_status(result, 3);
    assert_contains(result.err, "error: could not finish work: the device was lost");
    assert_contains(result.err, "lost.exr holds ");
    assert_same_bytes(output, test_write_text("old", "old"));

    char spp[16];
    snprintf(spp, sizeof spp, "%u", test_recorded_samples(checkpoint) + 3);
    const char *unbroken = test_scratch_path("unbroken.exr");
    assert_status(run_program(RENDER, "--spp", spp, "--checkpoint", checkpoint, "-o", output), 0);
    assert_status(run_program(RENDER, "--spp", spp, "-o", unbroken), 0);
    assert_same_bytes(output, unbroken);
}

TEST(exhausted_device_memory_is_named_with_the_amounts)
{
    const char *checkpoint = test_write_text("kept.exr", "whatever it holds");
    setenv(FAULT_MEMORY_VARIABLE, "20000000", 1);
    program_result result =
        run_program(RENDER, "--size", "2000x2000", "--checkpoint", checkpoint, "-o", test_scratch_path("large.png"));
    unsetenv(FAULT_MEMORY_VARIABLE);
    assert_status(result, 3);
    assert_contains(result.err, " MiB in use, of ");
    assert_contains(result.err, "the device is out of memory");
    assert_same_bytes(checkpoint, test_write_text("copy", "whatever it holds"));
}

/* A limit on file sizes fails a write part of the way through, as a full disk does, and needs no privilege. */
TEST(a_full_disk_keeps_the_last_checkpoint_and_outputs)
{
    const char *checkpoint = test_scratch_path("full.exr"), *small = test_scratch_path("small.jpg");
    assert_status(run_program(RENDER, "--device", "cpu", "--spp", "1", "--checkpoint", checkpoint, "-o", small), 0);
    const char *copy = test_scratch_path("copy.exr");
    assert_status(run_program("cp", checkpoint, copy), 0);

    const char *names[] = {"kept.png", "kept.jpg", "kept.exr", "kept.pfm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *output = test_write_text(names[i], "old");
        program_result result = run_program("prlimit", "--fsize=1000", RENDER, "--device", "cpu", "--spp", "2",
                                            "--checkpoint", checkpoint, "-o", output);
        assert_status(result, 3);
        assert_contains(result.err, "error: cannot save the checkpoint: ");
        assert_contains(result.err, "full.exr: File too large");
        assert_contains(strstr(result.err, names[i]), "File too large");
        assert_same_bytes(checkpoint, copy);
        assert_same_bytes(output, test_write_text("old", "old"));
        assert_no_temporary_file();
    }
    program_result result = run_program("prlimit", "--fsize=10000", RENDER, "--device", "cpu", "--spp", "2",
                                        "--checkpoint", checkpoint, "-o", small);
    assert_status(result, 3);
    assert_contains(result.err, "wrote ");
}

int main(void)
{
    setenv("VK_ADD_LAYER_PATH", FAULT_LAYER_FOLDER, 1);
    setenv("VK_INSTANCE_LAYERS", FAULT_LAYER, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_device_leaves_a_checkpoint_that_resumes_to_the_same_bits),
        cmocka_unit_test(exhausted_device_memory_is_named_with_the_amounts),
        cmocka_unit_test(a_full_disk_keeps_the_last_checkpoint_and_outputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
