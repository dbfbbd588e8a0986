/* What a window asks of a renderer: picking, and the picture as it is displayed. */
#include "pictures.h"

#include "glint/vulkan.h"
#include "render/renderer.h"
#include "scene/parts.h"

#include <stdlib.h>

static test_scene life;

static int render_scene(void **state)
{
    (void)state;
    life = still_life();
    glint_image image = test_scene_render(&life, &life.settings);
    glint_image_destroy(&image);
    return 0;
}

static glint_pick pick_at(uint32_t x, uint32_t y)
{
    glint_pick pick;
    assert_ok(glint_renderer_pick(life.renderer, x, y, &test_report, &pick));
    return pick;
}

TEST(picking_gives_the_object_the_material_and_the_world_position)
{
    glint_image before = picture_of(life.renderer);
    glint_pick ball = pick_at(18, 10), ground = pick_at(18, 20), sky = pick_at(0, 0);
    assert_true(ball.hit && ground.hit && !sky.hit);
    assert_string_equal(ball.object, "ball");
    assert_string_equal(ball.material, "glass");
    assert_vector_near(ball.position, v3_add_scaled(v3(1000, 1, 0), v3_normalize(v3(0, 1, 6)), 0.9), 1e-5);

    double drop = atan(1.0 / 6) + atan(tan(to_radians(20)) * 10 / 10.5);
    assert_string_equal(ground.object, "floor");
    assert_string_equal(ground.material, "matte");
    assert_vector_near(ground.position, v3(1000, 0, 6 - 2 / tan(drop)), 1e-5);
    assert_string_equal(sky.object, "");
    assert_same_bits(picture_of(life.renderer), &before);
    glint_image_destroy(&before);
}

/* As the 8-bit value that it was read from. */
static long encoded(float linear)
{
    return lround(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

static void assert_display_is_the_png(glint_look look)
{
    enum { PIXELS = 37 * 21 };
    const char *path = test_scratch_path("picture.png");
    glint_image film = picture_of(life.renderer), written;
    assert_ok(glint_image_write(&film, look, path, &test_report));
    assert_ok(glint_image_read(path, &test_report, &written));

    gpu_buffer display = {0};
    uint8_t shown[PIXELS][4];
    assert_ok(glint_renderer_display(life.renderer, look, &test_report, &display.handle));
    assert_ok(gpu_download(&test_gpu()->vulkan, &display, shown, sizeof shown, &test_report));
    /* Rounding may tip a value into the next step. */
    long differences = 0;
    for (size_t i = 0; i < 3 * (size_t)PIXELS; i++) {
        long steps = labs(shown[i / 3][i % 3] - encoded(written.rgb[i]));
        assert_in_range(steps, 0, 1);
        differences += steps;
        assert_int_equal(shown[i / 3][3], 255);
    }
    assert_in_range(differences, 0, PIXELS / 100);
    glint_image_destroy(&written);
    glint_image_destroy(&film);
}

TEST(the_display_is_what_a_png_holds)
{
    for (glint_tone tone = GLINT_TONE_NEUTRAL; tone <= GLINT_TONE_NONE; tone++) {
        assert_display_is_the_png((glint_look){-2.5f, tone});
        assert_display_is_the_png((glint_look){1.5f, tone});
    }
}

TEST(before_any_sample_the_display_is_the_black_picture)
{
    assert_ok(glint_renderer_restart(life.renderer, &life.settings, &test_report));
    assert_display_is_the_png((glint_look){0});
    assert_true(pick_at(18, 10).hit);
}

TEST(the_reference_says_that_it_can_do_neither)
{
    glint_renderer *renderer = new_renderer(test_cpu(), life.scene, &life.settings);
    assert_refused(glint_renderer_pick(renderer, 0, 0, &test_report, &(glint_pick){0}), "Vulkan device");
    assert_refused(glint_renderer_display(renderer, (glint_look){0}, &test_report, &(VkBuffer){0}), "Vulkan device");
    glint_renderer_destroy(renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picking_gives_the_object_the_material_and_the_world_position),
        cmocka_unit_test(the_display_is_what_a_png_holds),
        cmocka_unit_test(before_any_sample_the_display_is_the_black_picture),
        cmocka_unit_test(the_reference_says_that_it_can_do_neither),
    };
    int failures = cmocka_run_group_tests(tests, render_scene, NULL);
    test_scene_destroy(&life);
    return failures + test_close_devices();
}
