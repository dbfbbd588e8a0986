/* The glint program: finds the command and runs it. */
#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const cli_command *const commands[] = {
    &cli_render_command, &cli_view_command,  &cli_validate_command, &cli_compare_command, &cli_merge_command,
    &cli_bake_command,   &cli_bench_command, &cli_info_command,     &cli_devices_command, NULL,
};

static void print_help(FILE *stream)
{
    fputs("Usage: glint COMMAND [ARGUMENT...]\n"
          "A ray tracer that runs as Vulkan compute shaders.\n\n"
          "Commands:\n",
          stream);
    for (const cli_command *const *command = commands; *command; command++)
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    fputs("\nA scene is a Glint .json file, or a glTF, GLB, OBJ, PLY or STL model.\n"
          "'glint COMMAND --help' lists the options; 'glint --version' gives the version.\n\n"
          "Examples:\n"
          "  glint render model.glb -o picture.png\n"
          "  glint render room.glb --env sky.hdr --spp 1024 -o room.exr -o room.jpg\n"
          "  glint view model.glb\n"
          "  glint validate scene.json\n\n"
          "Exit status: 0 done; 1 a comparison failed or was inconclusive;\n"
          "2 bad usage or input; 3 a device or output failure.\n",
          stream);
}

static const cli_command *find_command(const char *name)
{
    for (const cli_command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0) return *command;
    cli_refuse("error: unknown command '%s'; see 'glint --help'", name);
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("glint %s\n", glint_version());
        return CLI_DONE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        if (argc > 2) return find_command(argv[2])->run(2, (char *[]){argv[2], "--help", NULL});
        print_help(stdout);
        return CLI_DONE;
    }
    return find_command(argv[1])->run(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file sizes is then an error like a full disk */
    return cli_flush_results(run(argc, argv));
}
