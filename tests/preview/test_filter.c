/* The guides and the filter, on one scene with a station for each question. */
#include "support/render.h"

enum { SIDE = 32, PIXELS = SIDE * SIDE };

/* Stations lie this far apart along X. */
static const double ghosts = 0, mirror = 1000, window = 2000, corner = 3000;

static test_scene world;
static glint_renderer *renderer;

static int open_world(void **state)
{
    (void)state;
    world = test_scene_from_json(
        "'environment': {'type': 'color', 'color': 0.5},"
        "'lights': [{'type': 'point', 'position': [0, 0, 2], 'intensity': 200}],"
        "'materials': {'grey': {'base_color': 0.5, 'specular': 0},"
        "  'board': {'specular': 0, 'textures': {'base_color': {'checker': [0.1, 0.9], 'scale': [4, 4]}}}},"
        "'objects': ["
        /* A bright plate before a dim wall that is like it in all else. */
        "{'type': 'quad', 'position': [0, 0, 0], 'u': [1, 0, 0], 'v': [0, 1, 0], 'material': 'grey'},"
        "{'type': 'quad', 'position': [0, 0, -40], 'u': [200, 0, 0], 'v': [0, 200, 0], 'material': 'grey'},"
        /* A board behind the camera, in a mirror; and one behind a slab of glass. */
        "{'type': 'quad', 'position': [1000, 0, 0], 'u': [8, 0, 0], 'v': [0, 8, 0],"
        "  'material': {'base_color': 0.5, 'metallic': 1, 'roughness': 0}},"
        "{'type': 'quad', 'position': [1000, 0, 6], 'u': [10, 0, 0], 'v': [0, 10, 0], 'material': 'board'},"
        "{'type': 'box', 'position': [2000, 0, 0], 'size': [8, 8, 0.01],"
        "  'material': {'base_color': 1, 'transmission': 1, 'roughness': 0}},"
        "{'type': 'quad', 'position': [2000, 0, -6], 'u': [10, 0, 0], 'v': [0, 10, 0], 'material': 'board'},"
        /* A wall under a deep roof, which is noisy. */
        "{'type': 'quad', 'position': [3000, 0, 0], 'u': [20, 0, 0], 'v': [0, 20, 0], 'material': 'grey'},"
        "{'type': 'quad', 'position': [3000, 3, 10], 'u': [20, 0, 0], 'v': [0, 0, 20], 'material': 'grey'}]");
    world.settings = test_settings(v3(0, 0, 4), v3(0, 0, 0));
    world.settings.width = world.settings.height = SIDE;
    world.settings.samples = 128;
    world.settings.max_depth = 4;
    return glint_renderer_create(test_gpu(), world.scene, &world.settings, &test_report, &renderer);
}

static int close_world(void **state)
{
    (void)state;
    glint_renderer_destroy(renderer);
    test_scene_destroy(&world);
    return 0;
}

/* Looks along -Z from four units away. */
static glint_settings view_from(double x)
{
    glint_settings settings = world.settings;
    settings.camera.eye.x = settings.camera.target.x = x;
    return settings;
}

typedef struct picture {
    float rgb[3 * PIXELS];
} picture;

typedef glint_result reader(glint_renderer *renderer, glint_report *report, glint_image *out);

static picture keep(glint_image *image)
{
    picture kept = {{0}};
    memcpy(kept.rgb, image->rgb, sizeof(float) * 3 * image->width * image->height);
    glint_image_destroy(image);
    return kept;
}

static picture take(reader *read)
{
    glint_image image;
    assert_ok(read(renderer, &test_report, &image));
    return keep(&image);
}

static picture take_pass(glint_pass pass)
{
    glint_image image;
    assert_ok(glint_renderer_read_pass(renderer, pass, &test_report, &image));
    return keep(&image);
}

static void advance(uint32_t samples)
{
    assert_ok(glint_renderer_advance(renderer, samples, INFINITY, &test_report));
}

static picture still(glint_settings settings, uint32_t samples, reader *read)
{
    assert_ok(glint_renderer_restart(renderer, &settings, &test_report));
    advance(samples);
    return take(read);
}

static picture moving(glint_settings settings)
{
    assert_ok(glint_renderer_move(renderer, &settings, &test_report));
    advance(1);
    return take(glint_renderer_read_preview);
}

/* The last of a dozen frames that slide to `x`. */
static picture slide_to(double x, double step)
{
    for (int left = 11; left > 0; left--)
        moving(view_from(x - left * step));
    return moving(view_from(x));
}

static double error_of(picture image, picture reference)
{
    glint_difference difference;
    assert_ok(glint_image_compare(&(glint_image){SIDE, SIDE, image.rgb}, &(glint_image){SIDE, SIDE, reference.rgb},
                                  &test_report, &difference));
    assert_int_equal(difference.not_finite, 0);
    return difference.relative_mse;
}

static double at(const picture *image, int x, int y)
{
    return image->rgb[3 * (size_t)(y * SIDE + x) + 1];
}

static void assert_same(picture a, picture b)
{
    assert_memory_equal(a.rgb, b.rgb, sizeof a.rgb);
}

#define assert_below(value, limit) assert_near(value, 0, limit)

/* Leaves the last moving frame's film in the renderer. */
static void assert_motion_is_clean(double x)
{
    picture converged = still(view_from(x), 256, glint_renderer_read), filtered = slide_to(x, 0.03);
    assert_below(error_of(filtered, converged), error_of(take(glint_renderer_read), converged) / 10);
    assert_below(error_of(filtered, converged), error_of(take(glint_renderer_denoise), converged));
}

TEST(moving_frames_have_a_tenth_of_the_error_and_gain_from_their_history)
{
    assert_motion_is_clean(corner);
    assert_motion_is_clean(mirror);
    assert_motion_is_clean(window);
}

TEST(moving_frames_take_fresh_random_numbers)
{
    moving(view_from(corner));
    picture first = take(glint_renderer_read);
    moving(view_from(corner));
    assert_true(error_of(take(glint_renderer_read), first) > 0.1);
}

/* The plate is some thirty times as bright as the wall. */
static void assert_no_ghost(picture shown, double x)
{
    picture converged = still(view_from(x), 16, glint_renderer_read);
    int checked = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 1; column < SIDE - 1; column++) {
            bool is_near_plate = false;
            for (int i = 0; i < 9; i++)
                is_near_plate |=
                    at(&converged, column + i % 3 - 1, (int)clamp(row + floor(i / 3.0) - 1, 0, SIDE - 1)) > 0.5;
            if (is_near_plate) continue;
            assert_near(at(&shown, column, row), at(&converged, column, row), 0.1);
            checked++;
        }
    assert_true(checked > PIXELS / 2);
}

TEST(a_disocclusion_and_a_cut_leave_no_ghost)
{
    picture before = slide_to(ghosts, 0);
    assert_true(at(&before, SIDE / 2, SIDE / 2) > 5);
    assert_no_ghost(moving(view_from(ghosts + 0.4)), ghosts + 0.4);
    assert_no_ghost(slide_to(ghosts + 0.5, 0.1), ghosts + 0.5);
    slide_to(ghosts, 0);
    assert_no_ghost(moving(view_from(ghosts + 3)), ghosts + 3);
}

TEST(a_change_of_lighting_drops_the_history)
{
    slide_to(corner, 0.03);
    glint_settings settings = view_from(corner);
    settings.max_depth = 2;
    picture shown = moving(settings);
    assert_same(shown, take(glint_renderer_denoise));
}

TEST(guides_go_on_through_mirrors_and_glass)
{
    const double stations[] = {mirror, window}, tints[] = {0.5, 0.96 * 0.96}, glints[] = {0, 1 - 0.96 * 0.96};
    for (int i = 0; i < 2; i++) {
        still(view_from(stations[i]), 4, glint_renderer_read);
        picture albedo = take_pass(GLINT_PASS_ALBEDO), depth = take_pass(GLINT_PASS_DEPTH);
        double left = at(&albedo, 13, 13), right = at(&albedo, 18, 13);
        assert_near(fmin(left, right), 0.1 * tints[i] + glints[i], 0.005);
        assert_near(fmax(left, right), 0.9 * tints[i] + glints[i], 0.005);
        assert_near(at(&depth, 5, 9), 10, 0.01);
        picture normal = take_pass(GLINT_PASS_NORMAL);
        assert_rgb_near(v3_load(normal.rgb), v3(0, 0, 1), 1e-4);
    }
}

TEST(passes_tell_objects_and_the_background_apart)
{
    still(view_from(ghosts), 1, glint_renderer_read);
    picture objects = take_pass(GLINT_PASS_OBJECT), cost = take_pass(GLINT_PASS_COST);
    assert_true(at(&objects, 16, 16) >= 1 && at(&objects, 0, 0) >= 1 && at(&objects, 16, 16) != at(&objects, 0, 0));
    assert_true(at(&cost, 16, 16) >= 1);
    picture sky = still(view_from(-1000), 1, glint_renderer_denoise);
    assert_near(at(&sky, 3, 4), 0.5, 1e-6);
    for (glint_pass pass = GLINT_PASS_ALBEDO; pass <= GLINT_PASS_OBJECT; pass++)
        assert_same(take_pass(pass), (picture){{0}});
}

TEST(at_rest_the_filter_fades_into_the_render)
{
    picture rendered = still(view_from(corner), 128, glint_renderer_read);
    slide_to(corner, 0.03);
    picture shown = still(view_from(corner), 32, glint_renderer_read_preview);
    double early_change = error_of(shown, take(glint_renderer_read));
    assert_true(early_change > 0);
    advance(95);
    assert_below(error_of(take(glint_renderer_read_preview), take(glint_renderer_read)), early_change / 1000);
    advance(1);
    assert_same(take(glint_renderer_read_preview), rendered);
}

TEST(denoising_keeps_the_brightness_and_depends_on_the_film_alone)
{
    picture converged = still(view_from(corner), 256, glint_renderer_read);
    glint_settings settings = view_from(corner);
    settings.first_sample = 256;
    picture denoised = still(settings, 8, glint_renderer_denoise), raw = take(glint_renderer_read);
    assert_below(error_of(denoised, converged), error_of(raw, converged) / 4);
    dvec3 mean = test_mean(&(glint_image){SIDE, SIDE, raw.rgb});
    assert_rgb_near(test_mean(&(glint_image){SIDE, SIDE, denoised.rgb}), mean, 0.01 * mean.y);

    const char *checkpoint = test_scratch_path("checkpoint.exr");
    assert_ok(glint_renderer_save(renderer, checkpoint, &test_report));
    slide_to(corner, 0.03);
    assert_ok(glint_renderer_restart(renderer, &settings, &test_report));
    assert_ok(glint_renderer_resume(renderer, checkpoint, &test_report));
    assert_same(take(glint_renderer_denoise), denoised);
}

static bool always(void *user)
{
    (void)user;
    return true;
}

TEST(a_cancelled_filter_spoils_nothing)
{
    /* A GPU does this in one submission, and so never asks. */
    picture denoised = still(view_from(mirror), 128, glint_renderer_denoise);
    still(view_from(mirror), 128, glint_renderer_read);
    glint_image image;
    glint_result result = glint_renderer_denoise(renderer, &(glint_report){.should_cancel = always}, &image);
    glint_image_destroy(&image);
    bool is_software = strcmp(glint_device_describe(test_gpu()).kind, "software") == 0;
    assert_int_equal(result, is_software ? GLINT_CANCELLED : GLINT_OK);
    assert_same(take(glint_renderer_denoise), denoised);
}

TEST(a_crop_has_the_guides_of_its_pixels)
{
    glint_settings settings = view_from(mirror);
    still(settings, 2, glint_renderer_read);
    picture whole = take_pass(GLINT_PASS_ALBEDO);
    settings.crop = (glint_rectangle){.y = 11, .width = SIDE, .height = 9};
    still(settings, 2, glint_renderer_read);
    picture part = take_pass(GLINT_PASS_ALBEDO);
    assert_memory_equal(part.rgb, &whole.rgb[(size_t)3 * SIDE * 11], sizeof(float) * 3 * SIDE * 9);
}

TEST(whitted_frames_are_steady_and_unfiltered)
{
    glint_settings settings = view_from(mirror);
    settings.integrator = GLINT_INTEGRATOR_WHITTED;
    picture rendered = still(settings, 1, glint_renderer_read);
    assert_same(moving(settings), rendered);
    assert_same(take(glint_renderer_denoise), rendered);
}

TEST(the_reference_and_unknown_passes_are_refused)
{
    glint_image image;
    assert_int_equal(glint_renderer_read_pass(renderer, GLINT_PASS_COUNT, &test_report, &image), GLINT_ERROR_INPUT);
    glint_renderer *reference;
    assert_ok(glint_renderer_create(test_cpu(), world.scene, &world.settings, &test_report, &reference));
    assert_int_equal(glint_renderer_denoise(reference, &test_report, &image), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "needs a Vulkan device");
    glint_renderer_destroy(reference);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_frames_have_a_tenth_of_the_error_and_gain_from_their_history),
        cmocka_unit_test(moving_frames_take_fresh_random_numbers),
        cmocka_unit_test(a_disocclusion_and_a_cut_leave_no_ghost),
        cmocka_unit_test(a_change_of_lighting_drops_the_history),
        cmocka_unit_test(guides_go_on_through_mirrors_and_glass),
        cmocka_unit_test(passes_tell_objects_and_the_background_apart),
        cmocka_unit_test(at_rest_the_filter_fades_into_the_render),
        cmocka_unit_test(denoising_keeps_the_brightness_and_depends_on_the_film_alone),
        cmocka_unit_test(a_cancelled_filter_spoils_nothing),
        cmocka_unit_test(a_crop_has_the_guides_of_its_pixels),
        cmocka_unit_test(whitted_frames_are_steady_and_unfiltered),
        cmocka_unit_test(the_reference_and_unknown_passes_are_refused),
    };
    int failures = cmocka_run_group_tests(tests, open_world, close_world);
    return failures + test_close_devices();
}
