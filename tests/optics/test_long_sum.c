/* Accumulation past the point where a float sum stops growing. */
#include "meter.h"

TEST(a_constant_stays_constant_after_sixteen_million_samples)
{
    assert_rgb_near(mean_of_a_constant(0.1, 1 << 24), all(0.1), 1e-7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_constant_stays_constant_after_sixteen_million_samples)};
    return test_run_on_both_devices(tests);
}
