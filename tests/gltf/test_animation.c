/* What glTF animations do to a scene. */
#include "gltf/keyframes.h"
#include "scene/geometry.h"

static glint_scene *scene;
static const glint_options animated = {.is_animated = true};

static glint_result try_load(const char *path, const glint_options *options, glint_settings *settings)
{
    glint_scene_destroy(scene);
    test_notes[0] = 0;
    return glint_scene_load(path, options, &test_report, &scene, settings);
}

static void load(void)
{
    assert_ok(try_load(sample_save(), &animated, NULL));
}

static dvec3 corner_at(double seconds, size_t instance, size_t place)
{
    assert_ok(glint_scene_pose(scene, seconds, &test_report));
    return world_corner(scene, instance, place);
}

static void start_sliding(const char *interpolation)
{
    sample_start();
    sample_animate(0, 0, "translation", interpolation, FLOATS(1, 2, 4), FLOATS(1, 0, 0, 3, 0, 0, 3, 8, 0));
}

TEST(linear_keys_blend_and_hold_their_ends)
{
    start_sliding("LINEAR");
    load();
    assert_near(glint_scene_duration(scene), 4, 0);
    assert_vector(world_corner(scene, 0, 0), 1, 0, 0);
    assert_vector(corner_at(1.25, 0, 0), 1.5, 0, 0);
    assert_vector(corner_at(3, 0, 0), 3, 4, 0);
    assert_vector(corner_at(99, 0, 0), 3, 8, 0);
    assert_near(glint_scene_describe(scene).upper.y, 9, 1e-6);
    assert_vector(corner_at(-1, 0, 0), 1, 0, 0);
    assert_int_equal(glint_scene_pose(scene, NAN, &test_report), GLINT_ERROR_INPUT);
}

TEST(a_step_falls_on_its_own_frame_despite_rounding)
{
    sample_start();
    sample_animate(0, 0, "translation", "STEP", FLOATS(0, 0.1f, 0.7f), FLOATS(0, 0, 0, 1, 0, 0, 2, 0, 0));
    load();
    assert_vector(corner_at(0.099, 0, 0), 0, 0, 0);
    assert_vector(corner_at(0.1, 0, 0), 1, 0, 0);
    assert_vector(corner_at(0.6, 0, 0), 1, 0, 0);
    assert_near(glint_scene_last_frame(scene, 10), 7, 0);
}

TEST(a_rotation_turns_steadily_and_the_short_way)
{
    sample_start();
    sample_animate(0, 0, "rotation", "LINEAR", FLOATS(0, 4), FLOATS(0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f));
    load();
    assert_vector(corner_at(1, 0, 1), sqrt(0.75), 0.5, 0);

    sample_start();
    sample_animate(0, 0, "rotation", "LINEAR", FLOATS(0, 1), INT8S(0, 0, 0, 127, 0, 0, 90, 90));
    sample_set("accessors/2/normalized", "true");
    load();
    assert_vector(corner_at(0.5, 0, 1), M_SQRT1_2, M_SQRT1_2, 0);
}

/* x = t^3 from t = 0 to 2. The slopes outside the span play no part. */
TEST(a_cubic_spline_follows_its_slopes)
{
    sample_start();
    sample_animate(0, 0, "translation", "CUBICSPLINE", FLOATS(0, 2),
                   FLOATS(9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9));
    load();
    assert_vector(corner_at(0.5, 0, 0), 0.125, 0.5, 0);
    assert_vector(corner_at(1.5, 0, 0), 3.375, 1.5, 0);
    assert_vector(corner_at(2, 0, 0), 8, 2, 0);
}

TEST(children_cameras_and_lights_follow_and_the_rest_stays)
{
    sample_start();
    sample_set("nodes",
               "[{'children': [1, 2]}, {'mesh': 0, 'translation': [0, 1, 0]}, {'camera': 0, 'translation': [0, 0, 5],"
               " 'extensions': {'KHR_lights_punctual': {'light': 0}}}, {'mesh': 0}]");
    sample_set("cameras/0", "{'type': 'perspective', 'perspective': {'yfov': 1}}");
    sample_set("extensions/KHR_lights_punctual/lights/0", "{'type': 'spot', 'spot': {}}");
    sample_animate(0, 0, "rotation", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 1, 0, 1, 0, 1));
    sample_animate(0, 3, "translation", "LINEAR", FLOATS(0, 1), FLOATS(0, 7, 0, 0, 7, 0));
    glint_options options = {.is_animated = true, .fov = 20, .environment = "none"};
    glint_settings settings;
    assert_ok(try_load(sample_save(), &options, &settings));
    assert_vector(corner_at(1, 0, 1), 0, 1, -1);
    assert_vector(world_corner(scene, 1, 0), 0, 7, 0);
    assert_false(scene->instances.items[1].is_mobile);
    assert_vector(scene->lights.items[0].position, 5, 0, 0);
    assert_vector(scene->lights.items[0].direction, -1, 0, 0);
    glint_scene_follow_camera(scene, &options, &settings.camera);
    assert_vector(settings.camera.eye, 5, 0, 0);
    assert_vector(settings.camera.target, 4, 0, 0);
    assert_near(settings.camera.fov, 20, 0);
}

TEST(morphs_and_skins_deform_only_their_own_node)
{
    sample_start();
    sample_set("nodes", "[{'mesh': 0, 'skin': 0}, {}, {}, {'mesh': 0}]");
    sample_set("skins/0/joints", "[1, 2]");
    sample_add_accessor(ATTRIBUTES "/NORMAL", 3, FLOATS(1, 0, 0, 1, 0, 0, 1, 0, 0));
    sample_add_accessor(ATTRIBUTES "/JOINTS_0", 4, UINT8S([4] = 1, [11] = 0));
    sample_add_accessor(ATTRIBUTES "/WEIGHTS_0", 4, FLOATS(1, [4] = 1, [8] = 1, [11] = 0));
    sample_add_accessor(PRIMITIVE "/targets/0/POSITION", 3, FLOATS([3] = 2, [8] = 0));
    sample_add_accessor(PRIMITIVE "/targets/1/POSITION", 3, FLOATS([8] = 4));
    sample_animate(0, 0, "weights", "LINEAR", FLOATS(0, 2), FLOATS(0, 1, 2, 0));
    sample_animate(0, 2, "rotation", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 1, 0, 0, 1, 1));
    load();
    assert_vector(corner_at(1, 0, 1), 0, 3, 0);
    assert_vector(world_corner(scene, 0, 2), 0, 1, 2);
    assert_floats(scene_mesh_of(scene, &scene->instances.items[0])->normals, 1, 0, 0, 0, 1, 0, 1, 0, 0);
    assert_vector(world_corner(scene, 1, 1), 1, 0, 0);
    assert_vector(corner_at(0, 0, 1), 1, 0, 0);
}

TEST(a_scene_file_places_each_copy_of_a_moving_model)
{
    start_sliding("LINEAR");
    assert_ok(try_load(sample_save(), &(glint_options){.is_animated = true, .up = GLINT_UP_Z}, NULL));
    assert_vector(corner_at(4, 0, 0), 3, 0, -8);
    const char *path = test_write_text(
        "two.json",
        "{\"version\": 1, \"objects\": [{\"type\": \"model\", \"file\": \"moving.glb\"},"
        "{\"type\": \"model\", \"file\": \"moving.glb\", \"scale\": 2, \"position\": [0, 0, 5], \"material\": {}}]}");
    assert_ok(try_load(path, &animated, NULL));
    assert_vector(corner_at(4, 0, 0), 3, 8, 0);
    assert_vector(world_corner(scene, 1, 0), 6, 16, 5);
}

TEST(animations_play_together_unless_they_clash_or_one_is_chosen)
{
    start_sliding("LINEAR");
    sample_set("nodes/1/mesh", "0");
    sample_animate(1, 0, "translation", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 0, 0, 6));
    sample_animate(2, 1, "translation", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 0, 5, 0));
    sample_set("animations/1/name", "'jump'");
    load();
    assert_contains(test_notes, "playing 2 of its 3 animations");
    assert_vector(corner_at(1, 0, 0), 1, 0, 0);
    assert_vector(world_corner(scene, 1, 0), 0, 5, 0);
    for (int i = 0; i < 2; i++) {
        assert_ok(try_load(sample_save(), &(glint_options){.animation = i ? "1" : "jump"}, NULL));
        assert_vector(corner_at(1, 0, 0), 0, 0, 6);
        assert_vector(world_corner(scene, 1, 0), 0, 0, 0);
    }
    assert_int_equal(try_load(sample_save(), &(glint_options){.animation = "3"}, NULL), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "no animation \"3\"; the file has \"\", \"jump\"");
}

/* A still does not read the animation, so it is none the worse. */
static void assert_animation_refused(const char *message)
{
    assert_int_equal(try_load(sample_save(), &animated, NULL), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, message);
    assert_ok(try_load(sample_save(), NULL, NULL));
    assert_near(glint_scene_duration(scene), 0, 0);
}

TEST(broken_animations_are_refused)
{
    static const char *const cases[][3] = {
        {"animations", "7", "animations: must be"},
        {"animations/0/channels/0/sampler", "1", "channels[0].sampler: index 1 is out of range"},
        {"animations/0/channels/0/sampler", "null", "sampler"},
        {"animations/0/channels/0/target", "null", "target"},
        {"animations/0/channels/0/target/node", "5", "node: index 5 is out of range"},
        {"animations/0/channels/0/target/path", "'rotation'", "output: accessor 2 has the wrong type"},
        {"animations/0/samplers/0/input", "0", "input: accessor 0 has the wrong type"},
        {"animations/0/samplers/0/output", "null", "output"},
        {"animations/0/samplers/0/interpolation", "'SMOOTH'", "SMOOTH"},
        {"animations/0/samplers/0/interpolation", "'CUBICSPLINE'", "has 3 elements, but its 3 keyframes need 3 each"},
        {"accessors/1/count", "0", "has no keyframes"},
        {"accessors/1", "{'count': 4000000000, 'type': 'SCALAR', 'componentType': 5126}", "unpacks to more than"},
        {"nodes/0/matrix", "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]", "node 0 has a matrix"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_sliding("LINEAR");
        sample_set(cases[i][0], "%s", cases[i][1]);
        assert_animation_refused(cases[i][2]);
    }
    const struct {
        float time, value;
        const char *message;
    } keys[] = {{-1, 1, "before the one at 0 s"},
                {NAN, 1, "input: element 1 is not finite"},
                {1e30f, 1, "past the limit"},
                {1, INFINITY, "output: element 1 is not finite"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        sample_start();
        sample_animate(0, 0, "scale", "LINEAR", FLOATS(0, keys[i].time), FLOATS(1, 1, 1, 1, 1, keys[i].value));
        assert_animation_refused(keys[i].message);
    }
}

TEST(a_pose_out_of_bounds_leaves_the_last_one)
{
    sample_start();
    sample_add_accessor(PRIMITIVE "/targets/0/POSITION", 3, FLOATS(1, [8] = 0));
    sample_animate(0, 0, "translation", "STEP", FLOATS(0, 1, 2, 3), FLOATS(0, 0, 0, 0, 1, 0, 0, 1e30f, 0, 0, 0, 0));
    sample_animate(0, 0, "weights", "STEP", FLOATS(0, 1, 2, 3), FLOATS(0, 0.5f, 1, 3e38f));
    load();
    assert_vector(corner_at(1, 0, 0), 0.5, 1, 0);
    for (int seconds = 2; seconds <= 3; seconds++) {
        assert_int_equal(glint_scene_pose(scene, seconds, &test_report), GLINT_ERROR_INPUT);
        assert_contains(test_report.error, "the limit of 1e+12");
        assert_vector(world_corner(scene, 0, 0), 0.5, 1, 0);
    }
}

/* The largest share of the way from the picture's centre to its edge at which a corner shows. */
static double reach_in_view(const glint_settings *settings)
{
    const glint_camera *camera = &settings->camera;
    dvec3 forward = v3_normalize(v3_sub(camera->target, camera->eye)),
          right = v3_normalize(v3_cross(forward, camera->up));
    double reach = 0;
    for (size_t i = 0; i < scene->instances.count; i++)
        for (size_t k = 0; k < 3 * (size_t)scene_mesh_of(scene, &scene->instances.items[i])->triangle_count; k++) {
            dvec3 way = v3_sub(world_corner(scene, i, k), camera->eye);
            double half_height = v3_dot(way, forward) * tan(to_radians(camera->fov) / 2);
            assert_true(half_height > 0);
            double across = fabs(v3_dot(way, right)) * settings->height / settings->width;
            reach = fmax(reach, fmax(across, fabs(v3_dot(way, v3_cross(right, forward)))) / half_height);
        }
    return reach;
}

TEST(the_framing_holds_every_frame_and_every_side)
{
    const char *models[] = {"gltf/BoxAnimated/BoxAnimated.glb", "gltf/Fox/Fox.glb"};
    for (int i = 0; i < 4; i++) {
        glint_options options = {.is_animated = true, .is_turntable = i / 2, .width = i % 2 ? 30 : 80, .height = 50};
        glint_settings start;
        assert_ok(try_load(test_data_path(models[i % 2]), &options, &start));
        double reach = 0;
        for (int frame = 0; frame < 90; frame++) {
            assert_ok(glint_scene_pose(scene, frame / 24.0, &test_report));
            glint_settings settings = options.is_turntable ? glint_scene_turn(scene, &start, 28.0 * frame) : start;
            reach = fmax(reach, reach_in_view(&settings));
        }
        assert_near(reach, 0.85, 0.1);
    }
}

TEST(a_scene_file_turns_about_the_target_of_its_camera)
{
    const char *path =
        test_write_text("stage.json", "{\"version\": 1, \"objects\": [{\"type\": \"sphere\", \"radius\": 2}],"
                                      "\"cameras\": [{\"eye\": [1, 3, 9], \"target\": [1, 0, 0]}]}");
    glint_settings start;
    assert_ok(try_load(path, &(glint_options){.is_turntable = true}, &start));
    glint_settings turned = glint_scene_turn(scene, &start, 90);
    assert_vector(turned.camera.eye, -8, 3, 0);
    assert_vector(turned.camera.target, 1, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_keys_blend_and_hold_their_ends),
        cmocka_unit_test(a_step_falls_on_its_own_frame_despite_rounding),
        cmocka_unit_test(a_rotation_turns_steadily_and_the_short_way),
        cmocka_unit_test(a_cubic_spline_follows_its_slopes),
        cmocka_unit_test(children_cameras_and_lights_follow_and_the_rest_stays),
        cmocka_unit_test(morphs_and_skins_deform_only_their_own_node),
        cmocka_unit_test(a_scene_file_places_each_copy_of_a_moving_model),
        cmocka_unit_test(animations_play_together_unless_they_clash_or_one_is_chosen),
        cmocka_unit_test(broken_animations_are_refused),
        cmocka_unit_test(a_pose_out_of_bounds_leaves_the_last_one),
        cmocka_unit_test(the_framing_holds_every_frame_and_every_side),
        cmocka_unit_test(a_scene_file_turns_about_the_target_of_its_camera),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    glint_scene_destroy(scene);
    return failures;
}
