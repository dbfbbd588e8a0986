/* The command line of one command, and its help page. */
#include "cli/values.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 64,
    FIRST_LONG_CODE = 256, /* getopt_long gives this plus the index for a long option */
    HELP_COLUMN = 32,
};

typedef struct option_list {
    cli_option items[MAX_OPTIONS];
    int count;
} option_list;

static void add_options(option_list *list, const cli_option *options)
{
    for (; options && options->name; options++) {
        assert(list->count < MAX_OPTIONS);
        list->items[list->count++] = *options;
    }
}

cli_option cli_tone_option(glint_options *scene)
{
    return (cli_option){"tone", "neutral|agx|aces|none", "tone curve; not for EXR or PFM",
                        .choice = (int *)&scene->look.tone, .given = &scene->has_tone};
}

/* A choice's words are in the order of its enum. */
static void add_rendering_options(option_list *list, glint_options *scene, glint_device_desc *device)
{
    const cli_option options[] = {
        {"size", "WxH", "picture size in pixels", .parse = cli_parse_size, .custom = scene},
        {"spp", "N", "stop at N samples a pixel", .whole = &scene->samples, .lowest = 1, .highest = GLINT_MAX_SAMPLES},
        {"time", "SECONDS", "stop after this much rendering", .real = &scene->seconds, .lowest = 0.001, .highest = 1e9},
        {"seed", "N", "seed of the random numbers", .whole = &scene->seed, .highest = UINT32_MAX,
         .given = &scene->has_seed},
        {"max-depth", "N", "path segments; 1 shows only emitters", .whole = &scene->max_depth, .lowest = 1,
         .highest = GLINT_MAX_DEPTH},
        {"integrator", "path|whitted|radiosity", "path tracing, classic ray tracing or radiosity",
         .choice = (int *)&scene->integrator, .lowest = GLINT_INTEGRATOR_PATH},
        {"patches", "N", "radiosity: cut surfaces into about N", .whole = &scene->patches, .lowest = 1,
         .highest = GLINT_MAX_PATCHES},
        {"patch-rays", "N", "radiosity: rays that each patch averages", .whole = &scene->patch_rays, .lowest = 1,
         .highest = GLINT_MAX_PATCH_RAYS},
        {"fresnel", "schlick|exact", "Schlick's curve, or the full equations", .choice = (int *)&scene->fresnel,
         .lowest = GLINT_FRESNEL_SCHLICK},
        {"env", "FILE|none", "light the scene with this panorama", .text = &scene->environment},
        {"env-rotation", "DEGREES", "turn the environment about the vertical", .real = &scene->environment_rotation,
         .lowest = -1e9, .highest = 1e9, .given = &scene->has_environment_rotation},
        {"daylight", "auto|on|off", "built-in daylight, if there is no environment", .choice = (int *)&scene->daylight},
        {"sun", "X,Y,Z", "the direction towards the daylight's sun", .point = &scene->sun, .given = &scene->has_sun},
        {"lamp", "X,Y,Z", "add a lamp that suits the scene's size", .point = &scene->lamp, .given = &scene->has_lamp},
        {"camera", "NAME|INDEX", "use this camera of the file", .text = &scene->camera},
        {"eye", "X,Y,Z", "where the camera is", .point = &scene->eye, .given = &scene->has_eye},
        {"target", "X,Y,Z", "what the camera looks at", .point = &scene->target, .given = &scene->has_target},
        {"camera-up", "X,Y,Z", "the direction of the picture's top", .point = &scene->camera_up,
         .given = &scene->has_camera_up},
        {"fov", "DEGREES", "vertical field of view", .real = &scene->fov, .lowest = 0.001, .highest = 179},
        {"orthographic", "HEIGHT", "parallel rays, with a view this high", .real = &scene->orthographic_height,
         .lowest = 1e-30, .highest = 1e12},
        {"aperture", "RADIUS", "of the lens; 0 keeps everything sharp", .real = &scene->aperture, .highest = 1e12,
         .given = &scene->has_aperture},
        {"focus", "DISTANCE", "what is sharp; by default the target", .real = &scene->focus_distance, .lowest = 1e-30,
         .highest = 1e30},
        {"up", "y|z", "the axis that is up in a model file", .choice = (int *)&scene->up, .lowest = GLINT_UP_Y},
        {"variant", "NAME", "use this glTF material variant", .text = &scene->variant},
        {"animation", "NAME|INDEX", "play this glTF animation", .text = &scene->animation},
        {"exposure", "EV|auto", "brighten by EV stops; not for EXR or PFM", .parse = cli_parse_exposure,
         .custom = scene, .lowest = -GLINT_MAX_EXPOSURE, .highest = GLINT_MAX_EXPOSURE},
        cli_tone_option(scene),
        {"device", "INDEX|NAME|cpu", "see 'glint devices'; cpu is the reference", .text = &device->selector},
        {"traversal", "auto|software|hardware", "whether to use ray-tracing hardware",
         .choice = (int *)&device->traversal},
        {"debug", NULL, "run under the Vulkan validation layer", .flag = &device->debug},
        {0},
    };
    add_options(list, options);
}

static void print_option(const cli_option *option)
{
    int width = printf("  ");
    if (option->letter) width += printf("-%c, ", option->letter);
    width += printf("--%s %s", option->name, option->value ? option->value : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_help(const cli_command *command, const option_list *list)
{
    printf("Usage: glint %s%s%s [OPTION...]\n", command->name, *command->usage ? " " : "", command->usage);
    printf("%s.\n\nOptions:\n", command->summary);
    for (int i = 0; i < list->count; i++)
        print_option(&list->items[i]);
    if (command->renders) printf("\nOptions override what the scene says.\n");
    if (command->examples) printf("\nExamples:\n%s", command->examples);
}

static const cli_option *find_option(const option_list *list, int code)
{
    for (int i = 0; code && i < list->count; i++)
        if (code == FIRST_LONG_CODE + i || code == list->items[i].letter) return &list->items[i];
    return NULL;
}

/* Explains the option at which getopt_long has just failed. */
static _Noreturn void refuse_option(const cli_command *command, const option_list *list, char **argv)
{
    const cli_option *option = find_option(list, optopt);
    if (option && option->value) cli_refuse("error: --%s needs a value: %s", option->name, option->value);
    if (option) cli_refuse("error: --%s takes no value", option->name);
    const char letter[] = {'-', (char)optopt, 0};
    cli_refuse("error: unknown option '%s'; see 'glint %s --help'", optopt ? letter : argv[optind - 1], command->name);
}

static void read_options(const cli_command *command, const option_list *list, int argc, char **argv)
{
    struct option names[MAX_OPTIONS + 1] = {0};
    char letters[2 * MAX_OPTIONS + 1] = "", *letter = letters;
    for (int i = 0; i < list->count; i++) {
        const cli_option *option = &list->items[i];
        names[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL, FIRST_LONG_CODE + i};
        if (option->letter) *letter++ = option->letter;
        if (option->letter && option->value) *letter++ = ':';
    }
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        const cli_option *option = find_option(list, code);
        if (!option) refuse_option(command, list, argv);
        cli_set_option(option, optarg);
    }
}

cli_arguments cli_parse(const cli_command *command, const cli_option *options, int argc, char **argv)
{
    const char *debug = getenv("GLINT_DEBUG");
    cli_arguments arguments = {.device.debug = debug && strcmp(debug, "1") == 0};
    bool wants_help = false;
    option_list list = {0};
    add_options(&list, options);
    if (command->renders) add_rendering_options(&list, &arguments.scene, &arguments.device);
    add_options(&list, (cli_option[]){{"help", NULL, "show this page", 'h', .flag = &wants_help}, {0}});

    read_options(command, &list, argc, argv);
    if (wants_help) {
        print_help(command, &list);
        exit(cli_flush_results(CLI_DONE));
    }
    arguments.operands = argv + optind;
    arguments.operand_count = argc - optind;
    if (arguments.operand_count < command->fewest_operands)
        cli_refuse("error: too few arguments; usage: glint %s %s", command->name, command->usage);
    if (arguments.operand_count > command->most_operands)
        cli_refuse("error: unexpected argument '%s'; usage: glint %s %s", arguments.operands[command->most_operands],
                   command->name, command->usage);
    return arguments;
}
