/* The reports, on made-up results. */
#include "support/test.h"
#include "validate/findings.h"

#include <jansson.h>
#include <stdlib.h>

#define AWKWARD_NAME "<b a='1'>\"é\" & \xef\xbf\xbf.json"
#define ESCAPED_NAME "&#60;b a=&#39;1&#39;&#62;&#34;é&#34; &#38; ?.json"

/* One of each verdict. */
static char *report_as(glint_validation_format format)
{
    glint_validation checks[3];
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        checks[i] = (glint_validation){.name = AWKWARD_NAME,
                                       .device = "<gpu>",
                                       .settings = {.width = 4 + i, .height = 3, .integrator = GLINT_INTEGRATOR_PATH},
                                       .detectable_bias = i == 1 ? INFINITY : 0.005};
        assert_ok(findings_create(&checks[i], &test_report));
        if (i == 2) findings_add(&checks[i], (glint_region){3, 2, 1, 1, {NAN, 0.5, 0}, {1, 1, 1}, INFINITY}, 1);
        findings_conclude(&checks[i], GLINT_VALIDATION_BIAS);
    }
    char *text;
    assert_ok(glint_validation_print(checks, COUNT_OF(checks), format, &test_report, &text));
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        glint_validation_destroy(&checks[i]);
    return text;
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(text_gives_each_verdict_with_the_bias_that_would_show)
{
    char *text = report_as(GLINT_VALIDATION_TEXT);
    assert_contains(text, "pass: " AWKWARD_NAME ", path: mean +0.000%; a bias of 0.50% would show; 4x3");
    assert_contains(text, "\ninconclusive: ");
    assert_contains(text, "\nfail: ");
    assert_contains(text, "1x1 at 3,2");
    free(text);
}

TEST(json_keeps_names_and_has_null_for_what_is_not_finite)
{
    char *text = report_as(GLINT_VALIDATION_JSON);
    json_t *root = json_loads(text, 0, NULL);
    const char *verdict, *name;
    double detectable;
    int x;
    assert_int_equal(json_unpack(root, "{s:s, s:[{s:s, s:F}, {s:n}, {s:[{s:i, s:n}]}]}", "verdict", &verdict, "checks",
                                 "scene", &name, "detectable_bias", &detectable, "detectable_bias", "worst_regions",
                                 "x", &x, "excess"),
                     0);
    assert_string_equal(verdict, "fail");
    assert_string_equal(name, AWKWARD_NAME);
    assert_near(detectable, 0.005, 0);
    assert_int_equal(x, 3);
    json_decref(root);
    free(text);
}

TEST(junit_escapes_names_and_does_not_pass_an_inconclusive_check)
{
    char *text = report_as(GLINT_VALIDATION_JUNIT);
    assert_contains(text, "&#60;gpu&#62;\" tests=\"3\" failures=\"1\" errors=\"1\"");
    assert_int_equal(occurrences(text, "name=\"" ESCAPED_NAME "\""), 3);
    assert_int_equal(occurrences(text, "<error type=\"inconclusive\""), 1);
    assert_int_equal(occurrences(text, "<failure "), 1);
    free(text);
}

TEST(html_escapes_names_and_holds_its_pictures)
{
    char *text = report_as(GLINT_VALIDATION_HTML);
    assert_int_equal(occurrences(text, ESCAPED_NAME), 3);
    assert_int_equal(occurrences(text, "<b ") + occurrences(text, "<gpu>"), 0);
    assert_int_equal(occurrences(text, "src="), 12);
    assert_int_equal(occurrences(text, "src=\"data:image/png;base64,iVBORw0KGgo"), 12);
    /* A PNG's last chunk, at each of the three alignments. */
    assert_int_equal(occurrences(text, "RK5CYII=\"") + occurrences(text, "ErkJggg==\"") + occurrences(text, "SuQmCC\""),
                     12);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_gives_each_verdict_with_the_bias_that_would_show),
        cmocka_unit_test(json_keeps_names_and_has_null_for_what_is_not_finite),
        cmocka_unit_test(junit_escapes_names_and_does_not_pass_an_inconclusive_check),
        cmocka_unit_test(html_escapes_names_and_holds_its_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
