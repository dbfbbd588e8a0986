/* Pictures that scale, distance, mirroring, coarse meshes and long sums must not spoil. */
#include "meter.h"

enum { STILL_LIFE_SIDE = 32 };

/* An octahedron with a ball's normals. */
static void write_coarse_ball(void)
{
    test_write_text("ball.obj", "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
                                "vn 1 0 0\nvn -1 0 0\nvn 0 1 0\nvn 0 -1 0\nvn 0 0 1\nvn 0 0 -1\n"
                                "f 1//1 3//3 5//5\nf 3//3 2//2 5//5\nf 2//2 4//4 5//5\nf 4//4 1//1 5//5\n"
                                "f 3//3 1//1 6//6\nf 2//2 3//3 6//6\nf 4//4 2//2 6//6\nf 1//1 4//4 6//6\n");
}

/* A glass ball, a coarse one and a slab under a point light, scaled and then moved along each axis. */
static test_scene still_life(double scale, double shift, double mirror)
{
#define PLACE(x, y, z) shift + scale *(x), shift + scale *(y), shift + scale *(z)
#define AT "'position': [%.17g, %.17g, %.17g]"
    test_scene life = test_scene_from_json(
        "'objects': [{'type': 'box', " AT ", 'size': [%g, %g, %g], 'rotate': [0, 20, 3], 'material': " MATTE "},"
        "{'type': 'sphere', " AT ", 'radius': %g, 'material': {" GLASS_KEYS ", 'absorption': [0, %g, 0]}},"
        "{'type': 'model', 'file': 'ball.obj', " AT ", 'scale': [%g, %g, %g], 'rotate': [10, 20, 0],"
        "'material': {'roughness': 0.3, 'emission': [0.1, 0, 0]}}],"
        "'lights': [{'type': 'point', " AT ", 'intensity': %g}], 'environment': {'type': 'color', 'color': 0.2}",
        PLACE(0, -1.2, 0), 8 * scale, 0.2 * scale, 8 * scale, PLACE(-1, 0, 0), 0.9 * scale, 0.5 / scale, PLACE(1, 0, 0),
        mirror * scale, scale, 0.5 * scale, PLACE(2, 4, 2), 30 * scale * scale);
    life.settings = test_settings(v3(PLACE(0.1, 2, 5)), v3(PLACE(0, 0, 0)));
    life.settings.width = life.settings.height = STILL_LIFE_SIDE;
    return life;
}

static glint_image picture_of(test_scene *life, glint_integrator integrator, uint32_t seed)
{
    life->settings.integrator = integrator, life->settings.seed = seed;
    return test_scene_render(life, &life->settings);
}

static glint_difference difference_of(const glint_image *image, const glint_image *reference)
{
    glint_difference difference;
    assert_ok(glint_image_compare(image, reference, &test_report, &difference));
    return difference;
}

/* Rounding may reorder the lights, so `path` may change as much as it does with another seed. */
TEST(the_picture_is_the_same_at_any_scale_and_place_and_mirrored)
{
    static const double cases[][3] = {{1e-3, 0, 1}, {1e4, 0, 1}, {1, -1e7, -1}};
    write_coarse_ball();
    test_scene plain = still_life(1, 0, 1);
    glint_image whitted = picture_of(&plain, GLINT_INTEGRATOR_WHITTED, 0),
                path = picture_of(&plain, GLINT_INTEGRATOR_PATH, 0);
    glint_image reseeded = picture_of(&plain, GLINT_INTEGRATOR_PATH, 1);
    double noise = difference_of(&reseeded, &path).rmse;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_scene changed = still_life(cases[i][0], cases[i][1], cases[i][2]);
        glint_image image = picture_of(&changed, GLINT_INTEGRATOR_WHITTED, 0);
        assert_near(difference_of(&image, &whitted).rmse, 0, 2e-4);
        glint_image_destroy(&image);
        image = picture_of(&changed, GLINT_INTEGRATOR_PATH, 0);
        assert_near(difference_of(&image, &path).rmse, 0, noise);
        assert_rgb_near(test_mean(&image), test_mean(&path), 3 * noise / STILL_LIFE_SIDE);
        glint_image_destroy(&image);
        test_scene_destroy(&changed);
    }
    glint_image_destroy(&whitted);
    glint_image_destroy(&path);
    glint_image_destroy(&reseeded);
    test_scene_destroy(&plain);
}

TEST(shading_normals_that_face_away_lose_no_light)
{
    write_coarse_ball();
    static const char *const materials[] = {"'specular': 0", "'metallic': 1, 'roughness': 0", GLASS_KEYS};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        test_scene ball = test_scene_from_json(
            "'objects': [{'type': 'model', 'file': 'ball.obj', 'material': {%s}}], " WHITE_SKY, materials[i]);
        assert_reads(&ball, all(1), .angle = 30, .distance = 3, .width = 1.4, .allowance = 0.01, PATH);
        test_scene_destroy(&ball);
    }
}

/* The sun is below this facet's horizon, but above that of the smooth surface that it stands for. */
TEST(a_coarse_mesh_has_a_smooth_terminator)
{
    write_coarse_ball();
    test_scene ball = test_scene_from_json("'objects': [{'type': 'model', 'file': 'ball.obj', 'material': " MATTE "}],"
                                           "'lights': [{'type': 'directional', 'direction': [6, -5, 0]}], " NO_SKY);
    dvec3 point = v3(0.3, 0.6, 0.1);
    double cosine = v3_dot(v3_normalize(point), v3_normalize(v3(-6, 5, 0)));
    assert_reads(&ball, all(0.5 / M_PI * cosine), .target = point, .angle = 30, .max_depth = 2, .samples = 4);
    test_scene_destroy(&ball);
}

/* A plain float sum is already 0.06% off. */
TEST(a_constant_stays_constant_over_many_samples)
{
    assert_rgb_near(mean_of_a_constant(0.1, 1 << 16), all(0.1), 1e-7);
}

TEST(the_cornell_box_matches_tungstens_within_one_percent)
{
    glint_image expected;
    assert_ok(glint_image_read(test_data_path("bench/reference/cornell-box.pfm"), &test_report, &expected));
    test_scene box = {0};
    glint_options options = {
        .width = 64, .height = 64, .samples = 64, .environment = "none", .exposure_mode = GLINT_EXPOSURE_FIXED};
    assert_ok(
        glint_scene_load(test_data_path("bench/cornell-box.glb"), &options, &test_report, &box.scene, &box.settings));
    glint_image image = test_render(test_device(), box.scene, &box.settings);
    for (int c = 0; c < 3; c++)
        assert_near(v3_at(test_mean(&image), c) / v3_at(test_mean(&expected), c), 1, 0.01);
    glint_image_destroy(&image);
    glint_image_destroy(&expected);
    test_scene_destroy(&box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_at_any_scale_and_place_and_mirrored),
        cmocka_unit_test(shading_normals_that_face_away_lose_no_light),
        cmocka_unit_test(a_coarse_mesh_has_a_smooth_terminator),
        cmocka_unit_test(a_constant_stays_constant_over_many_samples),
        cmocka_unit_test(the_cornell_box_matches_tungstens_within_one_percent),
    };
    return test_run_on_both_devices(tests);
}
