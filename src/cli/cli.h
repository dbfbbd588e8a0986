/* What the commands share. Results go to standard output; progress, notes and errors go to standard error. */
#ifndef GLINT_CLI_H
#define GLINT_CLI_H

#include "glint/glint.h"

#include <jansson.h>

enum {
    CLI_DONE = 0,
    CLI_MISMATCH = 1,  /* a comparison failed or was inconclusive */
    CLI_BAD_INPUT = 2, /* bad usage or input */
    CLI_FAILED = 3,    /* a device or output failure */
};

/* Commands: each has a file, and a line in the table in main.c. */

typedef struct cli_command {
    const char *name;
    const char *usage;    /* what follows the name, such as "SCENE -o OUT" */
    const char *summary;  /* one line */
    const char *examples; /* whole lines, indented by two spaces */
    int fewest_operands, most_operands;
    bool renders;                      /* takes the rendering options */
    int (*run)(int argc, char **argv); /* argv[0] is the command's name; gives the exit status */
} cli_command;

extern const cli_command cli_render_command;
extern const cli_command cli_view_command;
extern const cli_command cli_validate_command;
extern const cli_command cli_compare_command;
extern const cli_command cli_bench_command;
extern const cli_command cli_merge_command;
extern const cli_command cli_bake_command;
extern const cli_command cli_info_command;
extern const cli_command cli_devices_command;

/* Options */

enum { CLI_MAX_REPEATS = 16 };

typedef struct cli_texts {
    const char *items[CLI_MAX_REPEATS];
    int count;
} cli_texts;

/* Set one of the targets. An option that is not given leaves its target alone. */
typedef struct cli_option {
    const char *name;  /* without dashes */
    const char *value; /* its name in the help; NULL for a flag */
    const char *help;
    char letter; /* the short form, if there is one */

    bool *flag;
    const char **text;
    cli_texts *texts; /* the option may repeat */
    uint32_t *whole;  /* from `lowest` to `highest` */
    double *real;     /* from `lowest` to `highest` */
    glint_vec3 *point;
    int *choice; /* gets `lowest` plus the word's position in `value`, which reads "one|two|three" */
    void (*parse)(const struct cli_option *option, const char *text); /* fills `custom` */

    void *custom;
    double lowest, highest;
    bool *given; /* also set to true; may be NULL */
} cli_option;

typedef struct cli_arguments {
    char **operands;
    int operand_count;
    glint_options scene;
    glint_device_desc device;
} cli_arguments;

/* Reads the command line; `options` are the command's own, ending with {0}, or NULL. Exits after --help and on bad
   usage, so call it first. */
cli_arguments cli_parse(const cli_command *command, const cli_option *options, int argc, char **argv);

/* --tone, for a command that takes no other rendering option. */
cli_option cli_tone_option(glint_options *scene);

/* Messages */

/* A report that prints its notes. */
glint_report cli_report(void);

/* Prints "glint: TEXT" as one printable line on standard error. */
void cli_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Says what is wrong with the command line, and exits with CLI_BAD_INPUT. */
_Noreturn void cli_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The exit status for a result. Prints the error, if it is one. */
int cli_status(glint_result result, const glint_report *report);

/* Outputs */

enum { CLI_LABEL_WIDTH = 20 };

/* `extension` has no dot, and matches in either case. */
bool cli_has_extension(const char *path, const char *extension);

/* Whether two paths name one file, which need not exist yet. */
bool cli_is_same_file(const char *path, const char *other_path);

/* The error for an output that is an input too. */
glint_result cli_refuse_overwriting(const char *output, glint_report *report);

/* Prints `value` on standard output and releases it. Gives the exit status: NULL means that memory ran out. */
int cli_print_json(json_t *value);
json_t *cli_json_vector(glint_vec3 vector);

/* One line, with the numbers as --eye and --target take them. */
void cli_print_vector(const char *label, glint_vec3 vector);

/* Gives `status`, or CLI_FAILED if standard output could not be written. */
int cli_flush_results(int status);

/* A scene and the device to render it on */

typedef struct cli_job {
    glint_device *device;
    glint_scene *scene;
    glint_settings settings;
} cli_job;

/* Loads the scene while the device opens. Call cli_job_close whatever the result. */
glint_result cli_job_open(const char *path, const cli_arguments *arguments, glint_report *report, cli_job *out);

/* False for a software device and for the CPU reference. */
bool cli_job_has_gpu(const cli_job *job);

/* Gives `status`, or CLI_FAILED if the validation layer has objected. Destroy the job's renderers first. */
int cli_job_close(cli_job *job, int status);

#endif
