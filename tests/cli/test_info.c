#include "checks.h"

static json_int_t count_of(const json_t *info, const char *key)
{
    assert_true(json_is_integer(json_object_get(info, key)));
    return json_integer_value(json_object_get(info, key));
}

TEST(text_lists_counts_bounds_and_cameras)
{
    program_result info = run_glint("info", glowing_scene());
    assert_status(info, 0);
    assert_contains(info.out, "emissive triangles  2\n");
    assert_contains(info.out, "lowest corner       -4,-3,");
    assert_contains(info.out, "camera 0            front\n");
}

TEST(json_counts_instances)
{
    test_write_text("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const char *scene = test_write_text("two.json", "{\"version\": 1, \"objects\": ["
                                                    "{\"type\": \"model\", \"file\": \"one.obj\"},"
                                                    "{\"type\": \"model\", \"file\": \"one.obj\", \"scale\": 3}]}");
    json_t *info = printed_json(run_glint("info", scene, "--json"));
    assert_int_equal(count_of(info, "triangles"), 2);
    assert_int_equal(count_of(info, "distinct_triangles"), 1);
    assert_near(json_number_value(json_array_get(json_object_get(json_object_get(info, "bounds"), "max"), 1)), 3, 1e-6);
    json_decref(info);
}

TEST(names_stay_text)
{
    const char *scene = test_write_text("names.json", "{\"version\": 1, \"objects\": [{\"type\": \"sphere\"}],"
                                                      "\"cameras\": [{\"name\": \"\\\"é\\u001b[2J\","
                                                      "\"eye\": [0, 0, 5], \"target\": [0, 0, 0]}]}");
    assert_contains(run_glint("info", scene).out, "\"é?[2J\n");
    json_t *info = printed_json(run_glint("info", scene, "--json"));
    assert_string_equal(json_string_value(json_array_get(json_object_get(info, "camera_names"), 0)), "\"é?[2J");
    json_decref(info);
}

TEST(a_bad_file_gives_no_result)
{
    assert_fails(run_glint("info", test_write_text("bad.json", "{"), "--json"), 2, "bad.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_lists_counts_bounds_and_cameras),
        cmocka_unit_test(json_counts_instances),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_bad_file_gives_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
