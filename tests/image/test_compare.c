#include "pictures.h"

#include "image/decode.h"

static glint_difference compare(const glint_image *image, const glint_image *reference)
{
    glint_difference difference;
    assert_ok(glint_image_compare(image, reference, &test_report, &difference));
    return difference;
}

TEST(equal_pictures_have_no_error)
{
    glint_image image = noise_picture(9, 7);
    glint_difference difference = compare(&image, &image);
    assert_near(difference.rmse + difference.relative_mse + difference.largest, 0, 0);
    assert_true(isinf(difference.psnr));
    glint_image_destroy(&image);
}

TEST(the_figures_follow_their_formulas)
{
    glint_image image = flat_picture(300, 300, 2.5f), reference = flat_picture(300, 300, 2);
    glint_difference difference = compare(&image, &reference);
    assert_near(difference.rmse, 0.5, 1e-9);
    assert_near(difference.relative_mse, 0.25 / 4.01, 1e-9);
    assert_near(difference.largest, 0.5, 0);
    assert_near(difference.mean.z, 2.5, 1e-9);
    assert_near(difference.reference_mean.x, 2, 1e-9);
    glint_image_destroy(&image);
    glint_image_destroy(&reference);
}

TEST(psnr_is_that_of_the_encoded_values)
{
    float a = image_srgb_to_linear(100.0f / 255), b = image_srgb_to_linear(101.0f / 255);
    assert_near(compare(&(glint_image){1, 1, (float[]){a, a, a}}, &(glint_image){1, 1, (float[]){b, b, b}}).psnr,
                20 * log10(255), 1e-3);
}

TEST(pixels_that_are_not_finite_are_counted_apart)
{
    const glint_image image = {3, 1, (float[]){NAN, 0, 0, 1, 1, 1, 3, 3, 3}};
    const glint_image reference = {3, 1, (float[]){0, 0, 0, 1, INFINITY, 1, 1, 1, 1}};
    glint_difference difference = compare(&image, &reference);
    assert_int_equal(difference.not_finite, 2);
    assert_near(difference.rmse, 2, 1e-9);
}

TEST(false_colour_runs_from_black_to_white)
{
    const glint_image image = {3, 1, (float[]){0, 0, 0, 5, 5, 5, NAN, 0, 0}}, reference = {3, 1, (float[9]){0}};
    glint_image difference;
    assert_ok(glint_image_difference(&image, &reference, &test_report, &difference));
    assert_pictures_near(&difference, &(glint_image){3, 1, (float[]){0, 0, 0, 1, 1, 1, 0, 1, 0}}, 1e-6);
    glint_image_destroy(&difference);
}

TEST(sizes_must_match)
{
    float rgb[6] = {0};
    glint_difference difference;
    assert_int_equal(
        glint_image_compare(&(glint_image){2, 1, rgb}, &(glint_image){1, 2, rgb}, &test_report, &difference),
        GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "2x1 and 1x2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_pictures_have_no_error),
        cmocka_unit_test(the_figures_follow_their_formulas),
        cmocka_unit_test(psnr_is_that_of_the_encoded_values),
        cmocka_unit_test(pixels_that_are_not_finite_are_counted_apart),
        cmocka_unit_test(false_colour_runs_from_black_to_white),
        cmocka_unit_test(sizes_must_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
