/* --checkpoint, --first-sample, --crop and merge, as a user meets them. */
#include "checks.h"
#include "support/films.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define RENDER "render", CORNELL_BOX, "--device", "cpu", "--size", "12x8"

/* Ends an endless render by the signal, and checks that it goes on to the picture of an unbroken one. */
static program_result stop_and_resume(int signal_number)
{
    const char *checkpoint = test_scratch_path("progress"), *output = test_scratch_path("resumed.exr");
    unlink(checkpoint);
    program running = start_glint(RENDER, "--time", "200", "--checkpoint", checkpoint, "-o", output);
    program_wait_for_message(&running, "rendering");
    while (signal_number == SIGKILL && access(checkpoint, F_OK) != 0 && access(output, F_OK) != 0)
        usleep(1000);
    kill(running.pid, signal_number);
    program_result stopped = program_finish(running);
    assert_status(stopped, 128 + signal_number);

    char spp[16];
    snprintf(spp, sizeof spp, "%u", test_recorded_samples(checkpoint) + 5);
    program_result resumed = run_glint(RENDER, "--spp", spp, "--checkpoint", checkpoint, "-o", output);
    assert_status(resumed, 0);
    assert_contains(resumed.err, "resuming at ");
    assert_status(run_glint(RENDER, "--spp", spp, "-o", test_scratch_path("unbroken.exr")), 0);
    assert_same_bytes(output, test_scratch_path("unbroken.exr"));
    unlink(output);
    return stopped;
}

TEST(a_killed_render_resumes_from_its_periodic_checkpoint)
{
    stop_and_resume(SIGKILL);
}

TEST(an_interrupted_render_saves_its_checkpoint)
{
    assert_contains(stop_and_resume(SIGTERM).err, "progress holds ");
}

TEST(a_finished_checkpoint_gives_its_picture_again_without_changing)
{
    const char *checkpoint = test_scratch_path("done.exr"), *copy = test_scratch_path("copy");
    const char *first = test_scratch_path("first.exr"), *again = test_scratch_path("again.exr");
    assert_status(run_glint(RENDER, "--time", "0.01", "--checkpoint", checkpoint, "-o", first), 0);
    assert_status(run_program("cp", checkpoint, copy), 0);
    assert_status(run_glint(RENDER, "--time", "0.01", "--checkpoint", checkpoint, "-o", again), 0);
    assert_same_bytes(first, again);
    assert_same_bytes(checkpoint, copy);
}

static void assert_checkpoint_refused(const char *path, const char *cause)
{
    const char *copy = test_scratch_path("copy"), *output = test_scratch_path("never.png");
    assert_status(run_program("cp", path, copy), 0);
    assert_fails(run_glint(RENDER, "--spp", "9", "--checkpoint", path, "-o", output), 2, cause);
    assert_same_bytes(path, copy);
    assert_int_not_equal(access(output, F_OK), 0);
}

TEST(a_file_that_is_not_this_checkpoint_is_left_untouched)
{
    const char *other = test_scratch_path("other.exr"), *picture = test_scratch_path("picture.exr");
    assert_status(
        run_glint(RENDER, "--spp", "1", "--env", write_pixel("sky.pfm", 1), "--checkpoint", other, "-o", picture), 0);
    assert_checkpoint_refused(other, "other.exr: it is of another scene");
    assert_checkpoint_refused(picture, "picture.exr: it is a picture, not a checkpoint");
    assert_checkpoint_refused(test_write_text("thesis.txt", "Chapter 1"), "thesis.txt: not an EXR file");
    assert_checkpoint_refused(test_write_bytes("empty", "", 0), "the file is empty");
}

TEST(a_checkpoint_needs_a_writable_file_of_its_own)
{
    const char *output = test_scratch_path("same.exr"), *sky = write_pixel("sky.exr", 1);
    assert_fails(run_glint(RENDER, "--checkpoint", test_scratch_path("./same.exr"), "-o", output), 2, "both");
    assert_fails(run_glint(RENDER, "--checkpoint", sky, "--env", sky, "-o", output), 2, "an input too");
    assert_fails(run_glint("render", "none.json", "--checkpoint", test_scratch_path("no/c"), "-o", output), 3, "no/c");
}

static const char *render_share(const char *name, const char *first, const char *seed)
{
    const char *path = test_scratch_path(name);
    assert_status(run_glint(RENDER, "--first-sample", first, "--spp", "3", "--seed", seed, "--tone", "agx", "-o", path),
                  0);
    return path;
}

TEST(merge_gives_the_single_render_with_its_look)
{
    const char *merged = test_scratch_path("merged.png"), *single = test_scratch_path("single.png");
    const char *early = render_share("0.exr", "0", "1"), *late = render_share("1.exr", "3", "1");
    program_result result = run_glint("merge", late, early, "-o", merged);
    assert_status(result, 0);
    assert_contains(result.err, "merged 6 spp");
    assert_status(run_glint(RENDER, "--spp", "6", "--seed", "1", "--tone", "agx", "-o", single), 0);
    assert_status(run_glint("compare", merged, single, "--metric", "psnr", "--threshold", "60"), 0);

    assert_status(run_glint("merge", late, early, "--tone", "none", "--exposure", "2", "-o", merged), 0);
    assert_status(run_glint(RENDER, "--spp", "6", "--seed", "1", "--tone", "none", "--exposure", "2", "-o", single), 0);
    assert_status(run_glint("compare", merged, single, "--metric", "psnr", "--threshold", "60"), 0);
}

TEST(merge_refuses_what_is_not_one_render)
{
    const char *part = render_share("0.exr", "0", "1"), *output = test_scratch_path("never.exr");
    assert_fails(run_glint("merge", part, part, "-o", output), 2, "overlap");
    assert_fails(run_glint("merge", part, render_share("1.exr", "3", "2"), "-o", output), 2, "its seed is 2, not 1");
    assert_fails(run_glint("merge", part, write_pixel("plain.exr", 1), "-o", output), 2, "plain.exr: not a render");
    assert_fails(run_glint("merge", part, write_pixel("a.png", 1), "-o", output), 2, "a.png: not an EXR");
    assert_fails(run_glint("merge", part, "-o", part), 2, "overwritten");
    assert_fails(run_glint("merge", part), 2, "name an output");
    assert_int_not_equal(access(output, F_OK), 0);
}

TEST(a_crop_is_written_at_its_size_and_depth)
{
    const char *png = test_scratch_path("crop.png");
    assert_status(run_glint(RENDER, "--spp", "1", "--crop", "5x3+7+5", "--png-bits", "16", "-o", png), 0);
    assert_contains(run_program("file", png).out, "5 x 3, 16-bit");
}

TEST(a_share_outside_the_render_is_refused)
{
    const char *png = test_scratch_path("never.png");
    assert_fails(run_glint(RENDER, "--crop", "5x3+8+5", "-o", png), 2, "5x3+8+5 is empty, or not within the 12x8");
    assert_fails(run_glint(RENDER, "--crop", "0,0,5,3", "-o", png), 2, "such as 640x360+100+50");
    assert_fails(run_glint(RENDER, "--crop", "0x0+0+0", "-o", png), 2, "--crop");
    assert_fails(run_glint(RENDER, "--first-sample", "4", "-o", png), 2, "needs --spp");
    assert_fails(run_glint(RENDER, "--first-sample", "1073741823", "--spp", "2", "-o", png), 2, "pass the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_render_resumes_from_its_periodic_checkpoint),
        cmocka_unit_test(an_interrupted_render_saves_its_checkpoint),
        cmocka_unit_test(a_finished_checkpoint_gives_its_picture_again_without_changing),
        cmocka_unit_test(a_file_that_is_not_this_checkpoint_is_left_untouched),
        cmocka_unit_test(a_checkpoint_needs_a_writable_file_of_its_own),
        cmocka_unit_test(merge_gives_the_single_render_with_its_look),
        cmocka_unit_test(merge_refuses_what_is_not_one_render),
        cmocka_unit_test(a_crop_is_written_at_its_size_and_depth),
        cmocka_unit_test(a_share_outside_the_render_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
