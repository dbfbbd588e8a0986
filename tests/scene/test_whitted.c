/* The lights that stand for emitters and environments under `whitted`, and the built-in daylight. */
#include "parts.h"
#include "scene/daylight.h"
#include "scene/whitted.h"

#include <stdlib.h>

static glint_scene *glowing_scene(float radiance)
{
    glint_scene *scene = new_scene();
    v3_store(v3(radiance, radiance, radiance), scene->materials.items[0].emission);
    return scene;
}

/* Destroys the scene. */
static scene_whitted_lighting lighting_of(glint_scene *scene)
{
    scene_whitted_lighting lighting;
    assert_ok(scene_finish(scene, &test_report));
    assert_ok(scene_whitted_lights(scene, &test_report, &lighting));
    glint_scene_destroy(scene);
    return lighting;
}

static double total_intensity(const scene_whitted_lighting *lighting)
{
    double total = 0;
    for (size_t i = 0; i < lighting->lights.count; i++)
        total += lighting->lights.items[i].intensity[1];
    return total;
}

/* What patches give a surface at `point` that faces `normal`. */
static double irradiance(const scene_whitted_lighting *lighting, dvec3 point, dvec3 normal)
{
    double sum = 0;
    for (size_t i = 0; i < lighting->lights.count; i++) {
        const scene_light *patch = &lighting->lights.items[i];
        dvec3 to_patch = v3_sub(patch->position, point), wi = v3_normalize(to_patch);
        sum += patch->intensity[1] * fmax(0, -v3_dot(wi, patch->direction)) * fmax(0, v3_dot(wi, normal)) /
               (v3_dot(to_patch, to_patch) + patch->radius * patch->radius);
    }
    return sum;
}

TEST(a_square_gives_its_form_factor_to_the_front_only)
{
    for (int is_double = 0; is_double < 2; is_double++) {
        glint_scene *scene = glowing_scene(3);
        scene->materials.items[0].double_sided = is_double;
        add_instance(scene, add_mesh(scene, square_mesh(0)), moved_and_scaled(v3(0, 0, 0), v3(-1, 1, 1)));
        scene_whitted_lighting lighting = lighting_of(scene);
        double x = 1 / sqrt(1 + 3 * 3), expected = 3 * 4 * x * atan(x); /* three half sides away, on the axis */
        assert_near(irradiance(&lighting, v3(0, 0, 3), v3(0, 0, -1)), expected, 0.01 * expected);
        assert_near(irradiance(&lighting, v3(0, 0, -3), v3(0, 0, 1)), is_double * expected, 0.01 * expected);
        free(lighting.lights.items);
    }
}

TEST(many_emitters_become_few_patches_of_the_same_power)
{
    glint_scene *scene = glowing_scene(2);
    uint32_t mesh = add_mesh(scene, square_mesh(0));
    for (int x = 0; x < 100; x++)
        for (int y = 0; y < 100; y++)
            add_instance(scene, mesh, moved_and_scaled(v3(x, y, 0), v3(0.05, 0.05, 1)));
    scene_whitted_lighting lighting = lighting_of(scene);
    assert_int_equal(lighting.lights.count, WHITTED_MAX_PATCHES);
    assert_near(total_intensity(&lighting), 200, 1e-3);
    free(lighting.lights.items);
}

TEST(patches_lie_where_the_texture_glows)
{
    glint_scene *scene = glowing_scene(1);
    uint32_t image = add_pixels(scene, 2, 1, (uint8_t[]){0, 0, 0, 255, 188, 188, 188, 255});
    scene->materials.items[0].textures[SCENE_SLOT_EMISSION].image = image;
    add_instance(scene, add_mesh(scene, square_mesh(0)), AFFINE_IDENTITY);
    scene_whitted_lighting lighting = lighting_of(scene);
    assert_near(total_intensity(&lighting), 2 * 0.5029, 0.01); /* 188 in sRGB, over half the area */
    for (size_t i = 0; i < lighting.lights.count; i++)
        assert_true(lighting.lights.items[i].position.x > 0);
    free(lighting.lights.items);
}

TEST(a_few_spheres_are_points_and_many_are_patches)
{
    for (int count = 2; count <= 200; count += 198) {
        glint_scene *scene = glowing_scene(5);
        for (int i = 0; i < count; i++)
            assert_ok(scene_add_sphere(scene, (scene_sphere){.center = {i, 0, 0}, .radius = 0.1}, &test_report));
        scene_whitted_lighting lighting = lighting_of(scene);
        double area = count * (count == 2 ? 1 : 4) * M_PI * 0.01; /* of their outlines, or their surfaces */
        assert_int_equal(lighting.lights.count, count == 2 ? 2 : WHITTED_MAX_PATCHES);
        assert_near(total_intensity(&lighting), 5 * area, 1e-5 * area);
        free(lighting.lights.items);
    }
}

TEST(one_colour_is_all_ambient)
{
    glint_scene *scene = new_scene();
    const float rgb[] = {0.25f, 0.5f, 2};
    scene->environment.radiance = (glint_image){1, 1, COPY_OF(rgb)};
    scene_whitted_lighting lighting = lighting_of(scene);
    assert_int_equal(lighting.lights.count, 0);
    assert_vector_near(lighting.ambient, v3_load(rgb), 1e-12);
    for (int k = 0; k < 3; k++)
        assert_vector_near(lighting.ambient_slope[k], v3(0, 0, 0), 1e-12);
    free(lighting.lights.items);
}

TEST(a_sun_is_taken_out_of_its_sky)
{
    enum { WIDTH = 300, HEIGHT = 150, SUN_X = 224, SUN_Y = 37 };
    glint_scene *scene = new_scene();
    glint_image *sky = &scene->environment.radiance;
    assert_ok(glint_image_create(WIDTH, HEIGHT, &test_report, sky));
    for (int i = 0; i < 3 * WIDTH * HEIGHT / 2; i++)
        sky->rgb[i] = 1;
    v3_store(v3(3e4, 3e4, 3e4), sky->rgb + 3 * (SUN_Y * WIDTH + SUN_X));
    scene_whitted_lighting lighting = lighting_of(scene);

    assert_int_equal(lighting.lights.count, 1);
    const scene_light *sun = lighting.lights.items;
    double solid_angle = 2 * M_PI / WIDTH * M_PI / HEIGHT * sqrt(0.5);
    assert_true(sun->type == SCENE_LIGHT_DIRECTIONAL && sun->is_visible);
    assert_vector_near(sun->direction, v3(-sqrt(0.5), -sqrt(0.5), 0), to_radians(0.5)); /* from +X, 45 degrees up */
    assert_near(sun->intensity[0], 3e4 * solid_angle, 300 * solid_angle);
    assert_near(lighting.ambient.x + lighting.ambient_slope[1].x, 1, 0.01);
    assert_near(lighting.ambient.x - lighting.ambient_slope[1].x, 0, 0.01);
    free(lighting.lights.items);
}

TEST(daylight_shows_a_white_floor_as_nearly_white)
{
    glint_scene *scene = new_scene();
    assert_ok(scene_add_daylight(scene, &test_report));
    scene_whitted_lighting lighting = lighting_of(scene);
    assert_int_equal(lighting.lights.count, 1);
    const scene_light *sun = lighting.lights.items;
    assert_true(sun->radius > 0 && -sun->direction.y > sin(to_radians(55)));
    dvec3 from_sky = v3_add(lighting.ambient, lighting.ambient_slope[1]);
    assert_vector_near(v3_add_scaled(from_sky, v3_load(sun->intensity), -sun->direction.y / M_PI), v3(1, 1, 1), 0.25);
    free(lighting.lights.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_square_gives_its_form_factor_to_the_front_only),
        cmocka_unit_test(many_emitters_become_few_patches_of_the_same_power),
        cmocka_unit_test(patches_lie_where_the_texture_glows),
        cmocka_unit_test(a_few_spheres_are_points_and_many_are_patches),
        cmocka_unit_test(one_colour_is_all_ambient),
        cmocka_unit_test(a_sun_is_taken_out_of_its_sky),
        cmocka_unit_test(daylight_shows_a_white_floor_as_nearly_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
