/* The bundled suite: scenes/validation, built into the library. */
#include "base/array.h"
#include "base/file.h"
#include "base/report.h"
#include "glint/validate.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct suite_file {
    const char *name;
    const uint8_t *data;
    size_t size;
} suite_file;

static const suite_file files[] = {
#include "suite_files.inc"
};

const char *glint_suite_name(uint32_t index)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcmp(path_extension(files[i].name), "json") == 0 && index-- == 0) return files[i].name;
    return NULL;
}

uint32_t glint_suite_count(void)
{
    uint32_t count = 0;
    while (glint_suite_name(count))
        count++;
    return count;
}

typedef struct path_buffer {
    char text[PATH_MAX + NAME_MAX + 1];
} path_buffer;

static path_buffer path_in(const char *folder, const char *name)
{
    path_buffer path;
    snprintf(path.text, sizeof path.text, "%.*s/%.*s", PATH_MAX - 1, folder, NAME_MAX, name);
    return path;
}

glint_result glint_suite_load(uint32_t index, const glint_options *options, glint_report *report, glint_scene **out,
                              glint_settings *settings)
{
    *out = NULL;
    const char *name = glint_suite_name(index);
    if (!name) return report_bad_input(report, "the suite has no scene %u", index);
    char folder[PATH_MAX];
    TRY(file_make_temporary_folder(report, folder));

    glint_result result = GLINT_OK;
    for (size_t i = 0; i < COUNT_OF(files) && result == GLINT_OK; i++)
        result = file_write(path_in(folder, files[i].name).text, files[i].data, files[i].size, report);
    if (result == GLINT_OK) result = glint_scene_load(path_in(folder, name).text, options, report, out, settings);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(path_in(folder, files[i].name).text);
    rmdir(folder);
    return result;
}
