#include "cli/cli.h"

#include <sys/stat.h>

glint_result cli_check_not_input(const char *output, const char *input, glint_report *report)
{
    struct stat written, read;
    if (!input || stat(output, &written) != 0 || stat(input, &read) != 0) return GLINT_OK;
    if (written.st_dev != read.st_dev || written.st_ino != read.st_ino) return GLINT_OK;
    snprintf(report->error, sizeof report->error, "%s: this is an input too, and would be overwritten", output);
    return GLINT_ERROR_INPUT;
}

int cli_print_json(json_t *value)
{
    if (!value) {
        cli_say("error: out of memory");
        return CLI_FAILED;
    }
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(value);
    return CLI_DONE;
}

json_t *cli_json_vector(glint_vec3 vector)
{
    return json_pack("[f, f, f]", vector.x, vector.y, vector.z);
}

void cli_print_vector(const char *label, glint_vec3 vector)
{
    printf("%-*s%g,%g,%g\n", CLI_LABEL_WIDTH, label, vector.x, vector.y, vector.z);
}
