/* The options that finish a frame, as a user gives them. GLINT_TEST_OIDN names Open Image Denoise, if it is there. */
#include "films.h"

#include "support/program.h"

#include <stdlib.h>

#define RENDER_BOX "render", box, "--size", "32x32"

static const char box[] = GLINT_SOURCE_DIR "/scenes/cornell-box.json";

static void assert_says(program_result result, int status, const char *text)
{
    assert_status(result, status);
    assert_contains(result.err, text);
}

static glint_film read_film(const char *path)
{
    glint_film film;
    assert_ok(glint_film_read(path, &test_report, &film));
    return film;
}

TEST(what_cannot_be_done_is_refused_by_name)
{
    const char *exr = test_scratch_path("no.exr"), *jpg = test_scratch_path("no.jpg");
    setenv("GLINT_OIDN", "none", 1);
    assert_says(run_glint(RENDER_BOX, "--passes", "-o", jpg), 2, "--passes needs an .exr");
    assert_says(run_glint(RENDER_BOX, "--transparent", "-o", jpg), 2, "--transparent needs a .png or .exr");
    assert_says(run_glint(RENDER_BOX, "--noise", "0", "-o", exr), 2, "--noise");
    assert_says(run_glint(RENDER_BOX, "--noise", "0.1", "--first-sample", "0", "--spp", "4", "-o", exr), 2,
                "--noise cannot go with --first-sample");
    assert_says(run_glint(RENDER_BOX, "--denoise", "--first-sample", "4", "--spp", "4", "-o", exr), 2, "glint merge");
    assert_says(run_glint(RENDER_BOX, "--device", "cpu", "--passes", "-o", exr), 2, "cannot render with passes");
    assert_says(run_glint(RENDER_BOX, "--device", "cpu", "--noise", "0.1", "-o", exr), 2, "with a noise target");
    assert_says(run_glint(RENDER_BOX, "--device", "cpu", "--denoise", "-o", exr), 2, "needs Open Image Denoise");
    assert_says(run_glint(RENDER_BOX, "--device", "cpu", "--integrator", "whitted", "--transparent", "-o", exr), 2,
                "whitted integrator cannot render with a transparent background");
    assert_says(run_glint("merge", "part.exr", "--denoise", "-o", exr), 2, "needs Open Image Denoise");
    setenv("GLINT_OIDN", box, 1);
    assert_says(run_glint(RENDER_BOX, "--device", "cpu", "--denoise", "-o", exr), 2, "cannot load Open Image Denoise");
}

/* Over the pixels that the lamp's outline does not cross. */
static double error_of(const glint_film *film, const char *layer, const glint_film *truth)
{
    double sum = 0;
    for (uint32_t i = 8 * 32; i < 32 * 32; i++) {
        double wanted = *layer_pixel(truth, "", i % 32, i / 32);
        sum += pow(*layer_pixel(film, layer, i % 32, i / 32) - wanted, 2) / (wanted * wanted + 0.01);
    }
    return sum;
}

static void assert_is_denoised(const char *path, const char *denoiser)
{
    const char *truth_path = test_scratch_path("truth.exr");
    assert_status(run_glint(RENDER_BOX, "--device", "cpu", "--spp", "128", "-o", truth_path), 0);
    glint_film film = read_film(path), truth = read_film(truth_path);
    assert_string_equal(glint_film_attribute(&film, "denoiser"), denoiser);
    assert_true(error_of(&film, "", &truth) < 0.6 * error_of(&film, GLINT_LAYER_NOISY, &truth));
    glint_film_destroy(&film);
    glint_film_destroy(&truth);
    assert_says(run_glint("merge", path, "-o", test_scratch_path("merged.exr")), 2, "it is denoised");
}

TEST(without_open_image_denoise_the_viewers_filter_runs)
{
    const char *path = test_scratch_path("filtered.exr");
    setenv("GLINT_OIDN", "none", 1);
    assert_says(run_glint(RENDER_BOX, "--spp", "4", "--passes", "--denoise", "-o", path), 0,
                "denoised with the viewer's filter");
    assert_is_denoised(path, "the viewer's filter");
}

TEST(open_image_denoise_runs_on_a_render_and_on_a_merge)
{
    const char *library = getenv("GLINT_TEST_OIDN"), *path = test_scratch_path("oidn.exr");
    const char *part = test_scratch_path("part.exr");
    if (!library) {
        skip();
        return;
    }
    setenv("GLINT_OIDN", library, 1);
    assert_says(run_glint(RENDER_BOX, "--spp", "4", "--passes", "--denoise", "-o", path), 0,
                "denoised with Open Image Denoise");
    assert_is_denoised(path, "Open Image Denoise");
    assert_status(run_glint(RENDER_BOX, "--spp", "4", "--passes", "-o", part), 0);
    assert_status(run_glint("merge", part, "--denoise", "-o", path), 0);
    assert_is_denoised(path, "Open Image Denoise");
}

TEST(a_render_says_whether_it_reached_its_noise_target)
{
    const char *path = test_scratch_path("noise.png");
    assert_says(run_glint(RENDER_BOX, "--noise", "0.5", "-o", path), 0, "reached noise 0.5 with 64.0 spp on average");
    assert_says(run_glint(RENDER_BOX, "--noise", "0.01", "--spp", "2", "-o", path), 0,
                "100% of the picture is still short of noise 0.01");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_be_done_is_refused_by_name),
        cmocka_unit_test(without_open_image_denoise_the_viewers_filter_runs),
        cmocka_unit_test(open_image_denoise_runs_on_a_render_and_on_a_merge),
        cmocka_unit_test(a_render_says_whether_it_reached_its_noise_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
