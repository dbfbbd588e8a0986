#include "support/test.h"

#include "film/tone.h"

static vec3 grey(float value)
{
    return (vec3){value, value, value};
}

TEST(every_srgb_code_survives_decoding_and_encoding)
{
    for (uint code = 0; code < 256; code++)
        assert_int_equal(tone_srgb_byte(tone_srgb_to_linear((float)code / 255)), code);
}

TEST(red_is_the_low_byte_and_alpha_is_opaque)
{
    assert_int_equal(tone_display_pixel((vec3){2, 1, 0}, 0.5f, TONE_NONE), 0xff00bcff);
}

TEST(neutral_gives_back_a_base_colour_under_white_light)
{
    vec3 shown = tone_map((vec3){0.7f + 0.04f, 0.3f + 0.04f, 0.05f + 0.04f}, 1, TONE_NEUTRAL);
    assert_near(shown.x, 0.7, 1e-6);
    assert_near(shown.y, 0.3, 1e-6);
    assert_near(shown.z, 0.05, 1e-6);
}

TEST(neutral_compresses_and_whitens_highlights)
{
    /* The peak 2 becomes 1 - 0.24^2 / 1.48, and 1 / (1 + 0.15 (2 - that)) of the colour is kept. */
    vec3 shown = tone_map((vec3){2, 0, 0}, 1, TONE_NEUTRAL);
    assert_near(shown.x, 0.961081, 1e-5);
    assert_near(shown.y, 0.961081 * (1 - 0.865174), 1e-5);
}

TEST(the_film_curves_put_middle_grey_where_their_standards_do)
{
    assert_near(tone_map(grey(0.18f), 1, TONE_AGX).y, pow(0.5, 2.2), 0.005);
    assert_near(tone_map(grey(0.18f), 1, TONE_ACES).y, 0.104, 0.005);
}

TEST(every_curve_keeps_grey_and_rises_from_black_to_white)
{
    for (uint curve = TONE_NEUTRAL; curve <= TONE_NONE; curve++) {
        assert_int_equal(tone_display_pixel(grey(0), 1, curve), 0xff000000);
        uint last = 0;
        for (int step = -400; step <= 400; step++) {
            uint pixel = tone_display_pixel(grey(exp2f((float)step / 20)), 1, curve), green = pixel >> 8 & 255;
            assert_near(pixel & 255, green, 1);
            assert_near(pixel >> 16 & 255, green, 1);
            assert_true(green >= last);
            last = green;
        }
        assert_true(last >= 254);
    }
}

TEST(values_that_are_not_light_show_as_black_or_white)
{
    for (uint curve = TONE_NEUTRAL; curve <= TONE_NONE; curve++) {
        assert_int_equal(tone_display_pixel(grey(NAN), 1, curve), 0xff000000);
        assert_int_equal(tone_display_pixel(grey(-1), 1, curve), 0xff000000);
        assert_int_equal(tone_display_pixel(grey(INFINITY), 1, curve), tone_display_pixel(grey(1e6f), 1, curve));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_srgb_code_survives_decoding_and_encoding),
        cmocka_unit_test(red_is_the_low_byte_and_alpha_is_opaque),
        cmocka_unit_test(neutral_gives_back_a_base_colour_under_white_light),
        cmocka_unit_test(neutral_compresses_and_whitens_highlights),
        cmocka_unit_test(the_film_curves_put_middle_grey_where_their_standards_do),
        cmocka_unit_test(every_curve_keeps_grey_and_rises_from_black_to_white),
        cmocka_unit_test(values_that_are_not_light_show_as_black_or_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
