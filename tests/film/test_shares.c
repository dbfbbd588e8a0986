/* A render in pieces, by checkpoint, by samples or by pixels, against the same render in one. */
#include "support/films.h"
#include "support/render.h"

#include "base/file.h"
#include "film/film.h"

#include <stdlib.h>

static const glint_integrator integrators[] = {GLINT_INTEGRATOR_PATH, GLINT_INTEGRATOR_WHITTED};

static test_scene load_box(void)
{
    test_scene box = {0};
    const glint_options options = {.width = 19, .height = 13, .samples = 37, .max_depth = 5};
    assert_ok(glint_scene_load(CORNELL_BOX, &options, &test_report, &box.scene, &box.settings));
    assert_ok(glint_renderer_create(test_device(), box.scene, &box.settings, &test_report, &box.renderer));
    return box;
}

/* `checkpoint` may be NULL. */
static const char *render_to(const char *name, const test_scene *box, glint_settings settings, const char *checkpoint)
{
    assert_ok(glint_renderer_restart(box->renderer, &settings, &test_report));
    if (checkpoint) assert_ok(glint_renderer_resume(box->renderer, checkpoint, &test_report));
    assert_ok(glint_renderer_run(box->renderer, NULL, NULL, &test_report));
    assert_int_equal(glint_renderer_progress(box->renderer).samples, settings.samples);
    assert_ok(glint_renderer_save(box->renderer, test_scratch_path(name), &test_report));
    return test_scratch_path(name);
}

static void assert_same_layers(const char *path, const char *other_path)
{
    glint_film film = test_read_film(path), other = test_read_film(other_path);
    assert_true(film.layer_count >= 3 && film.layer_count == other.layer_count);
    for (uint32_t i = 0; i < film.layer_count; i++)
        assert_memory_equal(film.layers[i].values, other.layers[i].values,
                            film_value_count(&film, &film.layers[i]) * sizeof(float));
    glint_film_destroy(&film);
    glint_film_destroy(&other);
}

TEST(a_resumed_render_has_the_same_bits)
{
    test_scene box = load_box();
    for (size_t i = 0; i < COUNT_OF(integrators); i++) {
        glint_settings settings = box.settings;
        settings.integrator = integrators[i];
        settings.first_sample = 5, settings.crop = (glint_rectangle){1, 2, 17, 9};
        const char *unbroken = render_to("unbroken.exr", &box, settings, NULL), *checkpoint = NULL;
        for (settings.samples = 1; settings.samples <= 37; settings.samples += 12, settings.look.exposure++)
            checkpoint = render_to("checkpoint.exr", &box, settings, checkpoint);
        assert_same_layers(checkpoint, unbroken);
    }
    test_scene_destroy(&box);
}

TEST(merged_shares_are_the_single_render_up_to_rounding)
{
    test_scene box = load_box();
    for (size_t i = 0; i < COUNT_OF(integrators); i++) {
        glint_settings share = box.settings;
        share.integrator = integrators[i];
        glint_film single = test_read_film(render_to("single.exr", &box, share, NULL)), merged;
        const char *parts[2];
        share.samples = 7;
        parts[1] = render_to("early.exr", &box, share, NULL);
        share.first_sample = 7, share.samples = 30;
        parts[0] = render_to("late.exr", &box, share, NULL);
        assert_ok(glint_film_merge(parts, 2, &test_report, &merged));
        assert_int_equal(merged.layer_count, 1);
        const float *expected = glint_film_layer(&single, "")->values, *actual = merged.layers[0].values;
        for (int j = 0; j < 3 * 19 * 13; j++)
            assert_near(actual[j], expected[j], 4e-7 * expected[j]);
        glint_film_destroy(&single);
        glint_film_destroy(&merged);
    }
    test_scene_destroy(&box);
}

TEST(a_crop_has_the_bits_of_the_whole_picture)
{
    test_scene box = load_box();
    for (size_t i = 0; i < COUNT_OF(integrators); i++) {
        glint_settings settings = box.settings;
        settings.integrator = integrators[i];
        glint_image whole = test_scene_render(&box, &settings);
        settings.crop = (glint_rectangle){3, 6, 11, 7};
        glint_image crop = test_scene_render(&box, &settings);
        assert_true(crop.width == 11 && crop.height == 7 && test_mean(&crop).x > 0.01);
        for (uint32_t y = 0; y < crop.height; y++)
            assert_memory_equal(crop.rgb + 3 * 11 * y, whole.rgb + 3 * (19 * (y + 6) + 3), sizeof(float[11][3]));
        glint_image_destroy(&whole);
        glint_image_destroy(&crop);
    }
    test_scene_destroy(&box);
}

static void assert_not_resumed(const test_scene *box, const glint_settings *settings, const char *path,
                               const char *cause)
{
    assert_ok(glint_renderer_restart(box->renderer, settings, &test_report));
    assert_bad_input(glint_renderer_resume(box->renderer, path, &test_report), cause);
    assert_int_equal(glint_renderer_progress(box->renderer).samples, 0);
}

#define assert_change_refused(field, value, cause)             \
    do {                                                       \
        glint_settings changed = box.settings;                 \
        changed.field = value;                                 \
        assert_not_resumed(&box, &changed, checkpoint, cause); \
    } while (0)

TEST(a_checkpoint_of_other_settings_is_refused)
{
    test_scene box = load_box();
    box.settings.samples = 2;
    const char *checkpoint = render_to("checkpoint.exr", &box, box.settings, NULL);
    assert_change_refused(width, 20, "its size is 19x13, not 20x13");
    assert_change_refused(crop, ((glint_rectangle){1, 0, 18, 13}), "its crop is 19x13+0+0, not 18x13+1+0");
    assert_change_refused(seed, 4000000000, "its seed is 0, not 4000000000");
    assert_change_refused(max_depth, 6, "its max-depth is 5, not 6");
    assert_change_refused(integrator, GLINT_INTEGRATOR_WHITTED, "its integrator is path, not whitted");
    assert_change_refused(fresnel, GLINT_FRESNEL_EXACT, "its fresnel is schlick, not exact");
    assert_change_refused(environment_rotation, 0.5, "its env-rotation is 0, not 0.5");
    assert_change_refused(camera.eye.z, 3.900000001, "its eye is 0,1,3.9, not 0,1,3.900000001");
    assert_change_refused(camera.target.x, 1, "its target");
    assert_change_refused(camera.up.x, 1, "its camera-up");
    assert_change_refused(camera.fov, 39, "its fov");
    assert_change_refused(camera.orthographic_height, 2, "its orthographic");
    assert_change_refused(camera.focus_distance, 77, "its focus");
    assert_change_refused(first_sample, 2, "its first sample is 0, not 2");
    assert_change_refused(samples, 1, "holds 2 samples a pixel, more than the 1 asked for");
    test_scene_destroy(&box);
}

static const char *with_attribute(const char *path, const char *name, const char *text)
{
    glint_film film = test_read_film(path);
    assert_ok(glint_film_set_attribute(&film, name, text, &test_report));
    assert_ok(glint_film_write(&film, NULL, test_scratch_path("edited.exr"), &test_report));
    glint_film_destroy(&film);
    return test_scratch_path("edited.exr");
}

TEST(a_damaged_or_foreign_checkpoint_is_refused)
{
    test_scene box = load_box();
    box.settings.samples = 2;
    const glint_settings *same = &box.settings;
    const char *checkpoint = render_to("checkpoint.exr", &box, box.settings, NULL);
    assert_not_resumed(&box, same, with_attribute(checkpoint, "checkpoint.version", "2"), "its format is version 2");
    assert_not_resumed(&box, same, with_attribute(checkpoint, "version", "0.0.1"), "its version is 0.0.1");
    assert_not_resumed(&box, same, with_attribute(checkpoint, "frame", "3"), "its frame is 3, not absent");
    assert_not_resumed(&box, same, with_attribute(checkpoint, "samples", "0-0"), "damaged");
    const char *other = test_device() == test_cpu() ? "vulkan" : "reference";
    assert_not_resumed(&box, same, with_attribute(checkpoint, "renderer", other), "its renderer is");

    file_bytes file;
    assert_ok(file_read(checkpoint, &test_report, &file));
    for (size_t size = 0; size < file.size; size += 397)
        assert_not_resumed(&box, same, test_write_bytes("short.exr", file.data, size), "cannot resume");
    file.data[file.size - 5] ^= 1;
    assert_not_resumed(&box, same, test_write_bytes("flipped.exr", file.data, file.size), "damaged");
    free(file.data);

    assert_ok(glint_renderer_resume(box.renderer, with_attribute(checkpoint, "device", "another GPU"), &test_report));
    assert_contains(test_notes, "made on another GPU");
    test_scene_destroy(&box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_render_has_the_same_bits),
        cmocka_unit_test(merged_shares_are_the_single_render_up_to_rounding),
        cmocka_unit_test(a_crop_has_the_bits_of_the_whole_picture),
        cmocka_unit_test(a_checkpoint_of_other_settings_is_refused),
        cmocka_unit_test(a_damaged_or_foreign_checkpoint_is_refused),
    };
    return test_run_on_both_devices(tests);
}
