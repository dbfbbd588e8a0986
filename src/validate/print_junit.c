#include "validate/print.h"

/* Inconclusive counts as an error: a skip would let a pipeline go green. */
static void print_case(FILE *stream, const glint_validation *validation)
{
    fprintf(stream, "    <testcase classname=\"%s\" name=\"", validation_integrator_name(validation));
    validation_print_escaped(stream, validation->name);
    fprintf(stream, "\" time=\"%.3f\">\n", validation->settings.seconds);
    bool passed = validation->verdict == GLINT_VERDICT_PASS;
    const char *element = passed ? "system-out" : validation->verdict == GLINT_VERDICT_FAIL ? "failure" : "error";
    fprintf(stream, "      <%s", element);
    if (!passed) {
        fprintf(stream, " type=\"%s\" message=\"", glint_verdict_name(validation->verdict));
        validation_print_figures(stream, validation);
        fputc('"', stream);
    }
    fputc('>', stream);
    validation_print_figures(stream, validation);
    fputc('\n', stream);
    validation_print_regions(stream, validation, GLINT_VALIDATION_LISTED_REGIONS);
    fprintf(stream, "</%s>\n    </testcase>\n", element);
}

glint_result validation_print_junit(FILE *stream, const glint_validation *validations, uint32_t count,
                                    glint_report *report)
{
    (void)report;
    uint32_t verdicts[GLINT_VERDICT_FAIL + 1] = {0};
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        verdicts[validations[i].verdict]++;
        seconds += validations[i].settings.seconds;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"glint validate on ", stream);
    validation_print_escaped(stream, validations->device);
    fprintf(stream, "\" tests=\"%u\" failures=\"%u\" errors=\"%u\" time=\"%.3f\">\n", count,
            verdicts[GLINT_VERDICT_FAIL], verdicts[GLINT_VERDICT_INCONCLUSIVE], seconds);
    for (uint32_t i = 0; i < count; i++)
        print_case(stream, &validations[i]);
    fputs("  </testsuite>\n</testsuites>\n", stream);
    return GLINT_OK;
}
