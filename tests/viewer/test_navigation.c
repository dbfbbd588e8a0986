/* The camera's moves, judged by where points land in its picture. */
#include "support/test.h"

#include "base/vector.h"
#include "viewer/navigation.h"

static const double tight = 1e-9;

static navigation make_view(double orthographic_height)
{
    navigation view = {.lower = {-2, -1, -3}, .upper = {4, 3, 1}};
    glint_camera camera = {{1, 2, 9}, {0.5, 1, 0}, {0, 1, 0}, .fov = 40, .orthographic_height = orthographic_height};
    navigation_adopt(&view, camera, NULL);
    return view;
}

static dvec3 forward_of(const navigation *view)
{
    return v3_normalize(v3_sub(view->camera.target, view->camera.eye));
}

/* View heights right of the middle and above it, and depth. */
static dvec3 project(const navigation *view, dvec3 point)
{
    const glint_camera *camera = &view->camera;
    dvec3 forward = forward_of(view), right = v3_normalize(v3_cross(forward, camera->up));
    dvec3 offset = v3_sub(point, camera->eye);
    double depth = v3_dot(offset, forward), height = camera->orthographic_height;
    if (height == 0) height = 2 * depth * tan(to_radians(camera->fov / 2));
    return v3(v3_dot(offset, right) / height, v3_dot(offset, v3_cross(right, forward)) / height, depth);
}

static void assert_same_point(dvec3 actual, dvec3 expected)
{
    assert_near(v3_length(v3_sub(actual, expected)), 0, tight);
}

TEST(adopting_keeps_the_camera_and_replaces_only_a_meaningless_target)
{
    navigation view = {.lower = {-1, -1, -1}, .upper = {1, 1, 1}};
    glint_camera aimed = {{0, 0, 10}, {0, 0, 0}, {0, 1, 0}, .fov = 40}, pointed = aimed;
    pointed.target.z = 9;
    navigation_adopt(&view, aimed, &(dvec3){0, 0, 1});
    assert_same_point(view.pivot, aimed.target);
    navigation_adopt(&view, pointed, &(dvec3){0, 0, 1});
    assert_same_point(view.pivot, v3(0, 0, 1));
    navigation_adopt(&view, pointed, NULL);
    assert_same_point(view.pivot, v3(0, 0, 0));
    assert_same_point(view.camera.target, pointed.target);
}

TEST(orbiting_holds_the_pivot_still_and_drags_the_near_side_along)
{
    navigation view = make_view(0);
    navigation_focus(&view, v3(2, 0, -1));
    dvec3 near = v3(2, 0, 1), pivot_before = project(&view, view.pivot), near_before = project(&view, near);
    navigation_orbit(&view, 0.05, 0.03);
    assert_same_point(project(&view, v3(2, 0, -1)), pivot_before);
    assert_true(project(&view, near).x > near_before.x && project(&view, near).y > near_before.y);
    assert_near(v3_cross(forward_of(&view), view.camera.up).y, 0, tight);
}

TEST(orbiting_stops_at_the_poles_and_comes_back)
{
    navigation view = make_view(0);
    for (int sign = -1; sign <= 1; sign += 2) {
        navigation_orbit(&view, 0.3, 5 * sign);
        navigation_orbit(&view, 0.1, sign);
        assert_same_point(forward_of(&view), v3(0, sign, 0));
        assert_near(v3_length(v3_cross(forward_of(&view), view.camera.up)), 1, tight);
    }
    navigation_orbit(&view, 0, -0.5);
    assert_same_point(view.camera.up, v3(0, 1, 0));
}

TEST(panning_keeps_the_pivot_under_the_pointer)
{
    for (int height = 0; height <= 5; height += 5) {
        navigation view = make_view(height);
        dvec3 grabbed = view.pivot, before = project(&view, grabbed);
        navigation_pan(&view, 0.25, -0.1);
        assert_same_point(project(&view, grabbed), v3_add(before, v3(0.25, -0.1, 0)));
    }
}

TEST(looking_around_leaves_the_eye_where_it_is)
{
    navigation view = make_view(0), before = view;
    navigation_look_around(&view, 0.01, 0.02);
    assert_same_point(view.camera.eye, before.camera.eye);
    assert_near(project(&view, before.pivot).x, 0.01, 1e-3);
    assert_near(project(&view, before.pivot).y, 0.02, 1e-3);
}

TEST(zooming_magnifies_about_the_pivot_and_never_passes_it)
{
    for (int height = 0; height <= 5; height += 5) {
        navigation view = make_view(height);
        navigation_focus(&view, v3(2, 0, -1));
        dvec3 beside = v3_add(view.pivot, v3_cross(forward_of(&view), v3(0, 1, 0)));
        dvec3 before = project(&view, view.pivot);
        double gap = project(&view, beside).x - before.x;
        navigation_zoom(&view, 2);
        assert_near(project(&view, view.pivot).x, before.x, tight);
        assert_near(project(&view, beside).x - before.x, gap * 1.15 * 1.15, tight);
        assert_near(view.camera.focus_distance, project(&view, view.pivot).z, tight);
        navigation_zoom(&view, 1e5);
        assert_true(project(&view, view.pivot).z > 0);
        navigation_zoom(&view, -1e5);
        assert_true(v3_length(view.camera.eye) < 1e5 && view.camera.orthographic_height < 1e5);
    }
}

TEST(flight_suits_the_size_of_the_scene)
{
    for (int power = -3; power <= 3; power += 3) {
        double size = pow(10, power);
        navigation view = {.upper = {3 * size, 0, 4 * size}};
        navigation_adopt(&view, (glint_camera){{0, 0, 4 * size}, {0, 0, 0}, {0, 1, 0}, .fov = 40}, NULL);
        navigation_fly(&view, v3(1, 2, 3), 0.5);
        assert_same_point(v3_scale(view.camera.eye, 1 / size), v3(0.5, 1, 2.5));
        assert_same_point(forward_of(&view), v3(0, 0, -1));
    }
}

TEST(framing_shows_every_corner_in_any_window)
{
    for (int i = 0; i < 6; i++) {
        navigation view = make_view(i % 2);
        double aspect = (double[]){0.3, 1, 2.5}[i / 2], fullest = 0;
        navigation_pan(&view, 30, 7);
        navigation_frame_all(&view, aspect);
        for (int corner = 0; corner < 8; corner++) {
            dvec3 at = project(&view, v3(corner & 1 ? -2 : 4, corner & 2 ? -1 : 3, corner & 4 ? -3 : 1));
            assert_true(at.z > 0);
            fullest = fmax(fullest, 2 * fmax(fabs(at.x) / aspect, fabs(at.y)));
        }
        assert_true(fullest > 0.5 && fullest < 1);
    }
}

TEST(the_aperture_opens_in_focus_and_closes_to_a_pinhole)
{
    navigation view = make_view(0);
    for (int i = 0; i < 5; i++)
        navigation_change_aperture(&view, 1);
    assert_near(view.camera.focus_distance, project(&view, view.pivot).z, tight);
    assert_near(view.camera.aperture / view.camera.focus_distance, 0.008, tight);
    for (int i = 0; i < 5; i++) {
        assert_true(view.camera.aperture > 0);
        navigation_change_aperture(&view, -1);
    }
    assert_near(view.camera.aperture, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adopting_keeps_the_camera_and_replaces_only_a_meaningless_target),
        cmocka_unit_test(orbiting_holds_the_pivot_still_and_drags_the_near_side_along),
        cmocka_unit_test(orbiting_stops_at_the_poles_and_comes_back),
        cmocka_unit_test(panning_keeps_the_pivot_under_the_pointer),
        cmocka_unit_test(looking_around_leaves_the_eye_where_it_is),
        cmocka_unit_test(zooming_magnifies_about_the_pivot_and_never_passes_it),
        cmocka_unit_test(flight_suits_the_size_of_the_scene),
        cmocka_unit_test(framing_shows_every_corner_in_any_window),
        cmocka_unit_test(the_aperture_opens_in_focus_and_closes_to_a_pinhole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
