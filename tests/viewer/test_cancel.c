/* Abandoning a sample halfway, as the window does when the camera moves. */
#include "support/render.h"
#include "viewer/desktop.h"

static bool is_second_call(void *user)
{
    return ++*(int *)user == 2;
}

static glint_image take_two_samples(glint_renderer *renderer)
{
    glint_image image;
    assert_ok(glint_renderer_advance(renderer, 2, INFINITY, &test_report));
    assert_ok(glint_renderer_read(renderer, &test_report, &image));
    return image;
}

TEST(a_cancelled_sample_leaves_no_trace_after_a_restart)
{
    glint_scene *scene;
    glint_settings settings;
    glint_renderer *renderer;
    assert_ok(glint_scene_load(write_flat_scene("flat.json", RED_BALL), NULL, &test_report, &scene, &settings));
    assert_ok(glint_renderer_create(test_gpu(), scene, &settings, &test_report, &renderer));
    glint_image unbroken = take_two_samples(renderer);

    int calls = 0;
    glint_report impatient = {.should_cancel = is_second_call, .user = &calls};
    assert_int_equal(glint_renderer_advance(renderer, 200, INFINITY, &impatient), GLINT_CANCELLED);
    assert_int_equal(calls, 2);
    assert_int_equal(glint_renderer_advance(renderer, 1, 0, &test_report), GLINT_ERROR_INPUT);
    assert_ok(glint_renderer_restart(renderer, &settings, &test_report));
    glint_image resumed = take_two_samples(renderer);
    assert_memory_equal(resumed.rgb, unbroken.rgb, sizeof(float[3]) * settings.width * settings.height);

    glint_image_destroy(&resumed);
    glint_image_destroy(&unbroken);
    glint_renderer_destroy(renderer);
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cancelled_sample_leaves_no_trace_after_a_restart)};
    return cmocka_run_group_tests(tests, NULL, NULL) | test_close_devices();
}
