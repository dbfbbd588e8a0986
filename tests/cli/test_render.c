#include "checks.h"

#include "base/file.h"
#include "image/decode.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_picture(const char *path, uint32_t width, const float rgb[3], double tolerance)
{
    glint_image image;
    assert_ok(glint_image_read(path, &test_report, &image));
    assert_int_equal(image.width, width);
    for (size_t i = 0; i < 3 * (size_t)image.width * image.height; i++)
        assert_near(image.rgb[i], rgb[i % 3], tolerance);
    glint_image_destroy(&image);
}

static const float glow[3] = {0.25f, 0.5f, 2};

TEST(each_output_gets_the_picture_in_its_own_encoding)
{
    const char *exr = test_scratch_path("a b.exr"), *png = test_scratch_path("ä.PNG");
    program_result result = run_glint("render", glowing_scene(), "--device", "cpu", "--size", "5x4", "--spp", "3",
                                      "--exposure", "-1", "--tone", "none", "-o", exr, "-o", png);
    assert_status(result, 0);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "glint: 3 spp in ");
    assert_null(strpbrk(result.err, "\r\033"));
    assert_picture(exr, 5, glow, 1e-6);
    assert_picture(png, 5, (float[]){image_srgb_to_linear(99.0f / 255), image_srgb_to_linear(137.0f / 255), 1}, 1e-6);
}

TEST(a_time_limit_ends_the_render_with_at_least_one_sample)
{
    const char *output = test_scratch_path("timed.pfm");
    assert_status(run_glint("render", glowing_scene(), "--device", "cpu", "--time", "0.001", "-o", output), 0);
    assert_picture(output, 8, glow, 1e-6);
    program_result cut =
        run_glint("render", glowing_scene(), "--device", "cpu", "--time", "0.001", "--spp", "100000000", "-o", output);
    assert_contains(cut.err, "the limit of 0.001 s came before 100000000 spp");
}

TEST(outputs_are_checked_before_the_scene_is_read)
{
    assert_fails(run_glint("render", "none.json", "-o", test_scratch_path("a.tiff")), 2, "a.tiff");
    assert_fails(run_glint("render", "none.json", "-o", test_scratch_path("no/a.png")), 3, "no/a.png");
}

TEST(bad_input_leaves_the_output_as_it_was)
{
    const char *output = test_write_text("kept.png", "old");
    assert_fails(run_glint("render", test_write_text("bad.json", "{"), "--device", "cpu", "-o", output), 2, "bad.json");
    file_bytes file;
    assert_ok(file_read(output, &test_report, &file));
    assert_string_equal(file.data, "old");
    free(file.data);
}

TEST(no_input_is_overwritten)
{
    const char *sky = write_pixel("sky.exr", 1), *link = test_scratch_path("link.exr");
    assert_int_equal(symlink(sky, link), 0);
    assert_fails(run_glint("render", glowing_scene(), "--device", "cpu", "--env", sky, "-o", link), 2, "overwritten");
    assert_picture(sky, 1, (float[]){1, 1, 1}, 0);

    const char *texture = write_pixel("model.png", 0);
    test_write_text("model.mtl", "newmtl paint\nmap_Kd model.png\n");
    const char *model = test_write_text("model.obj", "mtllib model.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                                     "vt 0 0\nf 1/1 2/1 3/1\n");
    assert_fails(run_glint("render", model, "--device", "cpu", "-o", texture), 2, "model.png: this is an input");
    assert_picture(texture, 1, (float[3]){0}, 0);
}

static program start_endless_render(const char *output, const char *other_output)
{
    program running =
        start_glint("render", glowing_scene(), "--device", "cpu", "--time", "1000", "-o", output, "-o", other_output);
    program_wait_for_message(&running, "rendering 8x6");
    return running;
}

TEST(a_signal_saves_the_picture_so_far)
{
    const int signals[] = {SIGINT, SIGTERM};
    const char *output = test_scratch_path("partial.exr");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        unlink(output);
        program running = start_endless_render(output, test_scratch_path("partial.png"));
        kill(running.pid, signals[i]);
        kill(running.pid, signals[i]); /* as timeout(1) does */
        program_result result = program_finish(running);
        assert_status(result, 128 + signals[i]);
        assert_contains(result.err, "the picture is partial");
        assert_picture(output, 8, glow, 1e-6);
    }
}

TEST(one_lost_output_does_not_cost_the_others)
{
    const char *folder = test_scratch_path("going"), *output = test_scratch_path("saved.pfm");
    assert_int_equal(mkdir(folder, 0700), 0);
    program running = start_endless_render(test_scratch_path("going/a.png"), output);
    assert_int_equal(rmdir(folder), 0);
    kill(running.pid, SIGTERM);
    program_result result = program_finish(running);
    assert_status(result, 3);
    assert_contains(result.err, "going/a.png: No such file");
    assert_picture(output, 8, glow, 1e-6);
}

TEST(a_terminal_gets_a_bar_with_the_time_left)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0 && unlockpt(terminal) == 0);
    program running =
        start_program("sh", "-c", "TERM=xterm exec \"$@\" 2>\"$0\"", ptsname(terminal), GLINT_PROGRAM, "render",
                      glowing_scene(), "--device", "cpu", "--time", "1000", "-o", test_scratch_path("bar.png"));
    char shown[4096] = "";
    for (size_t used = 0; !strstr(shown, " left");) {
        ssize_t got = read(terminal, shown + used, sizeof shown - 1 - used);
        if (got <= 0) test_stop("no bar in \"%s\"", shown);
        used += (size_t)got;
    }
    kill(running.pid, SIGINT);
    assert_status(program_finish(running), 128 + SIGINT);
    assert_contains(shown, "\r\033[K[");
    close(terminal);
}

static void assert_starts_at(program running, const char *message)
{
    program_wait_for_message(&running, "rendering ");
    kill(running.pid, SIGKILL);
    assert_contains(program_finish(running).err, message);
}

TEST(without_a_gpu_only_a_render_with_no_options_is_smaller)
{
    const char *model = test_write_text("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const char *picture = test_scratch_path("one.png");
    assert_starts_at(start_glint("render", model, "--device", "cpu", "-o", picture), "rendering 640x360");
    assert_starts_at(start_glint("render", model, "--device", "cpu", "--spp", "999", "-o", picture),
                     "rendering 1280x720");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_output_gets_the_picture_in_its_own_encoding),
        cmocka_unit_test(a_time_limit_ends_the_render_with_at_least_one_sample),
        cmocka_unit_test(outputs_are_checked_before_the_scene_is_read),
        cmocka_unit_test(bad_input_leaves_the_output_as_it_was),
        cmocka_unit_test(no_input_is_overwritten),
        cmocka_unit_test(a_signal_saves_the_picture_so_far),
        cmocka_unit_test(one_lost_output_does_not_cost_the_others),
        cmocka_unit_test(a_terminal_gets_a_bar_with_the_time_left),
        cmocka_unit_test(without_a_gpu_only_a_render_with_no_options_is_smaller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
