/* render --frames and --turntable. */
#include "cli/checks.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALL "--size", "24x16", "--device", "cpu"
#define QUICK SMALL, "--spp", "2"

static bool exists(const char *name)
{
    return access(test_scratch_path(name), F_OK) == 0;
}

static bool are_equal(const char *name, const char *other_name)
{
    return run_program("cmp", test_scratch_path(name), test_scratch_path(other_name)).status == 0;
}

TEST(bad_requests_are_refused_before_the_work)
{
    const char *scene = glowing_scene(), *numbered = test_scratch_path("bad-#.png");
    const char *ranges[] = {"3..1", "1..", "..2", "-1..2", "1...2", "1..2x", "0..1000000"};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        assert_fails(run_glint("render", scene, "--frames", ranges[i], "-o", numbered), 2, "--frames takes");
    assert_fails(run_glint("render", scene, "--turntable", "0", "-o", numbered), 2, "--turntable takes");
    assert_fails(run_glint("render", scene, "--fps", "30", "-o", numbered), 2, "--fps needs --frames");
    assert_fails(run_glint("render", scene, "--frames", "0..1", "-o", test_scratch_path("one.png")), 2,
                 "every frame would replace");
    assert_fails(run_glint("render", scene, "--frames", "0..1", "--animation", "run", "-o", numbered, QUICK), 2,
                 "no animation \"run\"");

    assert_int_equal(mkdir(test_scratch_path("bad-2.png"), 0700), 0);
    assert_fails(run_glint("render", scene, "--turntable", "3", "-o", numbered, QUICK), 3, "bad-2.png");
    assert_false(exists("bad-0.png"));
    const char *sky = write_pixel("sky-1.pfm", 1);
    assert_fails(
        run_glint("render", scene, "--turntable", "3", "--env", sky, "-o", test_scratch_path("sky-#.pfm"), QUICK), 2,
        "this is an input too");
    assert_false(exists("sky-0.pfm"));
}

TEST(only_the_last_run_of_marks_takes_the_number)
{
    assert_status(run_glint("render", glowing_scene(), "--frames", "9..10", "-o", test_scratch_path("%s%n #1 ###.png"),
                            "-o", test_scratch_path("#.pfm"), QUICK),
                  0);
    assert_true(exists("%s%n #1 009.png") && exists("%s%n #1 010.png") && exists("9.pfm") && exists("10.pfm"));
    assert_false(exists("8.pfm") || exists("11.pfm"));
}

TEST(a_worker_gives_the_frames_of_the_whole_run)
{
    const char *model = test_data_path("gltf/BoxAnimated/BoxAnimated.glb");
    program_result whole =
        run_glint("render", model, "--frames", "all", "--fps", "1", "-o", test_scratch_path("whole-#.png"), QUICK);
    assert_status(whole, 0);
    assert_contains(whole.err, "4 of 4 frames in ");
    assert_status(
        run_glint("render", model, "--frames", "4", "--fps", "2", "-o", test_scratch_path("alone.png"), QUICK), 0);
    assert_true(are_equal("whole-2.png", "alone.png"));
    assert_false(are_equal("whole-2.png", "whole-0.png"));

    assert_status(run_glint("render", model, "--turntable", "5", "-o", test_scratch_path("turn-#.png"), QUICK), 0);
    assert_status(run_glint("render", model, "--turntable", "5", "--frames", "3..5", "-o",
                            test_scratch_path("share-#.png"), QUICK),
                  0);
    assert_true(are_equal("turn-3.png", "share-3.png") && are_equal("turn-0.png", "share-5.png"));
    assert_false(are_equal("turn-3.png", "turn-4.png") || exists("turn-5.png"));
}

TEST(info_lists_the_animations)
{
    json_t *info = printed_json(run_glint("info", test_data_path("gltf/Fox/Fox.glb"), "--json"));
    assert_int_equal(json_integer_value(json_object_get(info, "animations")), 3);
    assert_string_equal(json_string_value(json_array_get(json_object_get(info, "animation_names"), 2)), "Run");
    json_decref(info);
}

TEST(a_rerun_skips_only_frames_that_have_every_output)
{
    test_write_text("skip-0.png", "kept"), test_write_text("skip-0.pfm", "kept"), test_write_text("skip-1.png", "kept");
    test_write_text("kept", "kept");
    program_result result = run_glint("render", glowing_scene(), "--frames", "0..2", "--skip-existing", "-o",
                                      test_scratch_path("skip-#.png"), "-o", test_scratch_path("skip-#.pfm"), QUICK);
    assert_status(result, 0);
    assert_contains(result.err, "skipped 1 finished frame");
    assert_true(are_equal("skip-0.png", "kept") && are_equal("skip-1.png", "skip-2.png") && exists("skip-1.pfm"));
}

TEST(an_interrupted_frame_does_not_pass_as_finished)
{
    const char *output = test_scratch_path("cut-#.png"), *checkpoint = test_scratch_path("cut-#.exr");
    program running = start_glint("render", glowing_scene(), "--turntable", "2", "-o", output, "--checkpoint",
                                  checkpoint, SMALL, "--time", "1000");
    program_wait_for_file(&running, test_scratch_path("cut-0.exr"));
    kill(running.pid, SIGINT);
    program_result result = program_finish(running);
    assert_status(result, 128 + SIGINT);
    assert_contains(result.err, "of frame 0: its picture is partial");
    assert_true(exists("cut-0.partial.png"));
    assert_false(exists("cut-0.png") || exists("cut-1.png"));

    result = run_glint("render", glowing_scene(), "--turntable", "2", "-o", output, "--checkpoint", checkpoint, SMALL,
                       "--time", "0.1", "--skip-existing");
    assert_status(result, 0);
    assert_contains(result.err, "resuming at");
    assert_true(exists("cut-0.png") && exists("cut-1.png") && !exists("cut-0.partial.png"));
}

TEST(a_failed_write_ends_the_run)
{
    const char *folder = test_scratch_path("going");
    assert_int_equal(mkdir(folder, 0700), 0);
    program running = start_glint("render", glowing_scene(), "--turntable", "1000", "-o",
                                  test_scratch_path("going/#.png"), SMALL, "--time", "0.2");
    program_wait_for_message(&running, "wrote");
    assert_int_equal(rename(folder, test_scratch_path("gone")), 0);
    program_result result = program_finish(running);
    assert_status(result, 3);
    assert_contains(result.err, "No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_requests_are_refused_before_the_work),
        cmocka_unit_test(only_the_last_run_of_marks_takes_the_number),
        cmocka_unit_test(a_worker_gives_the_frames_of_the_whole_run),
        cmocka_unit_test(info_lists_the_animations),
        cmocka_unit_test(a_rerun_skips_only_frames_that_have_every_output),
        cmocka_unit_test(an_interrupted_frame_does_not_pass_as_finished),
        cmocka_unit_test(a_failed_write_ends_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
