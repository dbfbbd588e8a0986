/* When daylight is added, and what exposure is chosen. */
#include "loading.h"

#include <omp.h>

static const obj_box cube = {"grey", {-1, -1, -1}, {1, 1, 1}}, room = {"grey", {-3, 0, -3}, {3, 3, 3}};
static const glint_options indoors = {
    .has_eye = true, .eye = {0, 1.5, 2.5}, .has_target = true, .target = {0, 1, 0}, .fov = 60};

static bool has_daylight(const glint_scene *scene)
{
    return scene->environment.radiance.rgb && strstr(test_notes, "built-in daylight");
}

TEST(a_model_with_no_lights_gets_daylight_and_keeps_its_shade)
{
    const obj_box boxes[] = {cube, {"black", cube.lower, cube.upper}};
    for (int i = 0; i < 2; i++) {
        glint_settings s;
        assert_true(has_daylight(load(write_boxes(&boxes[i], 1, 0), (glint_options){0}, &s)));
        assert_near(s.look.exposure, 0, 0);
        assert_contains(test_notes, "exposure: +0 stops");
    }
}

TEST(inspecting_a_file_adds_nothing)
{
    glint_scene_info info = glint_scene_describe(load(write_boxes(&cube, 1, 0), (glint_options){0}, NULL));
    assert_true(info.triangles == 12 && info.lights == 0 && !info.has_environment);
    assert_string_equal(test_notes, "");
}

TEST(a_glowing_button_is_no_lighting)
{
    glint_settings s;
    const obj_box gadget[] = {cube, {"glow", {0, 0, 1}, {0.2, 0.2, 1.1}}};
    assert_true(has_daylight(load(write_boxes(gadget, 2, 10), (glint_options){0}, &s)));
    const obj_box hall[] = {room, {"glow", {0, 1, -2.9}, {0.05, 1.05, -2.85}}};
    assert_true(has_daylight(load(write_boxes(hall, 2, 5), indoors, &s)));
}

TEST(a_room_lit_in_any_unit_keeps_its_light_and_looks_the_same)
{
    const obj_box boxes[] = {room, {"glow", {-0.5, 2.5, -0.5}, {0.5, 2.6, 0.5}}};
    glint_settings first, s;
    load(write_boxes(boxes, 2, 16), indoors, &first);
    assert_near(first.look.exposure, 0, 2);
    for (int stops = -12; stops <= 12; stops += 24) {
        assert_false(has_daylight(load(write_boxes(boxes, 2, ldexp(16, stops)), indoors, &s)));
        assert_contains(test_notes, "lighting: the file's own");
        assert_near(s.look.exposure, first.look.exposure - stops, 0);
    }
}

TEST(a_slender_lamp_gets_daylight)
{
    const obj_box tube = {"glow", {0, 0, 0}, {0.1, 1, 0.1}};
    glint_settings s;
    assert_true(has_daylight(load(write_boxes(&tube, 1, 2), (glint_options){0}, &s)));
}

TEST(daylight_matches_strong_lights_from_any_view)
{
    const obj_box wall[] = {{"glow", {0, 0, 0}, {1, 2, 0.01}}, {"grey", {1, 0, 0}, {3, 2, 0.01}}};
    glint_settings s;
    float usual_sun = load(write_boxes(wall, 2, 2), (glint_options){0}, &s)->lights.items[0].intensity[0];
    assert_near(s.look.exposure, 0, 0);
    const glint_scene *scene = load(write_boxes(wall, 2, 2048), (glint_options){0}, &s);
    assert_near(s.look.exposure, -11, 0);
    assert_near(scene->lights.items[0].intensity[0], 2048 * usual_sun, 0);
    assert_near(scene->environment.radiance.rgb[0] / 2048, 0.3, 0.1);

    glint_options away = indoors;
    away.target.z = 9, away.daylight = GLINT_DAYLIGHT_ON;
    assert_near(load(write_boxes(wall, 2, 2048), away, &s)->lights.items[0].intensity[0], 2048 * usual_sun, 0);
}

TEST(a_camera_that_misses_the_model_gets_a_note)
{
    glint_options options = indoors;
    glint_settings s;
    load(write_boxes(&cube, 1, 0), options, &s);
    assert_null(strstr(test_notes, "none of the model is in view"));
    options.target.z = 9;
    load(write_boxes(&cube, 1, 0), options, &s);
    assert_contains(test_notes, "none of the model is in view");
}

TEST(the_choice_ignores_threads_seed_depth_and_resolution)
{
    const obj_box boxes[] = {room, {"glow", {-0.5, 2.5, -0.5}, {0.5, 2.6, 0.5}}};
    glint_settings first, s;
    load(write_boxes(boxes, 2, 3), indoors, &first);
    glint_options options = indoors;
    options.has_seed = true, options.seed = 9, options.max_depth = 1, options.width = 32, options.height = 18;
    int threads = omp_get_max_threads();
    omp_set_num_threads(3);
    load(write_boxes(boxes, 2, 3), options, &s);
    omp_set_num_threads(threads);
    assert_near(s.look.exposure, first.look.exposure, 0);
}

TEST(a_sealed_room_gets_a_lamp)
{
    glint_settings s;
    const glint_scene *scene = load(write_boxes(&room, 1, 0), indoors, &s);
    assert_contains(test_notes, "a lamp at the camera");
    assert_near(scene->lights.items[scene->lights.count - 1].position.z, indoors.eye.z, 0);
    assert_near(s.look.exposure, 1, 1);

    /* The same lamp can be asked for from anywhere. */
    float intensity = scene->lights.items[scene->lights.count - 1].intensity[0];
    glint_options elsewhere = {
        .daylight = GLINT_DAYLIGHT_OFF, .has_lamp = true, .lamp = glint_scene_describe(scene).lamp};
    scene = load(write_boxes(&room, 1, 0), elsewhere, &s);
    assert_int_equal(scene->lights.count, 1);
    assert_near(scene->lights.items[0].position.z, indoors.eye.z, 0);
    assert_near(scene->lights.items[0].intensity[0], intensity, 0);
}

TEST(a_stated_sun_asks_for_daylight)
{
    const char *model = write_boxes(&(obj_box){"glow", cube.lower, cube.upper}, 1, 1);
    glint_settings s;
    assert_false(glint_scene_describe(load(model, (glint_options){0}, &s)).has_daylight);
    const glint_scene *scene = load(model, (glint_options){.has_sun = true, .sun = {3, 4, 0}}, &s);
    assert_near(scene->lights.items[0].direction.x, -0.6, 1e-15);
    assert_near(glint_scene_describe(scene).sun.y, 4, 0);
    assert_load_fails(model, (glint_options){.has_sun = true}, "sun's direction is zero");
}

TEST(a_stated_environment_replaces_daylight_and_is_metered)
{
    const char *model = write_boxes(&cube, 1, 0), *sky = test_scratch_path("sky.pfm");
    glint_image bright = {1, 1, (float[]){100, 100, 100}};
    assert_ok(glint_image_write(&bright, (glint_look){0}, sky, &test_report));
    glint_settings s;
    const glint_scene *scene = load(model, (glint_options){.environment = sky}, &s);
    assert_true(scene->lights.count == 0 && scene->environment.radiance.rgb[0] == 100);
    assert_near(100 * exp2f(s.look.exposure), 0.35, 0.15);

    scene = load(model, (glint_options){.environment = "none"}, &s);
    assert_true(scene->lights.count == 0 && !scene->environment.radiance.rgb);
    assert_contains(test_notes, "the picture is black");
    assert_load_fails(model, (glint_options){.environment = "absent.hdr"}, "absent.hdr");
}

TEST(a_dark_background_does_not_burn_out_the_model)
{
    const char *model = write_boxes(&(obj_box){"glow", cube.lower, cube.upper}, 1, 4);
    const char *sky = test_scratch_path("night.pfm");
    glint_image dim = {1, 1, (float[]){0.001f, 0.001f, 0.001f}};
    assert_ok(glint_image_write(&dim, (glint_look){0}, sky, &test_report));
    glint_settings s;
    load(model, (glint_options){.environment = sky}, &s);
    assert_near(4 * exp2f(s.look.exposure), 0.5, 0.05);
}

TEST(real_models_get_the_light_that_suits_them)
{
    const struct {
        const char *name;
        bool needs_daylight;
    } cases[] = {{"bench/cornell-box.glb", false},
                 {"bench/veach-mis.glb", false},
                 {"meshes/cornell/CornellBox-Water.obj", false},
                 {"gltf/LightsPunctualLamp/LightsPunctualLamp.gltf", true},
                 {"gltf/ClearCoatTest/ClearCoatTest.glb", true}};
    glint_settings s;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(has_daylight(load(test_data_path(cases[i].name), (glint_options){0}, &s)),
                         cases[i].needs_daylight);
}

TEST(the_sun_finds_a_window)
{
    glint_settings s;
    const glint_scene *scene = load(test_data_path("bench/breakfast-room.glb"), (glint_options){0}, &s);
    const dvec3 authors_sun = {0.887, 0.289, 0.360};
    assert_true(-v3_dot(scene->lights.items[0].direction, authors_sun) > cos(to_radians(25)));
    assert_near(s.look.exposure, 3, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_with_no_lights_gets_daylight_and_keeps_its_shade),
        cmocka_unit_test(inspecting_a_file_adds_nothing),
        cmocka_unit_test(a_glowing_button_is_no_lighting),
        cmocka_unit_test(a_room_lit_in_any_unit_keeps_its_light_and_looks_the_same),
        cmocka_unit_test(a_slender_lamp_gets_daylight),
        cmocka_unit_test(daylight_matches_strong_lights_from_any_view),
        cmocka_unit_test(a_camera_that_misses_the_model_gets_a_note),
        cmocka_unit_test(the_choice_ignores_threads_seed_depth_and_resolution),
        cmocka_unit_test(a_sealed_room_gets_a_lamp),
        cmocka_unit_test(a_stated_sun_asks_for_daylight),
        cmocka_unit_test(a_stated_environment_replaces_daylight_and_is_metered),
        cmocka_unit_test(a_dark_background_does_not_burn_out_the_model),
        cmocka_unit_test(real_models_get_the_light_that_suits_them),
        cmocka_unit_test(the_sun_finds_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
