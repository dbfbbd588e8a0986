#include "viewer/compiler.h"

#include "viewer/failure.h"

#include <errno.h>
#include <limits.h>
#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_INCLUDE = 64 };

typedef struct search {
    const char *folder;
    watch *files;
} search;

typedef struct source {
    shaderc_include_result include; /* with no name, its content is why there is none */
    char path[PATH_MAX];
    char *text;
} source;

static void set_content(source *file, const char *name, const char *content)
{
    file->include = (shaderc_include_result){name, strlen(name), content, strlen(content), file};
}

static bool read_source(source *file, watch *files)
{
    FILE *stream = watch_add(files, file->path) ? fopen(file->path, "rbe") : NULL;
    size_t capacity = 0;
    bool is_empty = !stream || getdelim(&file->text, &capacity, 0, stream) < 0, is_read = stream && !ferror(stream);
    if (!is_read)
        set_content(file, "", strerror(errno));
    else if (is_empty)
        set_content(file, file->path, "");
    else /* Windows editors start with a byte-order mark */
        set_content(file, file->path, file->text + (strncmp(file->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    if (stream) fclose(stream);
    return is_read;
}

/* Looks beside the including file, and then in the folder. */
static shaderc_include_result *open_include(void *user, const char *name, int type, const char *includer, size_t depth)
{
    const search *places = user;
    source *file = calloc(1, sizeof *file);
    if (!file) return NULL;
    set_content(file, "", "includes go too deep");
    if (depth > DEEPEST_INCLUDE) return &file->include;
    snprintf(file->path, sizeof file->path, "%.*s/%s", (int)(strrchr(includer, '/') - includer), includer, name);
    if (type == shaderc_include_type_relative && read_source(file, places->files)) return &file->include;
    snprintf(file->path, sizeof file->path, "%s/%s", places->folder, name);
    read_source(file, places->files);
    return &file->include;
}

static void close_include(void *user, shaderc_include_result *include)
{
    (void)user;
    if (!include) return;
    source *file = include->user_data;
    free(file->text);
    free(file);
}

static shaderc_compilation_result_t run_shaderc(const source *file, bool uses_ray_queries, search *places)
{
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compilation_result_t compiled = NULL;
    if (compiler && options) {
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
        shaderc_compile_options_set_warnings_as_errors(options);
        shaderc_compile_options_set_include_callbacks(options, open_include, close_include, places);
        shaderc_compile_options_add_macro_definition(options, "GLINT_GLSL", strlen("GLINT_GLSL"), NULL, 0);
        if (uses_ray_queries)
            shaderc_compile_options_add_macro_definition(options, "RAY_QUERY", strlen("RAY_QUERY"), NULL, 0);
        compiled = shaderc_compile_into_spv(compiler, file->include.content, file->include.content_length,
                                            shaderc_compute_shader, file->path, "main", options);
    }
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    return compiled;
}

static glint_result take_code(shaderc_compilation_result_t compiled, glint_kernel *kernel, glint_report *report)
{
    if (!compiled) return viewer_no_memory(report);
    if (shaderc_result_get_compilation_status(compiled) != shaderc_compilation_status_success) {
        const char *errors = shaderc_result_get_error_message(compiled);
        return viewer_fail(report, GLINT_ERROR_INPUT, "%.*s", (int)strcspn(errors, "\n"), errors);
    }
    kernel->bytes = shaderc_result_get_length(compiled);
    uint32_t *words = malloc(kernel->bytes);
    if (!words) return viewer_no_memory(report);
    kernel->words = memcpy(words, shaderc_result_get_bytes(compiled), kernel->bytes);
    return GLINT_OK;
}

glint_result compile_kernel(const char *folder, glint_kernel *kernel, watch *files, glint_report *report)
{
    kernel->words = NULL;
    source file = {0};
    snprintf(file.path, sizeof file.path, "%s/%s", folder, kernel->path);
    glint_result result;
    if (read_source(&file, files)) {
        shaderc_compilation_result_t compiled = run_shaderc(&file, kernel->uses_ray_queries, &(search){folder, files});
        result = take_code(compiled, kernel, report);
        shaderc_result_release(compiled);
    } else {
        result = viewer_fail(report, GLINT_ERROR_INPUT, "%.800s: %s", file.path, file.include.content);
    }
    free(file.text);
    return result;
}
