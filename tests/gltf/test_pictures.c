/* The Khronos test models, seen squarely from +Z, against the marks that are drawn into them. The picture is the square
   around a model's bounds, 100 pixels a side, so regions are in percent from its top left corner. */
#include "support/render.h"

enum { SIDE = 100, EMITTERS_ONLY = 1, DIRECT_LIGHT = 2, ALL_LIGHT = 16 };
enum { RED, GREEN, BLUE };

#define WHITE_SKY "'environment': {'type': 'color', 'color': 1}"
#define LAMP(direction)                                                                                          \
    "'environment': {'type': 'color', 'color': 0}, 'lights': [{'type': 'directional', 'intensity': 3.14159265, " \
    "'direction': " direction "}]"
#define HEADLAMP LAMP("[0.2, -0.2, -1]")

static glint_image picture;

static void render(const char *name, const char *extension, const char *lighting, uint32_t depth, uint32_t samples)
{
    test_scene loaded = test_scene_from_json("'objects': [{'type': 'model', 'file': '%s/%s/%s.%s'}], %s",
                                             test_data_path("gltf"), name, name, extension, lighting);
    glint_scene_info info = glint_scene_describe(loaded.scene);
    dvec3 center = v3_scale(v3_add(info.lower, info.upper), 0.5), size = v3_sub(info.upper, info.lower);
    glint_settings settings = test_settings(v3_add(center, v3(0, 0, v3_largest(size))), center);
    settings.camera.orthographic_height = fmax(size.x, size.y);
    settings.width = settings.height = SIDE;
    settings.max_depth = depth;
    settings.samples = samples;
    glint_image_destroy(&picture);
    picture = test_render(test_device(), loaded.scene, &settings);
    glint_scene_destroy(loaded.scene);
}

static dvec3 region(uint32_t left, uint32_t top, uint32_t width, uint32_t height)
{
    dvec3 sum = {0};
    for (uint32_t y = top; y < top + height; y++)
        for (uint32_t x = left; x < left + width; x++)
            sum = v3_add(sum, test_pixel(&picture, x, y));
    return v3_scale(sum, 1.0 / (width * height));
}

/* Whether the channel is over `factor` times each of the others. */
static bool leads(dvec3 color, int channel, double factor)
{
    return v3_at(color, channel) > factor * fmax(v3_at(color, (channel + 1) % 3), v3_at(color, (channel + 2) % 3));
}

/* The pixels of a square in which the channel clearly leads. */
static int count_colored(uint32_t left, uint32_t top, uint32_t side, int channel)
{
    int count = 0;
    for (uint32_t i = 0; i < side * side; i++)
        count += leads(test_pixel(&picture, left + i % side, top + i / side), channel, 2);
    return count;
}

static bool shows_a_green_mark(uint32_t left, uint32_t top)
{
    return count_colored(left, top, 7, GREEN) >= 2 && count_colored(left, top, 7, RED) == 0;
}

/* The stripes are yellow and cyan, and the wall behind them is a warm grey. */
static double stripe_share(uint32_t left, uint32_t top)
{
    dvec3 color = region(left, top, 6, 2);
    return 1 - color.x / color.y;
}

TEST(alpha_modes_end_the_stripes_at_their_marks)
{
    render("AlphaBlendModeTest", "glb", HEADLAMP, DIRECT_LIGHT, 8);
    assert_true(stripe_share(13, 42) > 0.2);
    assert_true(stripe_share(31, 42) < stripe_share(31, 49) && stripe_share(31, 49) < stripe_share(31, 56));
    const uint32_t masks[][2] = {{48, 45}, {66, 50}, {83, 55}}; /* the cutoffs 0.25, 0.5 and 0.75 */
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        assert_true(stripe_share(masks[i][0], masks[i][1] - 3) < 0);
        assert_true(stripe_share(masks[i][0], masks[i][1] + 1) > 0.2);
    }
}

/* Each row reaches its depth another way. Where that is 1, the block passes the colour (0.1, 0.5, 0.9). */
TEST(attenuation_follows_the_depth_in_the_world)
{
    render("AttenuationTest", "glb", WHITE_SKY, ALL_LIGHT, 64);
    for (uint32_t row = 35; row <= 80; row += 15) {
        dvec3 single = region(48, row - 2, 4, 4), twice = region(78, row - 2, 4, 4);
        assert_near(single.y / single.z, 0.5 / 0.9, 0.08);
        assert_near(twice.y / twice.z, 0.25 / 0.81, 0.08);
    }
}

TEST(a_clearcoat_alone_reflects_four_percent)
{
    render("ClearCoatTest", "glb", WHITE_SKY, DIRECT_LIGHT, 64);
    dvec3 base = region(43, 5, 6, 4), coated = region(59, 5, 6, 4), coat = region(75, 5, 6, 4);
    assert_rgb_near(coat, v3(0.04, 0.04, 0.04), 0.005);
    assert_true(leads(base, RED, 4) && leads(coated, RED, 4));
    assert_near(coated.z, 0.04 + 0.96 * base.z, 0.015);
}

TEST(emissive_strength_doubles_from_cube_to_cube)
{
    render("EmissiveStrengthTest", "glb", WHITE_SKY, EMITTERS_ONLY, 1);
    const uint32_t lefts[] = {11, 29, 48, 67, 85};
    for (size_t i = 0; i < COUNT_OF(lefts); i++)
        assert_rgb_near(region(lefts[i], 42, 3, 3), v3_scale(v3(0.1, 0.5, 0.9), 1 << i), 1e-3);
}

TEST(the_second_uv_set_places_the_logo)
{
    render("MultiUVTest", "glb", WHITE_SKY, EMITTERS_ONLY, 1);
    assert_true(leads(region(18, 48, 4, 4), GREEN, 1.5) && leads(region(56, 44, 3, 10), GREEN, 1.5));
    assert_rgb_near(region(0, 0, 100, 28), v3(0, 0, 0), 1e-3);
    assert_rgb_near(region(0, 72, 100, 28), v3(0, 0, 0), 1e-3);
}

/* The "back" column tests the culling of back faces, which Glint does not do. */
TEST(mirrored_nodes_are_lit_as_plain_ones)
{
    render("NegativeScaleTest", "glb", LAMP("[-1, 0, -1]"), DIRECT_LIGHT, 4);
    assert_true(shows_a_green_mark(46, 21) && shows_a_green_mark(46, 32));
    const uint32_t centers[] = {60, 79};
    for (size_t i = 0; i < COUNT_OF(centers); i++)
        assert_true(region(centers[i] + 1, 58, 2, 3).y > 2 * region(centers[i] - 4, 58, 2, 3).y);
}

/* The first column is real geometry; the others are flat, with turned and mirrored UVs. */
TEST(normal_maps_bulge_as_the_geometry_does)
{
    render("NormalTangentMirrorTest", "glb", LAMP("[-1, -1, -0.8]"), DIRECT_LIGHT, 4);
    const uint32_t columns[] = {5, 17, 28, 39}, rows[] = {19, 33, 47, 61, 75};
    for (size_t i = 0; i < COUNT_OF(columns) * COUNT_OF(rows); i++) {
        uint32_t x = columns[i % COUNT_OF(columns)], y = rows[i / COUNT_OF(columns)];
        assert_true(region(x + 1, y - 1, 2, 2).y > 1.5 * region(x - 3, y - 1, 2, 2).y);
        assert_true(region(x - 1, y - 3, 2, 2).y > 1.5 * region(x - 1, y + 1, 2, 2).y);
    }
}

TEST(the_arrow_points_at_its_target)
{
    render("OrientationTest", "glb", HEADLAMP, DIRECT_LIGHT, 1);
    assert_true(leads(region(40, 15, 2, 2), BLUE, 5) && leads(region(43, 28, 2, 3), BLUE, 5));
    assert_false(leads(region(55, 28, 2, 3), BLUE, 5));
}

TEST(specular_textures_match_their_factors)
{
    render("SpecularTest", "glb", WHITE_SKY, DIRECT_LIGHT, 16);
    const uint32_t rows[] = {20, 29, 39, 49, 58, 68};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_rgb_near(region(55, rows[i], 2, 2), v3(0, 0, 0), 1e-3);
        assert_rgb_near(region(94, rows[i], 2, 2), v3(0.04, 0.04, i < 4 ? 0.04 : 0), 0.004);
    }
    for (size_t i = 0; i < COUNT_OF(rows); i += 2)
        assert_rgb_near(region(85, rows[i], 2, 2), region(85, rows[i + 1], 2, 2), 0.003);
    assert_rgb_near(region(94, 78, 2, 2), v3(1, 1, 1), 0.1);
}

TEST(texture_coordinates_start_at_the_top_left)
{
    render("TextureCoordinateTest", "glb", HEADLAMP, DIRECT_LIGHT, 2);
    /* Each quarter has a dark chequered corner that points outwards. */
    for (uint32_t i = 0; i < 4; i++) {
        bool is_right = i % 2, is_low = i / 2;
        double corner = luminance(region(is_right ? 93 : 2, is_low ? 93 : 2, 5, 5));
        assert_true(corner < 0.8 * luminance(region(is_right ? 93 : 2, is_low ? 62 : 33, 5, 5)));
    }
}

/* The first row tests the culling of back faces. */
TEST(wrapping_modes_show_their_green_marks)
{
    render("TextureSettingsTest", "glb", HEADLAMP, DIRECT_LIGHT, 4);
    for (uint32_t top = 26; top <= 86; top += 10)
        assert_true(shows_a_green_mark(51, top));
    assert_int_equal(count_colored(51, 36, 7, GREEN), 49);
    assert_int_equal(count_colored(51, 46, 7, GREEN), 49);
}

TEST(texture_transforms_aim_the_arrows_at_the_green_marks)
{
    render("TextureTransformTest", "gltf", HEADLAMP, DIRECT_LIGHT, 16);
    dvec3 offset_uv = region(71, 18, 6, 6);
    assert_true(leads(region(2, 18, 6, 6), GREEN, 4) && leads(region(37, 18, 6, 6), BLUE, 4));
    assert_true(offset_uv.y > 4 * offset_uv.x && offset_uv.z > 4 * offset_uv.x);
    const uint32_t arrowheads[][2] = {{9, 73}, {46, 61}, {80, 67}};
    for (size_t i = 0; i < COUNT_OF(arrowheads); i++)
        assert_true(region(arrowheads[i][0], arrowheads[i][1], 1, 1).y < 0.25);
}

TEST(unlit_shapes_show_their_base_colour)
{
    render("UnlitTest", "glb", HEADLAMP, DIRECT_LIGHT, 1);
    assert_rgb_near(region(2, 36, 40, 28), v3(1, 0.217638, 0), 1e-3);
    assert_rgb_near(region(58, 36, 40, 28), v3(0, 0.217638, 1), 1e-3);
}

TEST(vertex_colours_leave_only_the_ticks)
{
    render("VertexColorTest", "glb", HEADLAMP, DIRECT_LIGHT, 2);
    for (int channel = RED; channel <= BLUE; channel++) {
        uint32_t left = 12 + 28 * (uint32_t)channel;
        assert_rgb_near(region(left, 23, 20, 20), region(left, 66, 20, 20), 0.03);
        assert_true(leads(region(left, 23, 20, 20), channel, 3));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_modes_end_the_stripes_at_their_marks),
        cmocka_unit_test(attenuation_follows_the_depth_in_the_world),
        cmocka_unit_test(a_clearcoat_alone_reflects_four_percent),
        cmocka_unit_test(emissive_strength_doubles_from_cube_to_cube),
        cmocka_unit_test(the_second_uv_set_places_the_logo),
        cmocka_unit_test(mirrored_nodes_are_lit_as_plain_ones),
        cmocka_unit_test(normal_maps_bulge_as_the_geometry_does),
        cmocka_unit_test(the_arrow_points_at_its_target),
        cmocka_unit_test(specular_textures_match_their_factors),
        cmocka_unit_test(texture_coordinates_start_at_the_top_left),
        cmocka_unit_test(wrapping_modes_show_their_green_marks),
        cmocka_unit_test(texture_transforms_aim_the_arrows_at_the_green_marks),
        cmocka_unit_test(unlit_shapes_show_their_base_colour),
        cmocka_unit_test(vertex_colours_leave_only_the_ticks),
    };
    int failures = test_run_on_both_devices(tests);
    glint_image_destroy(&picture);
    return failures;
}
