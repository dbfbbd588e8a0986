/* glint bake */
#include "cli/cli.h"

#include <strings.h>

typedef struct bake_request {
    const char *output;
    bool is_input; /* the scene reads that file */
} bake_request;

static void watch_input(void *user, const char *path)
{
    bake_request *request = user;
    if (cli_is_same_file(request->output, path)) request->is_input = true;
}

static void check_usage(const char *output, const glint_options *options)
{
    if (!output) cli_refuse("error: name an output, such as -o room.ply");
    if (!cli_has_extension(output, "ply")) cli_refuse("error: %s: bake writes only .ply files", output);
    if (options->integrator != GLINT_INTEGRATOR_DEFAULT && options->integrator != GLINT_INTEGRATOR_RADIOSITY)
        cli_refuse("error: only the radiosity integrator has a solution to bake");
}

static glint_result bake(const cli_arguments *arguments, bake_request *request, glint_report *report, cli_job *job)
{
    report->opening = watch_input;
    report->user = request;
    glint_result result = cli_job_open(arguments->operands[0], arguments, report, job);
    if (request->is_input) return cli_refuse_overwriting(request->output, report);
    if (result != GLINT_OK) return result;

    job->settings.crop = (glint_rectangle){0, 0, 1, 1}; /* no picture is made, so the film need take no room */
    glint_renderer *renderer;
    result = glint_renderer_create(job->device, job->scene, &job->settings, report, &renderer);
    if (result == GLINT_OK) {
        cli_say("baking on %s", glint_device_describe(job->device).name);
        result = glint_renderer_bake(renderer, request->output, report);
    }
    if (result == GLINT_OK) cli_say("wrote %s", request->output);
    glint_renderer_destroy(renderer);
    return result;
}

static int run(int argc, char **argv)
{
    bake_request request = {0};
    const cli_option options[] = {{"output", "FILE", "a .ply file", 'o', .text = &request.output}, {0}};
    cli_arguments arguments = cli_parse(&cli_bake_command, options, argc, argv);
    check_usage(request.output, &arguments.scene);
    arguments.scene.integrator = GLINT_INTEGRATOR_RADIOSITY;

    glint_report report = cli_report();
    cli_job job = {0};
    glint_result result = glint_check_writable(request.output, &report);
    if (result == GLINT_OK) result = bake(&arguments, &request, &report, &job);
    return cli_job_close(&job, cli_status(result, &report));
}

const cli_command cli_bake_command = {
    .name = "bake",
    .usage = "SCENE -o OUT.ply",
    .summary = "Solve a scene's radiosity, and write it as a vertex-coloured mesh",
    .examples = "  glint bake room.glb -o room.ply\n"
                "  glint bake scene.json --patches 1000000 --exposure 1 -o fine.ply\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .renders = true,
    .run = run,
};
