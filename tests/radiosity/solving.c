#include "radiosity/solving.h"

glint_camera facing(dvec3 center, dvec3 normal, double side)
{
    return (glint_camera){.eye = v3_add_scaled(center, normal, 0.001),
                          .target = center,
                          .up = normal.y != 0 ? v3(0, 0, 1) : v3(0, 1, 0),
                          .fov = 40,
                          .orthographic_height = side};
}

glint_image solved_view(test_scene *loaded, glint_camera camera)
{
    loaded->settings.camera = camera;
    if (!loaded->renderer)
        assert_ok(glint_renderer_create(test_gpu(), loaded->scene, &loaded->settings, &test_report, &loaded->renderer));
    return test_scene_render(loaded, &loaded->settings);
}

dvec3 mean_of(glint_image image)
{
    dvec3 mean = test_mean(&image);
    glint_image_destroy(&image);
    return mean;
}

void assert_relatively_near(dvec3 actual, dvec3 expected, double share)
{
    for (int k = 0; k < 3; k++)
        assert_near(v3_at(actual, k) / v3_at(expected, k), 1, share);
}

void assert_matches_paths(test_scene *loaded, glint_camera camera, double share)
{
    dvec3 solved = mean_of(solved_view(loaded, camera));
    glint_settings traced = loaded->settings;
    traced.integrator = GLINT_INTEGRATOR_PATH, traced.samples = 512;
    assert_relatively_near(solved, mean_of(test_render(test_cpu(), loaded->scene, &traced)), share);
}
