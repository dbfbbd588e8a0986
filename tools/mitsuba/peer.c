#include "peer.h"

#include "base/file.h"
#include "base/report.h"
#include "cli/cli.h"

#include <stdlib.h>

static int run(int argc, char **argv);

static const cli_command command = {
    .name = "peer",
    .usage = "SCENE",
    .summary =
        "Reduce a scene to what Mitsuba can match, and export or render it.\n"
        "Without --export, each line \"SAMPLES SEED\" of standard input is answered on standard output by a line\n"
        "\"SECONDS WIDTH HEIGHT\" and the picture: red, green and blue floats, top row first",
    .fewest_operands = 1,
    .most_operands = 1,
    .renders = true,
    .run = run,
};

static glint_result answer(glint_renderer *renderer, const glint_settings *settings, glint_report *report)
{
    glint_image image;
    TRY(glint_renderer_restart(renderer, settings, report));
    TRY(glint_renderer_advance(renderer, settings->samples, INFINITY, report));
    TRY(glint_renderer_read(renderer, report, &image));
    printf("%.9f %u %u\n", glint_renderer_progress(renderer).seconds, image.width, image.height);
    glint_result result = file_put(stdout, image.rgb, sizeof(float[3]) * image.width * image.height, report);
    fflush(stdout);
    glint_image_destroy(&image);
    return result;
}

static glint_result serve(const cli_job *job, glint_report *report)
{
    glint_settings settings = job->settings;
    glint_renderer *renderer;
    glint_result result = glint_renderer_create(job->device, job->scene, &settings, report, &renderer);
    for (char line[64], *rest; result == GLINT_OK && fgets(line, sizeof line, stdin);) {
        settings.samples = (uint32_t)strtoul(line, &rest, 10);
        settings.seed = (uint32_t)strtoul(rest, NULL, 10);
        result = answer(renderer, &settings, report);
    }
    glint_renderer_destroy(renderer);
    return result;
}

static int run(int argc, char **argv)
{
    const char *folder = NULL;
    const cli_option options[] = {{"export", "FOLDER", "write the scene here", .text = &folder}, {0}};
    cli_arguments arguments = cli_parse(&command, options, argc, argv);
    arguments.scene.integrator = GLINT_INTEGRATOR_PATH;
    arguments.scene.fresnel = GLINT_FRESNEL_EXACT;

    const char *path = arguments.operands[0];
    glint_report report = folder ? cli_report() : (glint_report){0};
    cli_job job = {0};
    glint_result result = folder ? glint_scene_load(path, &arguments.scene, &report, &job.scene, &job.settings)
                                 : cli_job_open(path, &arguments, &report, &job);
    if (result == GLINT_OK) {
        peer_match(job.scene, &report);
        result = folder ? peer_export(job.scene, &job.settings, folder, &report) : serve(&job, &report);
    }
    return cli_job_close(&job, cli_flush_results(cli_status(result, &report)));
}

int main(int argc, char **argv)
{
    return command.run(argc, argv);
}
