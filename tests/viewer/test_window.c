/* The window as a user drives it. */
#include "viewer/desktop.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Hides the figures, so that only the picture shows. */
static void open_flat_scene(void)
{
    open_viewer(write_flat_scene("flat.json", RED_BALL));
    xdotool("key Tab");
    wait_until(title_has("flat.json (done)") && pixels_of(PANEL_COLOUR) == 0 && pixel_is(80, 60, RED));
}

static void assert_same_file(const char *a, const char *b)
{
    assert_status(run_program("cmp", a, b), 0);
}

/* Runs the command that L prints, and waits for the window to show the same. */
static void assert_command_reproduces_view(const char *output)
{
    xdotool("key l");
    wait_until(strstr(last_line_printed(), output));
    char script[4096];
    snprintf(script, sizeof script, "glint() { \"$0\" \"$@\"; }; %s", last_line_printed());
    assert_status(run_program("sh", "-c", script, GLINT_PROGRAM), 0);
    wait_until(title_has("(done)") && window_matches(output));
}

TEST(mistakes_are_refused_with_their_cause)
{
    const char *scene = write_flat_scene("flat.json", RED_BALL);
    program_result result = run_program("env", "-u", "DISPLAY", "-u", "XDG_RUNTIME_DIR", GLINT_PROGRAM, "view", scene);
    assert_status(result, 3);
    assert_contains(result.err, "`glint render");
    result = run_glint("view", "absent.json");
    assert_status(result, 2);
    assert_contains(result.err, "absent.json");
    result = run_glint("view", scene, "--device", "cpu");
    assert_status(result, 2);
    assert_contains(result.err, "needs a Vulkan device");
    assert_status(run_glint("view", scene, "--screenshot", "absent/view.png"), 3);
}

TEST(the_window_and_its_screenshot_converge_to_what_render_gives)
{
    const char *scene =
        test_write_text("a $lit one.json",
                        "{\"version\": 1, \"ground\": {}, \"objects\": ["
                        "{\"type\": \"box\", \"position\": [2, 0, 0], \"material\": {\"base_color\": [0.8, 0.3, 0.1]}},"
                        "{\"type\": \"sphere\", \"material\": {\"transmission\": 1, \"roughness\": 0}}],"
                        "\"render\": {\"size\": [96, 64], \"spp\": 4}}");
    assert_status(run_glint("render", scene, "-o", "render.png"), 0);
    assert_status(run_glint("view", scene, "--exit-after", "4", "--screenshot", "screenshot.png"), 0);
    assert_same_file("render.png", "screenshot.png");

    open_viewer(scene);
    wait_until(title_has("(done)") && pixels_of(INK_COLOUR) > 50);
    xdotool("key Tab");
    wait_until(window_matches("render.png"));

    xdotool("mousemove --window % 40 30 mousedown 1 mousemove --window % 52 34 mouseup 1 click 4");
    xdotool("key equal t n r r period period period period bracketleft");
    assert_command_reproduces_view("a $lit one-001.png");
    assert_contains(last_line_printed(), "--max-depth 128 --fresnel exact");
    assert_contains(last_line_printed(), "--tone agx");
    assert_contains(last_line_printed(), "--env-rotation 30");
    assert_contains(last_line_printed(), "--focus");
    assert_contains(last_line_printed(), "--daylight on --sun");
    close_viewer();
}

TEST(the_command_keeps_the_lighting_of_the_first_view)
{
    open_viewer(test_write_text("glow.json",
                                "{\"version\": 1, \"cameras\": [{\"eye\": [0, 0, 2], \"target\": [0, 0, 0]}],"
                                "\"objects\": [{\"type\": \"sphere\", \"material\": {\"emission\": 0.5}},"
                                "{\"type\": \"sphere\", \"position\": [0, 0, -30], \"radius\": 20}]}"),
                "--size", "48x32", "--spp", "1");
    wait_until(title_has("(done)"));
    xdotool("key Tab click --repeat 12 --delay 1 5");
    assert_command_reproduces_view("glow-001.png");
    assert_contains(last_line_printed(), "--daylight off");
    close_viewer();
}

TEST(the_mouse_moves_the_camera_and_names_things)
{
    open_flat_scene();
    assert_true(pixel_is(110, 30, GREEN) && pixel_is(50, 90, BLUE) && pixel_is(50, 30, BACKGROUND));
    xdotool("mousemove --window % 50 90 click 1");
    wait_until(times_said("object: crate, material: blue") == 1);

    /* Half a turn, a pan, and then a zoom on the pivot. */
    xdotool("mousemove --window % 20 60 mousedown 1 mousemove --window % 140 60 mouseup 1");
    wait_until(pixel_is(50, 30, GREEN) && pixel_is(110, 90, BLUE) && pixel_is(80, 60, RED));
    xdotool("mousemove --window % 80 60 mousedown 3 mousemove --window % 120 40 mouseup 3");
    wait_until(pixel_is(120, 40, RED) && pixel_is(80, 60, BACKGROUND));
    xdotool("mousemove --window % 120 40 click --repeat 2 --delay 1 1");
    wait_until(times_said("pivot and focus at") == 1);
    assert_true(pixel_is(98, 40, BACKGROUND));
    xdotool("click --repeat 5 --delay 1 4");
    wait_until(pixel_is(98, 40, RED) && pixel_is(142, 40, RED));
    close_viewer();
}

TEST(the_keys_fly_frame_and_step_through_cameras)
{
    open_flat_scene();
    xdotool("keydown d");
    wait_until(pixel_is(80, 60, BACKGROUND));
    xdotool("keyup d key f");
    wait_until(pixel_is(80, 60, RED) && pixels_of(GREEN) > 0 && pixels_of(BLUE) > 0);
    xdotool("key c");
    wait_until(times_said("camera 1: behind") == 1 && pixel_is(50, 30, GREEN));
    xdotool("key i minus minus click 4");
    assert_command_reproduces_view("flat-001.png");
    assert_true(pixel_is(80, 60, 0xbc0000));
    assert_contains(last_line_printed(), "whitted");
    assert_contains(last_line_printed(), "--orthographic 6.95");

    test_write_text("flat-002.exr", "precious");
    xdotool("key p");
    wait_until(times_said("saved flat-003.png and flat-003.exr") == 1);
    assert_same_file("flat-001.png", "flat-003.png");
    assert_same_file("flat-002.exr", test_write_text("original", "precious"));
    assert_status(run_glint("compare", "flat-003.exr", "flat-003.exr"), 0);

    xdotool("key h");
    wait_until(pixels_of(INK_COLOUR) > 500);
    xdotool("key Escape");
    wait_until(window_matches("flat-001.png"));
    xdotool("key Escape");
    assert_status(finish_viewer(), 0);
}

TEST(resizing_keeps_the_picture_right)
{
    open_flat_scene();
    resize_window(1, 1);
    resize_window(100, 40);
    wait_until(pixel_is(50, 20, RED));
    resize_window(333, 201);
    assert_status(run_glint("render", "flat.json", "--size", "333x201", "-o", "large.png"), 0);
    wait_until(window_matches("large.png"));
    xdotool("windowunmap --sync % windowmap --sync %");
    wait_until(window_matches("large.png"));
    close_viewer();
}

TEST(a_minimised_window_pauses_and_resumes)
{
    char home[256];
    snprintf(home, sizeof home, "HOME=%s", test_scratch_path(""));
    program manager = start_program("env", home, "openbox", "--sm-disable", "--startup", "touch manager-is-ready");
    wait_until(access("manager-is-ready", F_OK) == 0);
    open_viewer(write_flat_scene("flat.json", RED_BALL), "--spp", "1000000000");
    wait_until(title_has("(rendering)") && pixel_is(110, 90, BACKGROUND));
    xdotool("windowminimize --sync %");
    wait_until(title_has("(paused)"));
    write_flat_scene("flat.json", YELLOW_BALL);
    wait_until(times_said("reloaded") == 1);
    xdotool("windowactivate --sync % key Tab");
    wait_until(title_has("(rendering)") && pixel_is(80, 60, YELLOW));
    close_viewer();
    kill(manager.pid, SIGTERM);
    program_finish(manager);
}

/* Inside a white ball, paths bounce until roulette ends them, and a software device takes seconds over a sample. */
TEST(input_is_followed_during_slow_samples)
{
    open_viewer(test_write_text("slow.json",
                                "{\"version\": 1, \"cameras\": [{\"eye\": [0, 0, 0.5], \"target\": [0, 0, 0]}],"
                                "\"objects\": [{\"type\": \"sphere\", \"material\": {\"specular\": 0}}],"
                                "\"environment\": {\"type\": \"color\", \"color\": [0, 0, 1]},"
                                "\"render\": {\"size\": [700, 500], \"max_depth\": 1024, \"tone\": \"none\"}}"));
    wait_until(title_has("(rendering)") && pixels_of(PANEL_COLOUR) > 0);
    xdotool("sleep 0.5 key Tab");
    wait_until(pixels_of(PANEL_COLOUR) == 0);
    xdotool("click --repeat 30 --delay 1 5");
    wait_until(pixel_is(10, 10, BLUE));
    close_viewer();
}

static void write_colour(const char *name, float red, float green, float blue)
{
    assert_ok(glint_image_write(&(glint_image){2, 1, (float[]){red, green, blue, red, green, blue}},
                                (glint_look){.tone = GLINT_TONE_NONE}, name, &test_report));
}

TEST(saves_reload_and_a_broken_one_keeps_the_scene)
{
    open_flat_scene();
    xdotool("mousemove --window % 80 60 mousedown 3 mousemove --window % 120 20 mouseup 3 key minus minus");
    wait_until(pixel_is(120, 20, 0xbc0000));
    write_flat_scene("flat.json", YELLOW_BALL);
    wait_until(pixel_is(120, 20, 0xbcbc00));

    test_write_text("flat.json", "{\"version\": 1,\n\"objects\": [");
    wait_until(pixels_of(ERROR_COLOUR) > 100 && times_said("error: ") == 1);
    assert_true(pixel_is(120, 20, 0xbcbc00));

    /* A texture counts even before it exists. */
    write_flat_scene("flat.json", "\"textures\": {\"base_color\": \"paint.png\"}");
    wait_until(pixel_is(120, 20, 0xbcbcbc) && pixels_of(ERROR_COLOUR) == 0);
    write_colour("paint.png", 0, 1, 1);
    wait_until(pixel_is(120, 20, 0x00bcbc));
    write_colour("paint.png", 1, 0, 1);
    wait_until(pixel_is(120, 20, 0xbc00bc));
    assert_int_equal(times_said("reloaded"), 4);
    close_viewer();
}

TEST(an_empty_window_invites_drops)
{
    assert_status(run_glint("view", "--exit-after", "2", "--screenshot", "empty.png", "--size", "160x120"), 0);
    open_viewer("--size", "160x120");
    wait_until(pixels_of(INK_COLOUR) > 300 && pixel_is(0, 0, 0));
    xdotool("key f c p l w click 1 click 4");
    drop_file(test_write_text("notes.txt", "not a model"));
    wait_until(pixels_of(ERROR_COLOUR) > 100);
    drop_file(write_flat_scene("dropped.json", YELLOW_BALL));
    xdotool("key Tab");
    wait_until(title_has("dropped.json") && pixel_is(80, 60, YELLOW) && pixel_is(50, 30, BACKGROUND));
    write_colour("sky.EXR", 0, 1, 1);
    drop_file(test_scratch_path("sky.EXR"));
    wait_until(pixel_is(50, 30, 0x00ffff) && pixel_is(80, 60, YELLOW));
    close_viewer();
}

TEST(an_animation_plays_and_scrubs_to_the_frames_of_render)
{
    open_viewer(test_data_path("gltf/BoxAnimated/BoxAnimated.glb"), "--size", "96x64", "--spp", "2");
    wait_until(title_has("(done)"));
    xdotool("key Tab 3");
    wait_until(times_said("reloaded") == 1 && title_has("(done)"));
    xdotool("key Left Left Right");
    assert_command_reproduces_view("BoxAnimated-001.png");
    assert_contains(last_line_printed(), "--frames 25");

    xdotool("key space");
    wait_until(!window_matches("BoxAnimated-001.png"));
    xdotool("key space 0 Left");
    assert_command_reproduces_view("BoxAnimated-002.png");
    assert_contains(last_line_printed(), "--frames 88");
    close_viewer();
}

int main(int argc, char **argv)
{
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        window_test(mistakes_are_refused_with_their_cause),
        window_test(the_window_and_its_screenshot_converge_to_what_render_gives),
        window_test(the_command_keeps_the_lighting_of_the_first_view),
        window_test(the_mouse_moves_the_camera_and_names_things),
        window_test(the_keys_fly_frame_and_step_through_cameras),
        window_test(an_animation_plays_and_scrubs_to_the_frames_of_render),
        window_test(resizing_keeps_the_picture_right),
        window_test(input_is_followed_during_slow_samples),
        window_test(saves_reload_and_a_broken_one_keeps_the_scene),
        window_test(an_empty_window_invites_drops),
        window_test(a_minimised_window_pauses_and_resumes),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
