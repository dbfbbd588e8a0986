/* The window's views, its filter, and shaders that are edited while it runs. */
#include "viewer/desktop.h"

enum { BLACK = 0x000000 };

TEST(a_key_steps_through_the_passes)
{
    open_viewer(test_write_text("wall.json",
                                "{\"version\": 1, \"environment\": {\"type\": \"color\", \"color\": 1},"
                                "\"cameras\": [{\"eye\": [0, 0, 4], \"target\": [0, 0, 0]}],"
                                "\"objects\": [{\"type\": \"quad\", \"u\": [2, 0, 0], \"v\": [0, 2, 0],"
                                "\"material\": {\"base_color\": [1, 0, 0], \"specular\": 0}}],"
                                "\"render\": {\"size\": [64, 48], \"spp\": 2, \"exposure\": -2, \"tone\": \"none\"}}"));
    wait_until(title_has("(done)"));
    xdotool("key Tab");
    wait_until(pixel_is(32, 24, 0x890000));
    xdotool("key v");
    wait_until(pixel_is(32, 24, RED) && pixel_is(2, 2, BLACK));
    xdotool("key v");
    wait_until(pixel_is(32, 24, 0x8080ff));
    xdotool("key v");
    wait_until(pixel_is(32, 24, 0x808080) && pixel_is(2, 2, BLACK));
    xdotool("key v");
    wait_until(!pixel_is(32, 24, 0x808080) && !pixel_is(32, 24, BLACK));
    xdotool("key v");
    wait_until(pixel_is(32, 24, 0x890000));
    close_viewer();
}

/* Paints the raw picture green. It is saved as Windows editors do. */
static const char green_kernel[] =
    "\xef\xbb\xbf#version 460\r\n#include \"kernel.glsl\"\r\nvoid main() {\r\n"
    "    uvec3 pixel = gl_GlobalInvocationID;\r\n"
    "    if (pixel.x < frame.width) frame.display.at[pixel.y * frame.width + pixel.x] = 0xff00ff00u;\r\n}\r\n";

TEST(saved_shaders_take_over_and_a_broken_one_keeps_the_last)
{
    const char *scene = write_flat_scene("flat.json", RED_BALL), *shaders = GLINT_SOURCE_DIR "/shaders";
    program_result refused = run_glint("view", scene, "--shaders", "absent");
    assert_status(refused, 2);
    assert_contains(refused.err, "absent/kernel.glsl");

    /* With samples to come, the window shows the filter's picture; X shows the film's. */
    assert_status(run_program("cp", "-R", shaders, "my shaders"), 0);
    open_viewer(scene, "--shaders", "my shaders", "--size", "64x48", "--spp", "1000000");
    wait_until(times_said("compiled the shaders") == 1);
    xdotool("key Tab");
    wait_until(pixel_is(32, 24, RED));
    test_write_text("my shaders/film/display.comp", "%s", green_kernel);
    wait_until(times_said("compiled the shaders") == 2);
    xdotool("key equal");
    wait_until(pixel_is(2, 2, 0x919191));
    xdotool("key x");
    wait_until(pixel_is(32, 24, GREEN));

    test_write_text("my shaders/film/colour.glsl", "\n\nconst uint COLOUR = nonsense;\n");
    test_write_text("my shaders/film/film.glsl", "#include \"colour.glsl\"\n");
    wait_until(times_said("my shaders/film/colour.glsl:3: error: 'nonsense'") == 1 && pixels_of(ERROR_COLOUR) > 0);
    xdotool("key Escape minus");
    wait_until(pixels_of(GREEN) == 64 * 48);

    /* A reloaded scene gets the last good kernels too, and the error again. */
    xdotool("key F5");
    wait_until(times_said("reloaded") == 1 && times_said("'nonsense'") == 2);
    xdotool("key Escape");
    wait_until(pixels_of(GREEN) == 64 * 48);

    assert_status(run_program("cp", GLINT_SOURCE_DIR "/shaders/film/film.glsl", "my shaders/film"), 0);
    wait_until(times_said("compiled the shaders") == 3);
    close_viewer();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(a_key_steps_through_the_passes),
        window_test(saved_shaders_take_over_and_a_broken_one_keeps_the_last),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
