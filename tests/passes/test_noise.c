/* Adaptive sampling, on a glowing veil in front of nothing. A sample meets it or not by chance, so the true picture is
   known: each pixel that it covers is its alpha times its glow. */
#include "films.h"

enum { WIDTH = 93, HEIGHT = 14, VEILED_WIDTH = 16 };
#define LEVEL 0.05

static test_scene veil(double alpha, double glow, int veiled_width)
{
    test_scene loaded = test_scene_from_json(
        "'cameras': [{'eye': [%g, 0, 5], 'target': [%g, 0, 0], 'orthographic_height': %d}],"
        "'materials': {'veil': {'base_color': 0, 'specular': 0, 'alpha': %g, 'emission': %g}},"
        "'objects': [{'type': 'quad', 'u': [%d, 0, 0], 'v': [0, 99, 0], 'material': 'veil'}],"
        "'environment': {'type': 'none'}, 'render': {'size': [%d, %d], 'spp': 65536, 'max_depth': 1}",
        WIDTH / 2.0, WIDTH / 2.0, HEIGHT, alpha, glow, 2 * veiled_width, WIDTH, HEIGHT);
    loaded.settings.noise = LEVEL;
    return loaded;
}

static double veiled_mean(const glint_film *film, int veiled_width)
{
    double sum = 0;
    for (int i = 0; i < veiled_width * HEIGHT; i++)
        sum += *layer_pixel(film, "", i % veiled_width, i / veiled_width);
    return sum / veiled_width / HEIGHT;
}

/* As `glint compare` would find it against the truth. */
static double veiled_error(const glint_film *film, double truth)
{
    double sum = 0;
    for (int i = 0; i < VEILED_WIDTH * HEIGHT; i++)
        sum += pow(*layer_pixel(film, "", i % VEILED_WIDTH, i / VEILED_WIDTH) - truth, 2);
    return sqrt(sum / VEILED_WIDTH / HEIGHT / (truth * truth + 0.01));
}

TEST(the_target_is_reached_with_under_half_of_the_samples_that_even_sampling_needs)
{
    test_scene loaded = veil(0.25, 4, VEILED_WIDTH);
    glint_film film = finished_film(restarted(&loaded, &loaded.settings));
    glint_noise noise = glint_renderer_noise(loaded.renderer);
    assert_near(noise.unfinished, 0, 0);
    assert_true(noise.level <= LEVEL);
    assert_true(veiled_error(&film, 1) <= 1.1 * LEVEL); /* 224 pixels know their error to 5% */
    assert_true(veiled_error(&film, 1) >= 0.7 * LEVEL);
    glint_film_destroy(&film);

    glint_settings even = loaded.settings;
    even.noise = 0, even.samples = (uint32_t)(2 * noise.mean_samples);
    film = finished_film(restarted(&loaded, &even));
    assert_true(veiled_error(&film, 1) > 1.1 * LEVEL);
    glint_film_destroy(&film);
    test_scene_destroy(&loaded);
}

/* At the first chance to stop, a third of these tiles have seen no light at all. */
TEST(rarely_lit_tiles_are_not_left_black)
{
    test_scene loaded = veil(0.0005, 40, WIDTH);
    loaded.settings.samples = 512;
    glint_film film = finished_film(restarted(&loaded, &loaded.settings));
    assert_near(glint_renderer_noise(loaded.renderer).mean_samples, 512, 0);
    assert_near(veiled_mean(&film, WIDTH), 0.02, 0.0044); /* four standard errors */
    glint_film_destroy(&film);
    test_scene_destroy(&loaded);
}

TEST(the_level_is_of_the_exposed_picture)
{
    test_scene loaded = veil(0.25, 4.0 / 1024, VEILED_WIDTH);
    loaded.settings.look.exposure = 10, loaded.settings.noise = 0.1;
    glint_film film = finished_film(restarted(&loaded, &loaded.settings));
    assert_in_range(glint_renderer_progress(loaded.renderer).samples, 297, 512); /* 3 / 1.01 / 0.1^2 at least */
    glint_film_destroy(&film);
    test_scene_destroy(&loaded);
}

TEST(steps_limits_and_checkpoints_change_no_bit)
{
    test_scene loaded = veil(0.25, 4, VEILED_WIDTH);
    glint_settings settings = loaded.settings;
    settings.noise = 0.12, settings.has_passes = true;
    glint_film whole = finished_film(restarted(&loaded, &settings));
    assert_near(*layer_pixel(&whole, GLINT_LAYER_SAMPLES, WIDTH - 1, HEIGHT - 1), 64, 0);
    assert_true(*layer_pixel(&whole, GLINT_LAYER_SAMPLES, 0, 0) > 160);
    assert_near(layer_pixel(&whole, "", WIDTH - 1, HEIGHT - 1)[3], 1, 0);

    const char *path = test_scratch_path("checkpoint.exr");
    const uint32_t limits[] = {5, 64, 101, 65536, 65536};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        settings.samples = limits[i];
        glint_renderer *renderer = restarted(&loaded, &settings);
        if (i > 0) assert_ok(glint_renderer_resume(renderer, path, &test_report));
        while (glint_renderer_fraction(renderer) < 1) {
            uint32_t left = limits[i] - glint_renderer_progress(renderer).samples;
            assert_ok(glint_renderer_advance(renderer, left < 11 ? left : 11, INFINITY, &test_report));
        }
        assert_ok(glint_renderer_save(renderer, path, &test_report));
    }
    assert_ok(glint_renderer_advance(loaded.renderer, 1, INFINITY, &test_report));
    glint_film resumed = finished_film(loaded.renderer);
    assert_films_agree(&resumed, &whole, 0);

    settings.noise = 0.1;
    assert_int_equal(glint_renderer_resume(restarted(&loaded, &settings), path, &test_report), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "noise is 0.12, not 0.1");
    glint_film_destroy(&whole);
    glint_film_destroy(&resumed);
    test_scene_destroy(&loaded);
}

TEST(the_filter_knows_that_tiles_have_different_samples)
{
    test_scene loaded = test_scene_from_json(
        "'cameras': [{'eye': [0, 0, 5], 'target': [0, 0, 0], 'orthographic_height': 4}],"
        "'materials': {'veil': {'base_color': 0, 'specular': 0, 'alpha': 0.75}},"
        "'objects': [{'type': 'quad', 'position': [-32, 0, 0], 'u': [16, 0, 0], 'v': [0, 9, 0], 'material': 'veil'}],"
        "'environment': {'type': 'color', 'color': 2}, 'render': {'size': [64, 4], 'spp': 4096, 'max_depth': 1}");
    loaded.settings.noise = 0.1;
    glint_film film = finished_film(restarted(&loaded, &loaded.settings));
    assert_true(glint_renderer_progress(loaded.renderer).samples > 128);
    assert_ok(glint_film_denoise(&film, loaded.renderer, &(glint_denoise_desc){"none"}, &test_report));
    assert_rgb_near(layer_rgb(&film, "", 60, 2), v3(2, 2, 2), 0.01);
    glint_film_destroy(&film);
    test_scene_destroy(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_is_reached_with_under_half_of_the_samples_that_even_sampling_needs),
        cmocka_unit_test(rarely_lit_tiles_are_not_left_black),
        cmocka_unit_test(the_level_is_of_the_exposed_picture),
        cmocka_unit_test(steps_limits_and_checkpoints_change_no_bit),
        cmocka_unit_test(the_filter_knows_that_tiles_have_different_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
