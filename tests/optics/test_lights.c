/* The light that reaches a matte floor of albedo 0.5, against closed forms. */
#include "meter.h"
#include "scene/scene.h"

#define FLOOR LEVEL_QUAD(0, 20, MATTE)
#define LAMP_KEYS "'base_color': 0, 'specular': 0, 'emission': [1, 2, 4]"
#define LAMP_COLOR v3(1, 2, 4)

/* A square of side 2, one unit above the floor, that faces it. */
#define CEILING_LAMP \
    "{'type': 'quad', 'position': [0, 1, 0], 'u': [2, 0, 0], 'v': [0, 0, 2], 'material': {" LAMP_KEYS "}}"
#define CEILING_FORM_FACTOR (4 / M_PI * M_SQRT1_2 * atan(M_SQRT1_2))

static dvec3 floor_under(double irradiance)
{
    return all(0.5 / M_PI * irradiance);
}

static test_scene floor_lit_by(const char *light)
{
    return test_scene_from_json("'objects': [" FLOOR "], 'lights': [%s], " NO_SKY, light);
}

/* Of 10 candela, two units above the origin. */
static double point_irradiance(double x)
{
    return 10 * 2 / pow(x * x + 4, 1.5);
}

TEST(a_point_light_falls_off_with_the_square_and_the_cosine)
{
    test_scene lit = floor_lit_by("{'type': 'point', 'position': [0, 2, 0], 'intensity': 10}");
    for (int x = 0; x <= 8; x += 2)
        assert_reads(&lit, floor_under(point_irradiance(x)), .target.x = x, .samples = 4);
    assert_reads(&lit, all(0), .max_depth = 1, .samples = 4);
    assert_reads(&lit, all(0), .angle = 180, .samples = 4);
    test_scene_destroy(&lit);
}

TEST(a_radius_keeps_the_irradiance_and_a_range_fades_it)
{
    test_scene lit =
        floor_lit_by("{'type': 'point', 'position': [0, 2, 0], 'intensity': 10, 'radius': 1.5, 'range': 4}");
    for (int x = 0; x <= 4; x += 2)
        assert_reads(&lit, floor_under(point_irradiance(x) * fmax(0, 1 - pow((x * x + 4) / 16.0, 2))), .target.x = x);
    test_scene_destroy(&lit);
}

TEST(a_spot_fades_between_its_cones)
{
    test_scene lit = floor_lit_by("{'type': 'spot', 'position': [0, 2, 0], 'direction': [0, -1, 0], 'intensity': 10,"
                                  "'inner_angle': 20, 'outer_angle': 40}");
    for (int angle = 15; angle <= 45; angle += 15) {
        double x = 2 * tan(to_radians(angle)), outer = cos(to_radians(40));
        double fade = clamp((cos(to_radians(angle)) - outer) / (cos(to_radians(20)) - outer), 0, 1);
        assert_reads(&lit, floor_under(point_irradiance(x) * fade * fade), .target.x = x, .samples = 4);
    }
    test_scene_destroy(&lit);
}

TEST(lights_add_up_and_a_suns_size_keeps_its_lux)
{
    test_scene lit = floor_lit_by("{'type': 'directional', 'direction': [3, -4, 0], 'intensity': 5},"
                                  "{'type': 'directional', 'direction': [0, -4, 3], 'intensity': 2, 'angle': 60},"
                                  "{'type': 'point', 'position': [0, 2, 0], 'intensity': 10}");
    assert_reads(&lit, floor_under(0.8 * 7 + point_irradiance(0)), .angle = 50);
    test_scene_destroy(&lit);
}

TEST(an_emitter_lights_its_front_by_the_form_factor)
{
    test_write_text("sliver.obj", "v 0 0.9 0\nv 1 0.9 0\nv 2 0.9 0\nv 0 5 0\nv 1 5 0\nv 0 5 -1\nf 1 2 3\nf 4 5 6\n");
    test_scene lit =
        test_scene_from_json("'objects': [" FLOOR ", " CEILING_LAMP
                             ", {'type': 'model', 'file': 'sliver.obj', 'material': {" LAMP_KEYS "}}], " NO_SKY);
    dvec3 expected = v3_scale(LAMP_COLOR, 0.5 * CEILING_FORM_FACTOR);
    assert_reads(&lit, expected, PATH);
    assert_reads(&lit, expected, .max_depth = 2, PATH);
    assert_reads(&lit, expected, .allowance = 0.1, WHITTED); /* a few patches stand for the square */
    assert_reads(&lit, LAMP_COLOR, .target.y = 1, .angle = 180, .max_depth = 1, .samples = 4);
    assert_reads(&lit, all(0), .target.y = 1, .samples = 4);
    test_scene_destroy(&lit);
}

TEST(a_glowing_sphere_lights_by_its_cone)
{
    test_scene lit = test_scene_from_json(
        "'objects': [" FLOOR ", {'type': 'sphere', 'position': [0, 2, 0], 'material': {" LAMP_KEYS "}}], " NO_SKY);
    for (int x = 0; x <= 3; x += 3)
        assert_reads(&lit, v3_scale(LAMP_COLOR, 0.5 * point_irradiance(x) / 10), .target.x = x, PATH);
    test_scene_destroy(&lit);
}

/* The near side is there half the time, and otherwise the far side is, half the time. */
TEST(the_far_side_of_a_glowing_veil_lights_too)
{
    test_scene lit =
        test_scene_from_json("'objects': [" FLOOR ", {'type': 'sphere', 'position': [0, 2, 0], 'material': {" LAMP_KEYS
                             ", 'alpha': 0.5, 'double_sided': true}}], " NO_SKY);
    assert_reads(&lit, v3_scale(LAMP_COLOR, 0.75 * 0.5 / 4), .samples = 256, PATH);
    test_scene_destroy(&lit);
}

/* The glowing solid's underside passes through a smaller one, which hides it. The rest is more segments away. */
TEST(a_hidden_boundary_gives_no_light)
{
    test_scene loaded = test_scene_from_json("'objects': [" LEVEL_QUAD(
        0, 0.1, MATTE) ", {'type': 'box', 'size': 2, 'material': {" GLASS_KEYS "}},"
                       "{'type': 'box', 'size': 10, 'position': [0, 5.5, 0], 'material': {" GLASS_KEYS
                       ", 'emission': 1}}], " NO_SKY);
    assert_reads(&loaded, all(0), PATH, .distance = 0.3, .max_depth = 2);
    test_scene_destroy(&loaded);
}

TEST(a_closed_room_sums_every_bounce)
{
    static const char *const shapes[] = {"'type': 'box', 'size': 4", "'type': 'sphere', 'radius': 2"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        test_scene room =
            test_scene_from_json("'objects': [{%s, 'material': {'base_color': [0.2, 0.5, 0.8], 'specular': 0,"
                                 "'emission': 1, 'double_sided': true}}], " WHITE_SKY,
                                 shapes[i]);
        assert_reads(&room, v3(1.25, 2, 5), .width = 1, PATH);
        assert_reads(&room, v3(1.24, 1.75, 2.44), .width = 1, .max_depth = 3, PATH);
        test_scene_destroy(&room);
    }
}

/* Each row's radiance is its number, from 0 at the top, so filtering leaves a ramp in the polar angle. */
TEST(an_environment_lights_by_its_cosine_weighted_mean)
{
    glint_image sky;
    assert_ok(glint_image_create(8, 64, &test_report, &sky));
    for (int row = 0; row < 64; row++)
        for (int i = 0; i < 8 * 3; i++)
            sky.rgb[row * 8 * 3 + i] = (float)row;
    assert_ok(glint_image_write(&sky, (glint_look){0}, test_scratch_path("ramp.pfm"), &test_report));
    glint_image_destroy(&sky);
    test_scene lit = test_scene_from_json("'objects': [" FLOOR
                                          "], 'environment': {'type': 'file', 'file': 'ramp.pfm', 'rotation': 30}");
    assert_reads(&lit, all(0.5 * (64 / 4.0 - 0.5)), PATH); /* the mean polar angle is 45 degrees */
    assert_reads(&lit, all(64 / 3.0 - 0.5), .target.y = 2, .angle = 120, .samples = 4);
    test_scene_destroy(&lit);
}

/* The meter is under the cover, and two segments leave out what the cover mirrors back. */
static test_scene covered_floor(const char *cover, const char *more_objects, const char *lights)
{
    return test_scene_from_json("'objects': [" FLOOR ", %s %s], 'lights': [%s], " NO_SKY, cover, more_objects, lights);
}

#define SUN_AT_60 "{'type': 'directional', 'direction': [1.7320508, -1, 0], 'intensity': 2}"
#define THIN_COVER LEVEL_QUAD(0.8, 20, "{" GLASS_KEYS ", 'solid': false, 'base_color': [1, 0.5, 0.25]}")
#define PANE                                                                                    \
    "{'type': 'box', 'position': [0, 0.8, 0], 'size': [20, 0.02, 20], 'material': {" GLASS_KEYS \
    ", 'absorption': [0, 10, 30]}}"

static dvec3 through_thin_cover(double angle)
{
    return v3_scale(v3(1, 0.5, 0.25), 1 - schlick_reflectance(angle, 1, 1.5));
}

static dvec3 across_pane(double length)
{
    return v3(1, exp(-10 * length), exp(-30 * length));
}

static dvec3 through_pane(double angle)
{
    double r = schlick_reflectance(angle, 1, 1.5);
    dvec3 tau = across_pane(0.02 / cos(to_radians(refracted_angle(angle, 1, 1.5))));
    return v3(slab_transmittance(r, tau.x), slab_transmittance(r, tau.y), slab_transmittance(r, tau.z));
}

TEST(a_sun_shines_through_thin_glass_panes_and_alpha)
{
    test_scene thin = covered_floor(THIN_COVER, "", SUN_AT_60);
    assert_reads(&thin, v3_mul(floor_under(1), through_thin_cover(60)), .max_depth = 2);
    test_scene_destroy(&thin);

    test_scene pane = covered_floor(PANE, "", SUN_AT_60);
    assert_reads(&pane, v3_mul(floor_under(1), through_pane(60)), .max_depth = 2, PATH);
    /* Its rays measure the glass itself, which is drawn in a little from whatever it might touch. */
    const scene_mesh *glass = &pane.scene->meshes.items[1];
    double thickness = (glass->upper.y - glass->lower.y) * pane.scene->instances.items[1].to_world.axis[1].y;
    assert_near(thickness, 0.02, 0.02 / 1000);
    assert_reads(&pane, v3_mul(floor_under(pow(1 - schlick_reflectance(60, 1, 1.5), 2)), across_pane(2 * thickness)),
                 .max_depth = 2, WHITTED);
    test_scene_destroy(&pane);

    test_scene veil = covered_floor(LEVEL_QUAD(0.8, 20, "{'alpha': 0.3}"), "", SUN_AT_60);
    assert_reads(&veil, floor_under(0.7), .max_depth = 2);
    test_scene_destroy(&veil);
}

static dvec3 floor_under_ceiling_lamp(dvec3 (*through)(double angle))
{
    enum { STEPS = 100 };
    dvec3 sum = {0};
    for (int row = 0; row < STEPS; row++) {
        for (int column = 0; column < STEPS; column++) {
            double slant = atan(hypot(row + 0.5, column + 0.5) / STEPS);
            sum = v3_add_scaled(sum, through(slant * 180 / M_PI), pow(cos(slant), 4) * 4 / (STEPS * STEPS));
        }
    }
    return v3_mul(v3_mul(sum, LAMP_COLOR), floor_under(1));
}

TEST(an_emitter_behind_glass_counts_once)
{
    test_scene thin = covered_floor(THIN_COVER, ", " CEILING_LAMP, "");
    assert_reads(&thin, floor_under_ceiling_lamp(through_thin_cover), .max_depth = 2, PATH);
    test_scene_destroy(&thin);

    test_scene pane = covered_floor(PANE, ", " CEILING_LAMP, "");
    assert_reads(&pane, floor_under_ceiling_lamp(through_pane), .max_depth = 2, PATH);
    test_scene_destroy(&pane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_falls_off_with_the_square_and_the_cosine),
        cmocka_unit_test(a_radius_keeps_the_irradiance_and_a_range_fades_it),
        cmocka_unit_test(a_spot_fades_between_its_cones),
        cmocka_unit_test(lights_add_up_and_a_suns_size_keeps_its_lux),
        cmocka_unit_test(an_emitter_lights_its_front_by_the_form_factor),
        cmocka_unit_test(a_glowing_sphere_lights_by_its_cone),
        cmocka_unit_test(the_far_side_of_a_glowing_veil_lights_too),
        cmocka_unit_test(a_hidden_boundary_gives_no_light),
        cmocka_unit_test(a_closed_room_sums_every_bounce),
        cmocka_unit_test(an_environment_lights_by_its_cosine_weighted_mean),
        cmocka_unit_test(a_sun_shines_through_thin_glass_panes_and_alpha),
        cmocka_unit_test(an_emitter_behind_glass_counts_once),
    };
    return test_run_on_both_devices(tests);
}
