#include "cli/cli.h"

#include "base/file.h"
#include "base/report.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

bool cli_has_extension(const char *path, const char *extension)
{
    return strcasecmp(path_extension(path), extension) == 0;
}

static bool is_same_existing(const char *path, const char *other_path)
{
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

/* Gives the name that follows the folder. */
static const char *split_path(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    snprintf(folder, PATH_MAX, "%.*s.", (int)(name - path), path);
    return name;
}

bool cli_is_same_file(const char *path, const char *other_path)
{
    char folder[PATH_MAX], other_folder[PATH_MAX];
    bool is_same_name = strcmp(split_path(path, folder), split_path(other_path, other_folder)) == 0;
    return is_same_existing(path, other_path) || (is_same_name && is_same_existing(folder, other_folder));
}

glint_result cli_refuse_overwriting(const char *output, glint_report *report)
{
    return report_bad_input(report, "%s: this is an input too, and would be overwritten", output);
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

int cli_flush_results(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    cli_say("error: standard output: %s", strerror(errno));
    return CLI_FAILED;
}
