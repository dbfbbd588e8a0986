/* Numbers, welding and polygons, against simple or known answers. */
#include "base/weld.h"
#include "files.h"
#include "import/mesh/polygon.h"
#include "import/text.h"

#include <stdio.h>
#include <stdlib.h>

static bool parse(const char *word, double *value)
{
    char copy[128];
    text rest = {copy, copy + snprintf(copy, sizeof copy, "%s", word)};
    return text_number(&rest, value);
}

TEST(numbers_agree_with_the_c_library)
{
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        double number = ldexp((int32_t)next_random(&seed), (int)(next_random(&seed) % 160) - 110), value = 0;
        int digits = (int)(next_random(&seed) % 30);
        char word[128];
        snprintf(word, sizeof word, i % 2 ? "%.*f" : "%.*E", digits, number);
        assert_true(parse(word, &value));
        double expected = strtod(word, NULL);
        assert_near(value, expected, 1e-15 * fabs(expected));
    }
}

TEST(numbers_take_every_usual_spelling_and_no_other)
{
    double value = 0;
    const char *const halves[] = {".5", "+0.5", "5.e-1", "0,5", "5E-001", "00000000000000000000000.5", "0.5\r"};
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        assert_true(parse(halves[i], &value) && value == 0.5);
    const char *const not_finite[] = {"nan", "-NaN", "-nan(ind)", "inf", "-1.#IND00", "1.#QNAN", "1e999999999999"};
    for (size_t i = 0; i < COUNT_OF(not_finite); i++)
        assert_true(parse(not_finite[i], &value) && !isfinite(value));
    const char *const others[] = {"", "-", ".", "1e", "e1", "1.2.3", "1,234.5", "1,2,3", "1,", "0x10", "1f", "info"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(parse(others[i], &value));
}

TEST(welding_numbers_keys_by_first_appearance)
{
    enum { COUNT = 300000, KINDS = 40 };
    static uint32_t keys[COUNT][3], expected[KINDS][KINDS][KINDS];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT; i++)
        for (int k = 0; k < 3; k++)
            keys[i][k] = next_random(&seed) % KINDS;
    welded result;
    if (!weld(keys, sizeof *keys, COUNT, &result)) test_stop("out of memory");
    uint32_t distinct = 0;
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t *id_plus_one = &expected[keys[i][0]][keys[i][1]][keys[i][2]];
        if (!*id_plus_one) {
            assert_int_equal(result.firsts[distinct], i);
            *id_plus_one = ++distinct;
        }
        assert_int_equal(result.ids[i], *id_plus_one - 1);
    }
    assert_int_equal(result.count, distinct);
    free(result.ids);
    free(result.firsts);
}

/* Triangles that all wind as the outline does, and add up to its area, cover it exactly. */
static void assert_covered(float (*points)[3], uint32_t count, uint32_t start)
{
    polygon face = {0};
    dvec3 normal = {0};
    for (uint32_t i = 0; i < count; i++) {
        assert_true(array_push(&face.vertices, (start + i) % count));
        normal = v3_add(normal, v3_cross(v3_load(points[i]), v3_load(points[(i + 1) % count])));
    }
    assert_ok(polygon_cut(&face, points[0], &test_report));
    assert_int_equal(face.triangles.count, 3 * (count - 2));
    double area = 0;
    for (size_t i = 0; i < face.triangles.count; i += 3) {
        dvec3 p[3];
        for (size_t k = 0; k < 3; k++)
            p[k] = v3_load(points[(start + face.triangles.items[i + k]) % count]);
        area += v3_length(v3_cross(v3_sub(p[1], p[0]), v3_sub(p[2], p[0])));
    }
    assert_near(area, v3_length(normal), 1e-9 * area);
    polygon_destroy(&face);
}

TEST(random_concave_faces_are_covered_exactly)
{
    static float points[5000][3];
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 600; round++) {
        uint32_t count = round ? 4 + round % 40 : COUNT_OF(points);
        for (uint32_t i = 0; i < count; i++) {
            double angle = (round % 2 ? 2 : -2) * M_PI * (i + 0.4 * (next_random(&seed) % 100) / 100) / count;
            double radius = 1 + next_random(&seed) % 1000 / 100.0;
            points[i][round % 3] = 7;
            points[i][(round + 1) % 3] = (float)(radius * cos(angle));
            points[i][(round + 2) % 3] = (float)(radius * sin(angle));
        }
        assert_covered(points, count, 0);
    }
}

TEST(holes_doubled_corners_and_straight_runs_are_covered_exactly)
{
    float frame[][3] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    float comb[][3] = {{0, 0}, {1, 0}, {2, 0}, {5, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {4, 1},
                       {3, 1}, {3, 3}, {2, 3}, {2, 2}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1}};
    float dart[][3] = {{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    for (uint32_t start = 0; start < COUNT_OF(comb); start++) {
        assert_covered(frame, COUNT_OF(frame), start);
        assert_covered(comb, COUNT_OF(comb), start);
        assert_covered(dart, COUNT_OF(dart), start);
    }
}

TEST(a_huge_tangled_face_is_refused)
{
    static float points[50000][3];
    polygon face = {0};
    uint64_t seed = 4;
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        points[i][0] = (float)next_random(&seed), points[i][1] = (float)next_random(&seed);
        assert_true(array_push(&face.vertices, i));
    }
    assert_int_equal(polygon_cut(&face, points[0], &test_report), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "50000 corners is too intricate");
    polygon_destroy(&face);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_agree_with_the_c_library),
        cmocka_unit_test(numbers_take_every_usual_spelling_and_no_other),
        cmocka_unit_test(welding_numbers_keys_by_first_appearance),
        cmocka_unit_test(random_concave_faces_are_covered_exactly),
        cmocka_unit_test(holes_doubled_corners_and_straight_runs_are_covered_exactly),
        cmocka_unit_test(a_huge_tangled_face_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
