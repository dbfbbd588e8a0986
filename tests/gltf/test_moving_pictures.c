/* A renderer that follows a scene shows what a new one shows of a still of it. */
#include "gltf/keyframes.h"
#include "support/render.h"

#include <stdlib.h>

enum { FLOOR, SLIDER, GROWER, LAMP, JOINT, GLOW, PANE, SKINNED };

static void add_box_mesh(void)
{
    sample_add_accessor("meshes/3/primitives/0/attributes/POSITION", 3,
                        FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1));
    sample_add_accessor("meshes/3/primitives/0/indices", 1,
                        UINT8S(0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2,
                               1, 3, 7, 1, 7, 5));
    sample_set("meshes/3/primitives/0/material", "2");
}

/* Every kind of thing that can move, before a wall, as it is at a time from 0 to 1. */
static void start_room(double t)
{
    sample_start();
    sample_set("materials",
               "[{'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorFactor': [0.8, 0.6, 0.4, 1]}},"
               " {'emissiveFactor': [1, 1, 1], 'doubleSided': true}, {'pbrMetallicRoughness': {'metallicFactor': 0, "
               "'roughnessFactor': 0},"
               " 'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}, 'KHR_materials_volume':"
               " {'thicknessFactor': 1, 'attenuationDistance': 1, 'attenuationColor': [0.2, 0.9, 0.9]}}}]");
    sample_set(PRIMITIVE "/material", "0");
    sample_set("meshes/1/primitives/0", "{'attributes': {'POSITION': 0}, 'material': 1}");
    sample_set("meshes/2/primitives/0", "{'attributes': {'POSITION': 0}, 'material': 0}");
    sample_add_accessor("meshes/2/primitives/0/attributes/NORMAL", 3, FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1));
    sample_add_accessor("meshes/2/primitives/0/attributes/JOINTS_0", 4, UINT8S([11] = 0));
    sample_add_accessor("meshes/2/primitives/0/attributes/WEIGHTS_0", 4, FLOATS(1, [4] = 1, [8] = 1, [11] = 0));
    sample_add_accessor("meshes/2/primitives/0/targets/0/POSITION", 3, FLOATS([3] = 1, [8] = 0.5f));
    sample_add_accessor("meshes/2/primitives/0/targets/0/NORMAL", 3, FLOATS(1, 0, 0, 1, 0, 0, 1, 0, 0));
    add_box_mesh();
    sample_set("extensions/KHR_lights_punctual/lights/0", "{'type': 'point', 'intensity': 8}");
    sample_set("skins/0/joints", "[%d]", JOINT);
    sample_set(
        "nodes",
        "[{'mesh': 0, 'translation': [-5, -5, -1], 'scale': [20, 20, 1]}, {'mesh': 0, 'translation': [%g, 0.5, 0]},"
        " {'mesh': 0, 'translation': [0.5, -1.5, 0], 'scale': [%g, %g, %g]},"
        " {'translation': [%g, 0, 2], 'extensions': {'KHR_lights_punctual': {'light': 0}}}, {'translation': [-1.7, %g, "
        "0]},"
        " {'mesh': 1, 'translation': [%g, -0.47, -0.5]}, {'mesh': 3, 'translation': [-1, 0, 0.6], 'scale': [1.5, "
        "1.5, "
        "%g]},"
        " {'mesh': 2, 'skin': 0, 'weights': [%g]}]",
        2 * t - 1.5, t, t, t, 2 * t - 1, t - 1.8, 1 - 2 * t, 0.0625 + t, t);
}

static void animate_room(void)
{
    start_room(0);
    sample_animate(0, SLIDER, "translation", "LINEAR", FLOATS(0, 1), FLOATS(-1.5f, 0.5f, 0, 0.5f, 0.5f, 0));
    sample_animate(0, GROWER, "scale", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 1, 1, 1));
    sample_animate(0, LAMP, "translation", "LINEAR", FLOATS(0, 1), FLOATS(-1, 0, 2, 1, 0, 2));
    sample_animate(0, JOINT, "translation", "LINEAR", FLOATS(0, 1), FLOATS(-1.7f, -1.8f, 0, -1.7f, -0.8f, 0));
    sample_animate(0, GLOW, "translation", "LINEAR", FLOATS(0, 1), FLOATS(1, -0.47f, -0.5f, -1, -0.47f, -0.5f));
    sample_animate(0, PANE, "scale", "LINEAR", FLOATS(0, 1), FLOATS(1.5f, 1.5f, 0.0625f, 1.5f, 1.5f, 1.0625f));
    sample_animate(0, SKINNED, "weights", "LINEAR", FLOATS(0, 1), FLOATS(0, 1));
}

static test_scene load(glint_options options)
{
    test_scene loaded = {0};
    options.width = options.height = 24, options.samples = 4, options.max_depth = 4, options.fov = 45;
    options.has_eye = options.has_target = true, options.eye = v3(0, 0, 5);
    if (!options.daylight) options.environment = "none";
    assert_ok(glint_scene_load(sample_save(), &options, &test_report, &loaded.scene, &loaded.settings));
    assert_ok(glint_renderer_create(test_device(), loaded.scene, &loaded.settings, &test_report, &loaded.renderer));
    return loaded;
}

static glint_image follow(test_scene *loaded)
{
    assert_ok(glint_renderer_update(loaded->renderer, &loaded->settings, &test_report));
    assert_ok(glint_renderer_run(loaded->renderer, NULL, NULL, &test_report));
    glint_image image;
    assert_ok(glint_renderer_read(loaded->renderer, &test_report, &image));
    return image;
}

static glint_image frame_at(test_scene *loaded, double seconds)
{
    assert_ok(glint_scene_pose(loaded->scene, seconds, &test_report));
    return follow(loaded);
}

/* Destroys both. Their random numbers are the same, so only a ray that rounding turns aside can differ. */
static void assert_alike(glint_image a, glint_image b, int most_unlike_pixels)
{
    int unlike = 0;
    for (uint32_t i = 0; i < a.width * a.height; i++)
        unlike += !(v3_length(v3_sub(v3_load(a.rgb + 3 * (size_t)i), v3_load(b.rgb + 3 * (size_t)i))) < 1e-3);
    assert_in_range(unlike, 0, most_unlike_pixels);
    assert_true(test_mean(&a).x > 0.01);
    glint_image_destroy(&a);
    glint_image_destroy(&b);
}

static void check_frames_against_stills(glint_integrator integrator)
{
    animate_room();
    test_scene moving = load((glint_options){.is_animated = true, .integrator = integrator});
    const double times[] = {0.75, 0};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        start_room(times[i]);
        test_scene still = load((glint_options){.integrator = integrator});
        assert_alike(frame_at(&moving, times[i]), follow(&still), 2);
        const scene_instance *pane = &moving.scene->instances.items[moving.scene->instances.count - 2];
        const scene_mesh *glass = &moving.scene->meshes.items[pane->mesh]; /* drawn in a little, as a pane */
        assert_near(pane->pane_thickness, times[i] == 0 ? 0.0625 * (glass->upper.z - glass->lower.z) : 0, 1e-6);
        test_scene_destroy(&still);
    }
    test_scene_destroy(&moving);
}

TEST(frames_match_stills_by_path)
{
    check_frames_against_stills(GLINT_INTEGRATOR_PATH);
}

TEST(frames_match_stills_by_whitted)
{
    check_frames_against_stills(GLINT_INTEGRATOR_WHITTED);
}

TEST(a_frame_has_the_same_bits_whatever_came_before_it)
{
    animate_room();
    test_scene moving = load((glint_options){.is_animated = true});
    glint_image first = frame_at(&moving, 0.5), other = frame_at(&moving, 1), again = frame_at(&moving, 0.5);
    size_t bytes = 3 * sizeof(float) * first.width * first.height;
    assert_memory_equal(first.rgb, again.rgb, bytes);
    assert_memory_not_equal(first.rgb, other.rgb, bytes);

    glint_snapshot *snapshot;
    glint_film *film;
    assert_ok(glint_snapshot_create(moving.renderer, &test_report, &snapshot));
    assert_int_equal(glint_snapshot_develop(snapshot, &test_report, &film), GLINT_ERROR_INPUT);
    assert_ok(glint_snapshot_take(snapshot, &test_report));
    glint_image_destroy(&other);
    other = frame_at(&moving, 1);
    assert_ok(glint_snapshot_develop(snapshot, &test_report, &film));
    assert_memory_equal(glint_film_layer(film, "")->values, first.rgb, bytes);
    glint_snapshot_destroy(snapshot);
    glint_image_destroy(&first), glint_image_destroy(&other), glint_image_destroy(&again);
    test_scene_destroy(&moving);
}

static void start_glow(double x, double size)
{
    start_room(0);
    sample_set("nodes",
               "[{'mesh': 0, 'translation': [-5, -5, -1], 'scale': [20, 20, 1]},"
               " {'mesh': 1, 'name': 'glow', 'translation': [%g, 0, 0], 'scale': [%g, %g, %g]}]",
               x, size, size, size);
    json_object_del(sample_root(), "skins");
}

TEST(a_moved_emitter_lights_its_new_place)
{
    start_glow(1, 1);
    test_scene moving = load((glint_options){0});
    assert_string_equal(glint_scene_instance_name(moving.scene, 1), "glow");
    double matrix[16];
    assert_ok(glint_scene_instance_transform(moving.scene, 1, &test_report, matrix));
    assert_near(matrix[12], 1, 0);
    for (int step = 1; step <= 2; step++) {
        matrix[12] = -step;
        assert_ok(glint_scene_move_instance(moving.scene, 1, matrix, &test_report));
        assert_int_equal(glint_renderer_advance(moving.renderer, 1, 1, &test_report), GLINT_ERROR_INPUT);
        assert_contains(test_report.error, "needs an update");
        start_glow(-step, 1);
        test_scene still = load((glint_options){0});
        assert_alike(follow(&moving), follow(&still), 2);
        test_scene_destroy(&still);
    }
    assert_int_equal(glint_scene_move_instance(moving.scene, 2, matrix, &test_report), GLINT_ERROR_INPUT);
    assert_int_equal(glint_scene_move_instance(moving.scene, 1, (double[16]){[15] = 1}, &test_report),
                     GLINT_ERROR_INPUT);
    matrix[13] = NAN;
    assert_int_equal(glint_scene_move_instance(moving.scene, 1, matrix, &test_report), GLINT_ERROR_INPUT);
    test_scene_destroy(&moving);
}

TEST(the_only_emitter_can_grow_from_nothing)
{
    start_glow(-1, 2);
    test_scene still = load((glint_options){0});
    start_glow(-1, 0);
    sample_animate(0, 1, "scale", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 2, 2, 2));
    test_scene moving = load((glint_options){.is_animated = true});
    assert_alike(frame_at(&moving, 1), follow(&still), 2);
    glint_image dark = frame_at(&moving, 0);
    assert_rgb_near(test_mean(&dark), v3(0, 0, 0), 0);
    glint_image_destroy(&dark);
    test_scene_destroy(&still);
    test_scene_destroy(&moving);
}

/* The means agree, though the rays are not the same. */
TEST(a_turntable_looks_like_the_model_turned_under_its_daylight)
{
    glint_options options = {
        .is_turntable = true, .daylight = GLINT_DAYLIGHT_ON, .has_sun = true, .sun = {1, 0.5, 0.4}};
    sample_start();
    sample_set("materials/0/pbrMetallicRoughness/metallicFactor", "0");
    sample_set(PRIMITIVE "/material", "0");
    sample_set("nodes", "[{'children': [1]}, {'mesh': 0, 'translation': [-1, -2, 0], 'scale': [4, 5, 1]}]");
    test_scene turned = load(options);
    turned.settings.samples = 64;
    turned.settings = glint_scene_turn(turned.scene, &turned.settings, 40);
    sample_set("nodes/0/rotation", "[0, %.9f, 0, %.9f]", sin(to_radians(20)), cos(to_radians(20)));
    test_scene still = load(options);
    still.settings.samples = 64;
    glint_image a = follow(&turned), b = follow(&still);
    assert_rgb_near(test_mean(&a), test_mean(&b), 0.01 * test_mean(&b).z);
    glint_image_destroy(&a), glint_image_destroy(&b);
    test_scene_destroy(&still);
    test_scene_destroy(&turned);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_match_stills_by_path),
        cmocka_unit_test(frames_match_stills_by_whitted),
        cmocka_unit_test(a_frame_has_the_same_bits_whatever_came_before_it),
        cmocka_unit_test(a_moved_emitter_lights_its_new_place),
        cmocka_unit_test(the_only_emitter_can_grow_from_nothing),
        cmocka_unit_test(a_turntable_looks_like_the_model_turned_under_its_daylight),
    };
    return test_run_on_both_devices(tests);
}
