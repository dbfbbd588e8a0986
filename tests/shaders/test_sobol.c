/* The sample points: stratified where they should be, and independent where they should be. */
#include "chi_square.h"
#include "scene/parts.h"

#include <stdlib.h>

enum { USES = 6, BLOCK_BITS = 10, BLOCK = 1 << BLOCK_BITS, GRID = 16 };

static probe sobol;

static int open_probe(void **state)
{
    (void)state;
    glint_scene *scene = new_scene();
    add_box(scene, 0, v3(0, 0, 0), v3(1, 1, 1));
    assert_ok(scene_finish(scene, &test_report));
    sobol = probe_open(PROBE_SOBOL, scene, (bvh_desc){0});
    return 0;
}

/* The first query, and others that follow it by `step`. */
static sobol_answer *points_from(sobol_query first, sobol_query step, uint32_t count)
{
    sobol_query *queries = allocate(count, sizeof *queries);
    for (uint32_t i = 0; i < count; i++)
        queries[i] = (sobol_query){first.pixel + i * step.pixel, first.vertex, first.index + i * step.index, first.use};
    sobol_answer *points = probe_run(&sobol, queries, count);
    free(queries);
    return points;
}

/* One point in each cell of every grid of 2^bits cells with sides that are powers of two. */
static void assert_is_net(const sobol_answer *points, uint32_t bits)
{
    for (uint32_t across = 0; across <= bits; across++) {
        bool is_taken[BLOCK] = {0};
        for (const sobol_answer *point = points; point < points + (1u << bits); point++) {
            assert_true(point->pair.x >= 0 && point->pair.x < 1 && point->pair.y >= 0 && point->pair.y < 1);
            uint32_t column = (uint32_t)ldexpf(point->pair.x, (int)across);
            uint32_t cell = (uint32_t)ldexpf(point->pair.y, (int)(bits - across)) << across | column;
            assert_false(is_taken[cell]);
            is_taken[cell] = true;
        }
    }
}

TEST(every_aligned_run_of_samples_is_stratified_in_every_way)
{
    static const uint32_t starts[] = {0, 3 * BLOCK, 1 << 24, GLINT_MAX_SAMPLES - BLOCK};
    for (uint32_t i = 0; i < USES * COUNT_OF(starts); i++) {
        sobol_query first = {.pixel = 977 * i, .vertex = i % 5, .index = starts[i / USES], .use = i % USES};
        sobol_answer *points = points_from(first, (sobol_query){.index = 1}, BLOCK);
        for (uint32_t bits = 1; bits <= BLOCK_BITS; bits++)
            for (uint32_t start = 0; start < BLOCK; start += 1u << bits)
                assert_is_net(points + start, bits);
        free(points);
    }
}

static float number_of(const sobol_answer *point, int which)
{
    return (const float[]){point->pair.x, point->pair.y, point->stream.x, point->stream.y}[which];
}

static double misfit_of_pairs(const sobol_answer *a, int of_a, const sobol_answer *b, int of_b)
{
    bin bins[GRID * GRID];
    for (int i = 0; i < GRID * GRID; i++)
        bins[i] = (bin){.expected = (double)SAMPLE_COUNT / GRID / GRID};
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        bins[(int)(GRID * number_of(&a[i], of_a)) * GRID + (int)(GRID * number_of(&b[i], of_b))].observed++;
    return misfit_of_bins(bins, COUNT_OF(bins));
}

/* Over the pixels, each of the first `numbers` of `other` against each of a fixed query's. */
static void assert_independent(sobol_query other, uint32_t seed, int numbers, const char *what)
{
    sobol.tracer.frame.seed = 0;
    sobol_answer *a = points_from((sobol_query){.index = 5}, (sobol_query){.pixel = 1}, SAMPLE_COUNT);
    sobol.tracer.frame.seed = seed;
    other.index = 5;
    sobol_answer *b = points_from(other, (sobol_query){.pixel = 1}, SAMPLE_COUNT);
    for (int i = 0; i < 4 * numbers; i++)
        assert_fits(misfit_of_pairs(a, i % 4, b, i / 4), what);
    free(a);
    free(b);
}

TEST(pixels_vertices_seeds_and_uses_are_independent)
{
    assert_independent((sobol_query){.pixel = 1}, 0, 4, "the next pixel");
    assert_independent((sobol_query){.pixel = 256}, 0, 4, "the next row");
    assert_independent((sobol_query){.vertex = 1}, 0, 4, "the next vertex");
    assert_independent((sobol_query){0}, 1, 4, "the next seed");
    for (uint32_t use = 1; use < USES; use++)
        assert_independent((sobol_query){.use = use}, 0, 2, "another use");
}

TEST(the_numbers_of_one_sample_are_independent)
{
    const sobol_query steps[] = {{.pixel = 1}, {.index = 1}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        sobol_answer *points = points_from((sobol_query){0}, steps[i], SAMPLE_COUNT);
        for (int a = 0; a < 4; a++)
            for (int b = 0; b < a; b++)
                assert_fits(misfit_of_pairs(points, a, points, b), "one sample");
        free(points);
    }
}

/* Otherwise a pixel would converge, but to the wrong value. */
TEST(within_a_pixel_two_uses_fill_their_square)
{
    sobol_answer *a = points_from((sobol_query){.use = 3}, (sobol_query){.index = 1}, SAMPLE_COUNT);
    sobol_answer *b = points_from((sobol_query){.use = 4}, (sobol_query){.index = 1}, SAMPLE_COUNT);
    for (int i = 0; i < 4; i++)
        assert_fits(misfit_of_pairs(a, i % 2, b, i / 2), "two uses");
    free(a);
    free(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_aligned_run_of_samples_is_stratified_in_every_way),
        cmocka_unit_test(pixels_vertices_seeds_and_uses_are_independent),
        cmocka_unit_test(the_numbers_of_one_sample_are_independent),
        cmocka_unit_test(within_a_pixel_two_uses_fill_their_square),
    };
    int failures = cmocka_run_group_tests(tests, open_probe, NULL);
    if (sobol.scene) probe_close(&sobol);
    return failures + test_close_devices();
}
