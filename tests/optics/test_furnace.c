/* A white furnace: under an even sky, a material that absorbs nothing cannot be told from the sky. */
#include "meter.h"

#include <stdio.h>

static const char *const materials[] = {
    "'specular': 0",
    "'roughness': 0",
    "'roughness': 0.3",
    "'roughness': 1, 'ior': 2",
    "'roughness': 0.5, 'specular': 0.5",
    "'metallic': 1, 'roughness': 0",
    "'metallic': 1, 'roughness': 0.4",
    "'metallic': 1, 'roughness': 1",
    "'metallic': 0.5, 'roughness': 0.6",
    "'metallic': 1, 'roughness': 0.3, 'anisotropy': 0.8, 'anisotropy_rotation': 30",
    "'roughness': 0.1, 'anisotropy': 1",
    "'clearcoat': 1",
    "'clearcoat': 1, 'clearcoat_roughness': 0.5, 'metallic': 1, 'roughness': 0.2",
    "'sheen_color': 1, 'sheen_roughness': 0.3",
    "'sheen_color': 1, 'sheen_roughness': 1, 'clearcoat': 0.5",
    "'alpha': 0.5",
    "'transmission': 1, 'solid': false, 'roughness': 0",
    "'transmission': 0.7, 'solid': false, 'roughness': 0.5",
    "'transmission': 1, 'roughness': 0",
    "'transmission': 1, 'roughness': 0.2",
    "'transmission': 1, 'roughness': 0.6, 'ior': 'water'",
    "'transmission': 1, 'roughness': 0.3, 'ior': 'diamond'",
    "'transmission': 1, 'roughness': 0.5, 'ior': 1.02",
    "'transmission': 0.5, 'roughness': 0.4",
    "'transmission': 1, 'roughness': 0, 'dispersion': 5",
    "'roughness': 0.5, 'textures': {'normal': {'checker': [[0.9, 0.2, 0.3], [0.02, 0.6, 0.3]], 'scale': 4}}",
};

enum { BALL_PIXELS = 12 };

/* A row of balls, one for each material, in one picture. Gives each one's mean, with the sky around it. */
static void render_row(glint_fresnel fresnel, dvec3 *means)
{
    char objects[8192];
    int length = 0;
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        length += snprintf(objects + length, sizeof objects - length,
                           "%s{'type': 'sphere', 'position': [%zu, 0, -%zu], 'radius': 0.5, 'material': {%s}}",
                           i ? ", " : "", i, 20 * i, materials[i]);
    test_scene row = test_scene_from_json("'objects': [%s], " WHITE_SKY, objects);
    size_t count = COUNT_OF(materials);
    double middle = (double)(count - 1) / 2;
    glint_settings settings = test_settings(v3(middle, 0, 2), v3(middle, 0, 0));
    settings.camera.orthographic_height = 1;
    settings.width = BALL_PIXELS * count, settings.height = BALL_PIXELS;
    settings.samples = 512;
    settings.max_depth = GLINT_MAX_DEPTH;
    settings.fresnel = fresnel;
    glint_image image = test_render(test_device(), row.scene, &settings);
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++)
            means[x / BALL_PIXELS] =
                v3_add_scaled(means[x / BALL_PIXELS], test_pixel(&image, x, y), 1.0 / (BALL_PIXELS * BALL_PIXELS));
    glint_image_destroy(&image);
    test_scene_destroy(&row);
}

TEST(every_white_material_keeps_its_energy_within_one_percent)
{
    int failures = 0;
    for (glint_fresnel fresnel = GLINT_FRESNEL_SCHLICK; fresnel <= GLINT_FRESNEL_EXACT; fresnel++) {
        dvec3 means[COUNT_OF(materials)] = {0};
        render_row(fresnel, means);
        for (size_t i = 0; i < COUNT_OF(materials); i++) {
            double error = (v3_dot(means[i], all(1.0 / 3)) - 1) / M_PI_4; /* a ball covers this share of its square */
            if (fabs(error) <= 0.01) continue;
            print_error("{%s} is off by %+.2f%% with Fresnel mode %d\n", materials[i], 100 * error, fresnel);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

/* One boundary at a time, since the weights of the long paths inside a whole ball of this are too uneven to measure.
   In balance, the inside is brighter than the sky by the square of the index. */
TEST(very_rough_diamond_keeps_its_energy_from_either_side)
{
    test_scene pool = test_scene_from_json(
        "'objects': [{'type': 'box', 'position': [0, -500, 0], 'size': 1000, 'material': {'transmission': 1, 'ior': "
        "2.5}}, " LEVEL_QUAD(-1, 999, "{'unlit': true}") "], 'environment': {'type': 'color', 'color': 0.16}");
    for (int angle = 10; angle <= 70; angle += 60) {
        assert_reads(&pool, all(0.16), .angle = angle, .samples = 256, .allowance = 0.005, PATH);
        assert_reads(&pool, all(1), .angle = 180 - angle, .samples = 256, .allowance = 0.005, PATH);
    }
    test_scene_destroy(&pool);
}

/* A film is coloured, and what lies under it gets only what its brightest channel leaves. */
TEST(a_film_on_a_white_mirror_gains_no_energy)
{
    test_scene film = test_scene_from_json(
        "'objects': [" LEVEL_QUAD(0, 2, "{'metallic': 1, 'roughness': 0, 'iridescence': 1}") "], " WHITE_SKY);
    for (int angle = 0; angle <= 80; angle += 40)
        assert_reads(&film, all(1), .angle = angle, .samples = 4, .allowance = 0.01, PATH);
    test_scene_destroy(&film);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_white_material_keeps_its_energy_within_one_percent),
        cmocka_unit_test(very_rough_diamond_keeps_its_energy_from_either_side),
        cmocka_unit_test(a_film_on_a_white_mirror_gains_no_energy),
    };
    return test_run_on_both_devices(tests);
}
