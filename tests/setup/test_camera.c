/* Picking, changing and making a camera. */
#include "loading.h"

#include <stdlib.h>

static const char *scene_with_cameras(void)
{
    return test_write_text("cameras.json",
                           "{\"version\": 1, \"cameras\": ["
                           "{\"name\": \"front\", \"eye\": [0, 0, 1], \"target\": [0, 0, 0], \"up\": [1, 1, 0]},"
                           "{\"name\": \"0\", \"eye\": [0, 0, 2], \"target\": [0, 0, 0], \"orthographic_height\": 3},"
                           "{\"name\": \"far\", \"eye\": [0, 0, 3], \"target\": [0, 0, 0]}]}");
}

TEST(a_name_goes_before_an_index)
{
    const char *const names[] = {NULL, "0", "far", "front", "1", "2"};
    glint_settings s;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        load(scene_with_cameras(), (glint_options){.camera = names[i]}, &s);
        assert_near(s.camera.eye.z, 1 + i % 3, 0);
    }
    const char *const unknown[] = {"3", "-1", "", "4294967296", "Front"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        assert_load_fails(scene_with_cameras(), (glint_options){.camera = unknown[i]}, "has \"front\", \"0\", \"far\"");
}

TEST(options_change_the_chosen_camera)
{
    glint_settings s;
    load(scene_with_cameras(), (glint_options){.camera = "0", .fov = 20}, &s);
    assert_true(s.camera.fov == 20 && s.camera.orthographic_height == 0 && s.camera.eye.z == 2);
    load(scene_with_cameras(), (glint_options){.has_eye = true, .eye = {4, 0, 0}}, &s);
    assert_true(s.camera.eye.x == 4 && s.camera.target.x == 0 && s.camera.up.x == 0 && s.camera.up.y == 1);
    load(scene_with_cameras(), (glint_options){.has_eye = true, .eye = {0, 4, 0}}, &s);
    assert_near(s.camera.up.z, -1, 0);
    assert_load_fails(scene_with_cameras(), (glint_options){.has_eye = true}, "same point");
}

TEST(the_picture_takes_the_cameras_shape)
{
    glint_settings s;
    load(test_data_path("gltf/Cameras/Cameras.gltf"), (glint_options){0}, &s);
    assert_true(s.width == 960 && s.height == 960);
    assert_contains(test_notes, "aspect ratio");
}

/* The box's outline is centred, and fills 88% of the picture's width or height. */
static void check_framing(const glint_settings *s, obj_box box)
{
    const glint_camera *camera = &s->camera;
    dvec3 ahead = v3_normalize(v3_sub(camera->target, camera->eye)), right = v3_normalize(v3_cross(ahead, camera->up));
    dvec3 lower = {9, 9, 0}, upper = {-9, -9, 0};
    for (int k = 0; k < 8; k++) {
        dvec3 corner =
            v3((k & 1 ? box.upper : box.lower).x, (k & 2 ? box.upper : box.lower).y, (k & 4 ? box.upper : box.lower).z);
        dvec3 offset = v3_sub(corner, camera->eye);
        double half_height = v3_dot(offset, ahead) * tan(to_radians(camera->fov) / 2);
        assert_true(half_height > 0);
        dvec3 seen = v3(v3_dot(offset, right) * s->height / s->width, v3_dot(offset, v3_cross(right, ahead)), 0);
        lower = v3_min(lower, v3_scale(seen, 1 / half_height));
        upper = v3_max(upper, v3_scale(seen, 1 / half_height));
    }
    assert_near(v3_largest(upper), 0.88, 1e-4);
    assert_near(v3_largest(v3_scale(lower, -1)), 0.88, 1e-4);
}

TEST(a_model_of_any_shape_size_and_place_is_framed)
{
    const obj_box boxes[] = {
        {"grey", {0, 0, 0}, {1, 1, 1}},
        {"grey", {-1e-4, 0, 0}, {0, 9e-4, 1e-4}},
        {"grey", {1e6, 0, 1e6}, {1.1e6, 8, 1.1e6}},
        {"grey", {0, 0, 0}, {3, 2, 1e-3}},
    };
    glint_settings s;
    for (size_t i = 0; i < 2 * COUNT_OF(boxes); i++) {
        load(write_boxes(&boxes[i / 2], 1, 0), (glint_options){.width = i % 2 ? 300 : 50, .height = 100}, &s);
        check_framing(&s, boxes[i / 2]);
    }
    assert_contains(test_notes, "camera: the file has none; using --eye");
}

TEST(a_vast_ground_runs_out_of_the_picture)
{
    const obj_box boxes[] = {{"black", {-500, -1, -500}, {500, 0, 500}}, {"grey", {0, 0, 0}, {1, 1, 1}}};
    glint_settings s;
    load(write_boxes(boxes, 2, 0), (glint_options){0}, &s);
    check_framing(&s, boxes[1]);
}

TEST(a_model_in_a_sky_dome_is_seen_from_inside_it)
{
    obj_box boxes[] = {{"glow", {-50, -50, -50}, {50, 50, 50}}, {"grey", {0, 0, 0}, {1, 1, 1}}};
    glint_settings s;
    load(write_boxes(boxes, 2, 1), (glint_options){0}, &s);
    check_framing(&s, boxes[1]);
    boxes[0].material = "black";
    load(write_boxes(boxes, 2, 1), (glint_options){0}, &s);
    check_framing(&s, boxes[0]);
}

TEST(the_noted_camera_of_a_far_model_keeps_its_detail)
{
    glint_settings s;
    load(write_boxes(&(obj_box){"grey", {450000, 120, 5400000}, {450001, 121, 5400001}}, 1, 0), (glint_options){0}, &s);
    const char *eye = strstr(test_notes, "--eye ");
    assert_non_null(eye);
    assert_near(strtod(strchr(strchr(eye, ',') + 1, ',') + 1, NULL), s.camera.eye.z, 1e-4);
}

TEST(a_collapsed_face_far_away_is_not_framed)
{
    const char *path = test_write_text("scan.obj", "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\nv 1e5 0 0\nv 2e5 0 0\n"
                                                   "f 1 2 3 4\nf 5 5 5\nf 1 5 6\n");
    glint_settings s;
    load(path, (glint_options){0}, &s);
    check_framing(&s, (obj_box){"grey", {0, 0, 0}, {3, 2, 0}});
    assert_load_fails(test_write_text("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n"), (glint_options){0},
                      "none of the model's triangles has an area");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_goes_before_an_index),
        cmocka_unit_test(options_change_the_chosen_camera),
        cmocka_unit_test(the_picture_takes_the_cameras_shape),
        cmocka_unit_test(a_model_of_any_shape_size_and_place_is_framed),
        cmocka_unit_test(a_vast_ground_runs_out_of_the_picture),
        cmocka_unit_test(a_model_in_a_sky_dome_is_seen_from_inside_it),
        cmocka_unit_test(the_noted_camera_of_a_far_model_keeps_its_detail),
        cmocka_unit_test(a_collapsed_face_far_away_is_not_framed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
