/* How samples reach the film: split into calls, restarted, cancelled, in pictures of any size, and not finite. */
#include "pictures.h"

#include "scene/parts.h"

static test_scene life;

static int load_scene(void **state)
{
    (void)state;
    life = still_life();
    return 0;
}

/* Calls of these sizes, up to a 0. */
static glint_image render_in_parts(const glint_settings *settings, const uint32_t *parts, double seconds)
{
    assert_ok(glint_renderer_restart(life.renderer, settings, &test_report));
    for (uint32_t wanted = *parts; *parts; wanted += *++parts)
        for (uint32_t done; (done = glint_renderer_progress(life.renderer).samples) < wanted;) {
            assert_ok(glint_renderer_advance(life.renderer, wanted - done, seconds, &test_report));
            assert_in_range(glint_renderer_progress(life.renderer).samples, done + 1, wanted);
        }
    return picture_of(life.renderer);
}

TEST(the_bits_do_not_depend_on_how_samples_are_split)
{
    glint_settings settings = life.settings;
    for (EACH_INTEGRATOR(settings.integrator)) {
        settings.samples = 70;
        glint_image whole = test_scene_render(&life, &settings);
        uint64_t rays = glint_renderer_progress(life.renderer).rays;
        assert_true(rays > 70 * 37 * 21);
        assert_same_bits(render_in_parts(&settings, (uint32_t[]){70, 0}, INFINITY), &whole);
        assert_same_bits(render_in_parts(&settings, (uint32_t[]){1, 2, 64, 3, 0}, INFINITY), &whole);
        assert_int_equal(glint_renderer_progress(life.renderer).rays, rays);
        assert_same_bits(render_in_parts(&settings, (uint32_t[]){70, 0}, 0), &whole);
        /* A renderer that expects fewer samples has smaller queues, and cuts the picture into more batches. */
        settings.samples = 1;
        assert_same_bits(render_in_parts(&settings, (uint32_t[]){70, 0}, INFINITY), &whole);
        glint_image_destroy(&whole);
    }
}

TEST(another_seed_gives_other_noise)
{
    glint_settings settings = life.settings;
    for (EACH_INTEGRATOR(settings.integrator)) {
        glint_image first = test_scene_render(&life, &settings);
        settings.seed++;
        glint_image second = test_scene_render(&life, &settings);
        assert_memory_not_equal(first.rgb, second.rgb, sizeof(float[37 * 21][3]));
        assert_rgb_near(test_mean(&first), test_mean(&second), 0.01);
        glint_image_destroy(&first);
        glint_image_destroy(&second);
    }
}

TEST(a_restart_leaves_nothing_of_other_sizes_and_integrators)
{
    glint_settings settings = life.settings, other = life.settings;
    for (EACH_INTEGRATOR(settings.integrator)) {
        glint_image fresh = test_render(test_gpu(), life.scene, &settings);
        for (EACH_INTEGRATOR(other.integrator)) {
            bool is_same = other.integrator == settings.integrator;
            other.width = is_same ? 3 : 90, other.height = is_same ? 50 : 33;
            other.max_depth = is_same ? 2 : GLINT_MAX_WHITTED_DEPTH, other.samples = 3;
            glint_image between = test_scene_render(&life, &other);
            assert_int_equal(between.width, other.width);
            glint_image_destroy(&between);
            assert_same_bits(test_scene_render(&life, &settings), &fresh);
        }
        glint_image_destroy(&fresh);
    }
    assert_ok(glint_renderer_restart(life.renderer, &life.settings, &test_report));
    assert_int_equal(glint_renderer_progress(life.renderer).samples, 0);
    glint_image cleared = picture_of(life.renderer);
    assert_rgb_near(test_mean(&cleared), v3(0, 0, 0), 0);
    glint_image_destroy(&cleared);
}

TEST(a_refused_call_loses_nothing)
{
    glint_image before = test_scene_render(&life, &life.settings);
    glint_settings empty = life.settings;
    empty.width = 0;
    assert_int_equal(glint_renderer_restart(life.renderer, &empty, &test_report), GLINT_ERROR_INPUT);
    assert_refused(glint_renderer_advance(life.renderer, 0, 1, &test_report), "samples");
    assert_refused(glint_renderer_advance(life.renderer, GLINT_MAX_SAMPLES, 1, &test_report), "samples");
    assert_same_bits(picture_of(life.renderer), &before);
    glint_image_destroy(&before);
}

static bool always(void *user)
{
    (void)user;
    return true;
}

TEST(a_cancelled_renderer_gives_no_picture_until_it_is_restarted)
{
    glint_image before = test_scene_render(&life, &life.settings), spoilt;
    glint_report impatient = {.should_cancel = always};
    assert_int_equal(glint_renderer_advance(life.renderer, 8, INFINITY, &impatient), GLINT_CANCELLED);
    assert_refused(glint_renderer_read(life.renderer, &test_report, &spoilt), "restart");
    assert_same_bits(test_scene_render(&life, &life.settings), &before);
    glint_image_destroy(&before);
}

/* Straight down on the floor, where the lamp's light says which pixel is which. */
static glint_settings floor_view(uint32_t width, uint32_t height, glint_integrator integrator)
{
    glint_settings settings = test_settings(v3(1003.6, 0.5, 3), v3(1003.6, 0, 3));
    settings.width = width, settings.height = height, settings.samples = 4, settings.max_depth = 2;
    settings.camera.orthographic_height = height / fmax(width, height);
    settings.integrator = integrator;
    return settings;
}

TEST(every_pixel_of_any_size_of_picture_gets_its_own_samples)
{
    static const uint32_t sizes[][2] = {
        {1, 1}, {7, 3}, {9, 5}, {8, 4}, {1, 67}, {131, 1}, {163, 107}, {GLINT_MAX_IMAGE_SIDE, 1}, {1, 9001}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        glint_settings settings = floor_view(sizes[i][0], sizes[i][1], GLINT_INTEGRATOR_WHITTED);
        glint_image expected = test_render(test_cpu(), life.scene, &settings);
        glint_image actual = test_scene_render(&life, &settings);
        for (uint32_t p = 0; p < settings.width * settings.height; p++)
            assert_rgb_near(test_pixel(&actual, p, 0), test_pixel(&expected, p, 0), 1e-4);
        glint_image_destroy(&actual);
        glint_image_destroy(&expected);

        /* The sky: a lost or a doubled sample would show. */
        settings.integrator = GLINT_INTEGRATOR_PATH, settings.camera.target.y = 1, settings.samples = 3;
        actual = test_scene_render(&life, &settings);
        for (uint32_t p = 0; p < settings.width * settings.height; p++)
            assert_rgb_near(test_pixel(&actual, p, 0), v3(0.1, 0.2, 0.4), 1e-7);
        glint_image_destroy(&actual);
    }
}

TEST(samples_that_are_not_finite_are_counted_and_add_black)
{
    /* Under so bright and close a lamp, a floor's radiance overflows. Its edge halves the picture's middle column. */
    test_scene glare = test_scene_from_json(
        "'objects': [{'type': 'quad', 'u': [2e-9, 0, 0], 'v': [0, 0, -2e-9], 'material': {'specular': 0}}],"
        "'lights': [{'type': 'point', 'position': [1e-9, 1e-10, 0]}], 'environment': {'type': 'color', 'color': 1}");
    v3_store(v3_scale(v3(1, 1, 1), SCENE_MAX_INTENSITY), glare.scene->lights.items[0].intensity);
    glint_settings settings = test_settings(v3(1e-9, 1e-9, 0), v3(1e-9, 0, 0));
    settings.camera.orthographic_height = 1e-11, settings.width = 3, settings.height = 1, settings.samples = 64;
    for (EACH_INTEGRATOR(settings.integrator)) {
        glint_renderer *renderer = new_renderer(test_gpu(), glare.scene, &settings);
        assert_ok(glint_renderer_advance(renderer, settings.samples, INFINITY, &test_report));
        glint_image image = picture_of(renderer);
        assert_rgb_near(test_pixel(&image, 0, 0), v3(0, 0, 0), 0);
        assert_rgb_near(test_pixel(&image, 1, 0), v3(0.5, 0.5, 0.5), 0.05);
        assert_rgb_near(test_pixel(&image, 2, 0), v3(1, 1, 1), 0);
        assert_near((double)glint_renderer_progress(renderer).rejected, 64 * (2 - test_pixel(&image, 1, 0).x), 0);
        glint_image_destroy(&image);
        glint_renderer_destroy(renderer);
    }
    test_scene_destroy(&glare);
}

TEST(an_empty_scene_shows_its_environment)
{
    glint_scene *scene = new_scene();
    assert_ok(glint_image_create(1, 1, &test_report, &scene->environment.radiance));
    v3_store(v3(0.25, 0.5, 2), scene->environment.radiance.rgb);
    assert_ok(scene_finish(scene, &test_report));
    test_scene nothing = {scene, test_settings(v3(0, 0, 1), v3(0, 0, 0)), NULL};
    for (EACH_INTEGRATOR(nothing.settings.integrator)) {
        glint_image image = test_scene_render(&nothing, &nothing.settings);
        assert_rgb_near(test_mean(&image), v3(0.25, 0.5, 2), 0);
        glint_image_destroy(&image);
    }
    glint_pick pick;
    assert_ok(glint_renderer_pick(nothing.renderer, 8, 8, &test_report, &pick));
    assert_false(pick.hit);
    test_scene_destroy(&nothing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_do_not_depend_on_how_samples_are_split),
        cmocka_unit_test(another_seed_gives_other_noise),
        cmocka_unit_test(a_restart_leaves_nothing_of_other_sizes_and_integrators),
        cmocka_unit_test(a_refused_call_loses_nothing),
        cmocka_unit_test(a_cancelled_renderer_gives_no_picture_until_it_is_restarted),
        cmocka_unit_test(every_pixel_of_any_size_of_picture_gets_its_own_samples),
        cmocka_unit_test(samples_that_are_not_finite_are_counted_and_add_black),
        cmocka_unit_test(an_empty_scene_shows_its_environment),
    };
    int failures = cmocka_run_group_tests(tests, load_scene, NULL);
    test_scene_destroy(&life);
    return failures + test_close_devices();
}
