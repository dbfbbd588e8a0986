/* Old lavapipe ends a shader's loops early, and says nothing. A picture must be right in spite of that, or an error. */
#include "pictures.h"

#include "render/renderer.h"
#include "scene/parts.h"

#include <stdlib.h>

enum {
    FIRST_MESA_WITHOUT_LIMIT = 25,
    FEW_RAYS_FIT = 20000, /* blades, of the 65535 loop iterations that a subgroup gets */
    NO_RAY_FITS = 150000,
    DEPTH = 12,
};

static bool cuts_loops(void)
{
    glint_device_info info = glint_device_describe(test_gpu());
    const char *prefix = "llvmpipe Mesa ", *version = info.driver + strlen(prefix);
    return strncmp(info.driver, prefix, strlen(prefix)) == 0 && strtol(version, NULL, 10) < FIRST_MESA_WITHOUT_LIMIT;
}

/* Black triangles from z = 0 to 1, whose slanting edges all but touch the z axis. A ray along it must try each. */
static void add_blades(glint_scene *scene, uint32_t count)
{
    scene_material black = scene_default_material();
    v3_store(v3(0, 0, 0), black.base_color);
    black.specular = 0;
    scene_mesh mesh = {.material = add_material(scene, black), .vertex_count = 3 * count, .triangle_count = count};
    mesh.positions = calloc(mesh.vertex_count, sizeof(float[3]));
    mesh.indices = calloc(mesh.vertex_count, sizeof *mesh.indices);
    if (!mesh.positions || !mesh.indices) test_stop("out of memory");
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        uint32_t blade = i / 3;
        dvec3 corner = v3((i % 3 ? 1 : -0.713) + 1e-5, i % 3 == 2 ? 1 : -0.713, (double)blade / count);
        v3_store(corner, mesh.positions + 3 * (size_t)i);
        mesh.indices[i] = i;
    }
    add_instance(scene, add_mesh(scene, mesh), AFFINE_IDENTITY);
}

static void add_wall(glint_scene *scene, scene_material material, double z)
{
    add_instance(scene, add_mesh(scene, square_mesh(add_material(scene, material))),
                 moved_and_scaled(v3(0, 0, z), v3(1, 1, 1)));
}

static test_scene looking_down_the_axis(glint_scene *scene, double eye_z)
{
    assert_ok(scene_finish(scene, &test_report));
    glint_settings settings = test_settings(v3(0, 0, eye_z), v3(0, 0, -1));
    settings.camera.orthographic_height = 1e-6;
    settings.width = 8, settings.height = 4, settings.samples = 4, settings.max_depth = DEPTH;
    return (test_scene){scene, settings, NULL};
}

/* Glowing mirrors face each other, so that every segment runs past all blades, and adds 1. */
static test_scene hall_of_mirrors(uint32_t blades)
{
    glint_scene *scene = new_scene();
    scene_material mirror = scene_default_material();
    mirror.metallic = 1, mirror.roughness = 0, mirror.double_sided = true;
    v3_store(v3(1, 1, 1), mirror.emission);
    add_wall(scene, mirror, -1);
    add_wall(scene, mirror, 2);
    add_blades(scene, blades);
    return looking_down_the_axis(scene, 1.5);
}

static void assert_every_pixel(const glint_image *image, double expected)
{
    for (uint32_t p = 0; p < image->width * image->height; p++)
        assert_rgb_near(test_pixel(image, p, 0), v3(expected, expected, expected), 1e-4 * expected);
}

static void assert_recovers(test_scene *heavy, double expected, bool cuts_whitted)
{
    for (EACH_INTEGRATOR(heavy->settings.integrator)) {
        glint_renderer *renderer = new_renderer(test_gpu(), heavy->scene, &heavy->settings);
        assert_ok(glint_renderer_advance(renderer, heavy->settings.samples, INFINITY, &test_report));
        glint_image image = picture_of(renderer);
        assert_every_pixel(&image, expected);
        /* The scene must be heavy enough to have forced the smallest dispatches. */
        if (cuts_loops() && (cuts_whitted || heavy->settings.integrator == GLINT_INTEGRATOR_PATH))
            assert_int_equal(renderer->tracer.frame.ray_allowance, 1);
        glint_image_destroy(&image);
        glint_renderer_destroy(renderer);
    }
    test_scene_destroy(heavy);
}

TEST(long_paths_of_costly_rays_come_out_right)
{
    test_scene hall = hall_of_mirrors(FEW_RAYS_FIT);
    assert_recovers(&hall, DEPTH, false); /* `whitted` spends each dispatch on the mirrors' many lights */
}

TEST(costly_shadow_rays_come_out_right)
{
    glint_scene *scene = new_scene();
    scene_material matte = scene_default_material();
    matte.specular = 0;
    add_wall(scene, matte, -1);
    add_blades(scene, FEW_RAYS_FIT);
    for (int i = 0; i < 8; i++)
        assert_ok(scene_add_light(
            scene, (scene_light){SCENE_LIGHT_DIRECTIONAL, .direction = {0, 0, -1}, .intensity = {1, 1, 1}},
            &test_report));
    test_scene wall = looking_down_the_axis(scene, -0.5);
    assert_recovers(&wall, 8 / M_PI, true);
}

TEST(a_ray_that_cannot_finish_is_an_error_and_no_picture)
{
    test_scene hall = hall_of_mirrors(NO_RAY_FITS);
    hall.settings.max_depth = 2, hall.settings.samples = 1;
    hall.renderer = new_renderer(test_gpu(), hall.scene, &hall.settings);
    for (EACH_INTEGRATOR(hall.settings.integrator)) {
        assert_ok(glint_renderer_restart(hall.renderer, &hall.settings, &test_report));
        glint_result result = glint_renderer_advance(hall.renderer, 1, INFINITY, &test_report);
        glint_image image = {0};
        if (cuts_loops()) {
            assert_int_equal(result, GLINT_ERROR_DEVICE);
            assert_contains(test_report.error, "more steps than llvmpipe");
            assert_refused(glint_renderer_read(hall.renderer, &test_report, &image), "restart");
        } else {
            assert_ok(result);
            image = picture_of(hall.renderer);
            assert_every_pixel(&image, 2);
        }
        glint_image_destroy(&image);

        /* The renderer is as good as new for a view that misses the blades. */
        glint_settings away = hall.settings;
        away.camera.target.z = 2, away.max_depth = 1;
        image = test_scene_render(&hall, &away);
        assert_every_pixel(&image, 1);
        glint_image_destroy(&image);
    }
    test_scene_destroy(&hall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_paths_of_costly_rays_come_out_right),
        cmocka_unit_test(costly_shadow_rays_come_out_right),
        cmocka_unit_test(a_ray_that_cannot_finish_is_an_error_and_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
