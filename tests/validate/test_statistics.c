/* The two comparisons, on made-up pictures. */
#include "reference/maths.h"
#include "support/test.h"
#include "validate/envelope.h"
#include "validate/student.h"
#include "validate/tally.h"

#include <stdlib.h>

enum { WIDTH = 36, HEIGHT = 28, BATCH_SAMPLES = 8 };

TEST(students_limits_match_the_tables)
{
    assert_near(student_limit(0.05, 1), 12.706, 1e-3);
    assert_near(student_limit(0.01, 2), 9.925, 1e-3);
    assert_near(student_limit(0.05, 5), 2.571, 1e-3);
    assert_near(student_limit(0.001, 30), 3.646, 1e-3);
    assert_near(student_limit(0.01, 100000), 2.581, 1e-3);
    assert_near(student_limit(1e-10, 2) / 1e5, 1, 1e-4); /* with two degrees, the tail is 1 / t^2 */
    assert_true(isinf(student_limit(0.5, 0)));
}

/* One side's batches: each pixel has the mean `gain`, and `spot_gain` times that in the spot. */
typedef struct source {
    double (*noise)(ref_random *random); /* of mean 1 */
    dvec3 gain;
    glint_region spot;
    double spot_gain;
} source;

static double steady(ref_random *random)
{
    (void)random;
    return 1;
}

static double even(ref_random *random)
{
    return 0.5 + random_unit(random);
}

static double skewed(ref_random *random)
{
    return -log(1 - random_unit(random));
}

/* A fifth of the light comes in one batch of 200. */
static double fireflies(ref_random *random)
{
    return 0.8 * even(random) + (random_unit(random) < 0.005 ? 40 : 0);
}

static void draw_batch(const source *from, ref_random *random, glint_image *image)
{
    for (uint32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        bool in_spot =
            pixel % WIDTH - from->spot.x < from->spot.width && pixel / WIDTH - from->spot.y < from->spot.height;
        v3_store(v3_scale(from->gain, from->noise(random) * (in_spot ? from->spot_gain : 1)), image->rgb + 3 * pixel);
    }
}

static glint_validation blank_validation(void)
{
    glint_validation validation = {.settings = {.width = WIDTH, .height = HEIGHT}};
    assert_ok(findings_create(&validation, &test_report));
    return validation;
}

/* Keeps only the figures. */
static glint_validation concluded(glint_validation validation)
{
    findings_conclude(&validation, GLINT_VALIDATION_BIAS);
    glint_validation_destroy(&validation);
    return validation;
}

static glint_validation compare(source device, source reference, uint32_t batches, double false_alarm_rate)
{
    static ref_random random = {1};
    glint_validation validation = blank_validation();
    tally counts;
    assert_ok(tally_create(WIDTH, HEIGHT, BATCH_SAMPLES, false_alarm_rate, &test_report, &counts));
    for (uint32_t batch = 0; batch < batches; batch++) {
        draw_batch(&device, &random, &validation.device_image);
        draw_batch(&reference, &random, &validation.reference_image);
        tally_add(&counts, &validation.device_image, &validation.reference_image);
    }
    tally_judge(&counts, &validation);
    tally_destroy(&counts);
    return concluded(validation);
}

static source plain(double (*noise)(ref_random *), double gain)
{
    return (source){.noise = noise, .gain = grey(gain)};
}

static int failures_in(int trials, source device, source reference, double false_alarm_rate)
{
    int failures = 0;
    for (int trial = 0; trial < trials; trial++)
        failures += compare(device, reference, 32, false_alarm_rate).verdict == GLINT_VERDICT_FAIL;
    return failures;
}

TEST(false_alarms_stay_under_their_rate_whatever_the_noise)
{
    double (*const pairs[][2])(ref_random *) = {
        {even, even}, {steady, even}, {steady, skewed}, {fireflies, fireflies}, {even, fireflies}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_in_range(failures_in(200, plain(pairs[i][0], 1), plain(pairs[i][1], 1), 0.02), 0, 4);
}

TEST(the_stated_bias_is_found_and_a_quarter_of_it_is_not)
{
    double stated = 0;
    for (int trial = 0; trial < 50; trial++)
        stated += compare(plain(even, 1), plain(even, 1), 32, 0.001).detectable_bias / 50;
    assert_in_range(failures_in(100, plain(even, 1 + stated), plain(even, 1), 0.001), 95, 100);
    assert_in_range(failures_in(100, plain(even, 1 + stated / 4), plain(even, 1), 0.001), 0, 10);
}

TEST(too_few_batches_or_a_black_picture_are_inconclusive)
{
    assert_int_equal(compare(plain(even, 1), plain(even, 1), 1, 0.001).verdict, GLINT_VERDICT_INCONCLUSIVE);
    assert_int_equal(compare(plain(even, 1), plain(even, 1), 8, 0.001).verdict, GLINT_VERDICT_INCONCLUSIVE);
    assert_int_equal(compare(plain(even, 1), plain(even, 1), 200, 0.001).verdict, GLINT_VERDICT_PASS);
    assert_int_equal(compare(plain(even, 0), plain(even, 0), 200, 0.001).verdict, GLINT_VERDICT_INCONCLUSIVE);
    assert_int_equal(compare(plain(even, 1), plain(even, 0), 32, 0.001).verdict, GLINT_VERDICT_FAIL);
}

TEST(rounding_passes_where_there_is_no_noise)
{
    assert_int_equal(compare(plain(steady, 1.0004), plain(steady, 1), 32, 0.001).verdict, GLINT_VERDICT_PASS);
    assert_int_equal(compare(plain(steady, 1.002), plain(steady, 1), 32, 0.001).verdict, GLINT_VERDICT_FAIL);
}

/* As from a surface that gives back more light than it gets: the mean is infinite, and so is the variance. */
static double runaway(ref_random *random)
{
    return pow(1 - random_unit(random), -2);
}

TEST(a_device_cannot_hide_behind_its_own_variance)
{
    assert_int_equal(failures_in(20, plain(runaway, 1), plain(even, 1), 0.001), 20);
    assert_int_equal(compare(plain(runaway, 1), plain(even, 1), 4, 0.001).verdict, GLINT_VERDICT_FAIL);
}

TEST(a_tint_that_keeps_the_mean_fails)
{
    glint_validation tinted = compare((source){.noise = even, .gain = {1.02, 0.98, 1}}, plain(even, 1), 64, 0.001);
    assert_int_equal(tinted.verdict, GLINT_VERDICT_FAIL);
    assert_near(tinted.bias, 0, 0.005);
}

TEST(a_local_fault_is_located)
{
    static const struct {
        glint_region spot;
        double gain;
    } faults[] = {{{.x = 35, .y = 27, .width = 1, .height = 1}, 0},
                  {{.x = 8, .y = 16, .width = 8, .height = 8}, 1.15},
                  {{.x = 3, .y = 4, .width = 1, .height = 1}, NAN}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        glint_validation found =
            compare((source){even, grey(1), faults[i].spot, faults[i].gain}, plain(even, 1), 64, 0.001);
        assert_int_equal(found.verdict, GLINT_VERDICT_FAIL);
        assert_memory_equal(&found.worst_regions[0], &faults[i].spot, offsetof(glint_region, device_mean));
    }
}

TEST(the_worst_regions_are_listed_in_order)
{
    glint_validation validation = blank_validation();
    for (uint32_t i = 0; i < 101; i++)
        findings_add(&validation, (glint_region){.width = 1, .height = 1, .excess = i * 37 % 101}, 1);
    assert_int_equal(validation.failing_regions, 101);
    for (int i = 0; i < GLINT_VALIDATION_LISTED_REGIONS; i++)
        assert_near(validation.worst_regions[i].excess, 100 - i, 0);
    glint_validation_destroy(&validation);
}

/* The reference is 2 left of column 10 and 1 elsewhere; nudged, column 9 is 1 too. */
static glint_validation compare_rays(double gain, glint_region spot, double spot_value)
{
    glint_validation validation = blank_validation(), nudged = blank_validation();
    draw_batch(&(source){steady, grey(1), {.width = 10, .height = HEIGHT}, 2}, NULL, &validation.reference_image);
    draw_batch(&(source){steady, grey(1), {.width = 9, .height = HEIGHT}, 2}, NULL, &nudged.reference_image);
    draw_batch(&(source){steady, grey(gain), {.width = 10, .height = HEIGHT}, 2}, NULL, &validation.device_image);
    for (uint32_t y = spot.y; y < spot.y + spot.height; y++)
        v3_store(grey(spot_value), validation.device_image.rgb + 3 * (y * WIDTH + spot.x));
    envelope range;
    assert_ok(envelope_create(&validation.reference_image, &test_report, &range));
    envelope_add(&range, &nudged.reference_image);
    assert_ok(envelope_judge(&range, &test_report, &validation));
    assert_int_equal(envelope_holds(&range, &validation.device_image),
                     validation.failing_regions + validation.silhouette_pixels == 0);
    free(range.spans);
    glint_validation_destroy(&nudged);
    return concluded(validation);
}

TEST(the_same_rays_may_differ_only_by_rounding_and_on_silhouettes)
{
    glint_validation rounded = compare_rays(1.0004, (glint_region){0}, 0);
    assert_int_equal(rounded.verdict, GLINT_VERDICT_PASS);
    assert_near(rounded.detectable_bias, VALIDATE_ROUNDING, 1e-6);
    assert_int_equal(compare_rays(1.0006, (glint_region){0}, 0).verdict, GLINT_VERDICT_FAIL);

    assert_int_equal(compare_rays(1, (glint_region){.x = 9, .height = HEIGHT}, 1).verdict, GLINT_VERDICT_PASS);
    glint_validation excused = compare_rays(1, (glint_region){.x = 10, .height = 1}, 2);
    assert_int_equal(excused.verdict, GLINT_VERDICT_PASS);
    assert_int_equal(excused.silhouette_pixels, 1);
    assert_int_equal(compare_rays(1, (glint_region){.x = 10, .height = 2}, 2).failing_regions, 1);
    assert_int_equal(compare_rays(1, (glint_region){.x = 10, .height = 1}, NAN).failing_regions, 1);
    assert_int_equal(compare_rays(1, (glint_region){.x = 20, .height = 1}, 1.01).failing_regions, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(students_limits_match_the_tables),
        cmocka_unit_test(false_alarms_stay_under_their_rate_whatever_the_noise),
        cmocka_unit_test(the_stated_bias_is_found_and_a_quarter_of_it_is_not),
        cmocka_unit_test(too_few_batches_or_a_black_picture_are_inconclusive),
        cmocka_unit_test(rounding_passes_where_there_is_no_noise),
        cmocka_unit_test(a_device_cannot_hide_behind_its_own_variance),
        cmocka_unit_test(a_tint_that_keeps_the_mean_fails),
        cmocka_unit_test(a_local_fault_is_located),
        cmocka_unit_test(the_worst_regions_are_listed_in_order),
        cmocka_unit_test(the_same_rays_may_differ_only_by_rounding_and_on_silhouettes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
