/* glint render: a scene to picture files. */
#include "cli/cli.h"
#include "cli/interrupt.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>

/* How long the progress bar and an interrupt may have to wait. */
#define SLICE_SECONDS 0.25

static glint_result check_outputs(const cli_texts *outputs, glint_report *report)
{
    glint_result result = GLINT_OK;
    for (int i = 0; i < outputs->count && result == GLINT_OK; i++)
        result = glint_image_check_output(outputs->items[i], report);
    return result;
}

typedef struct input_watch {
    const cli_texts *outputs;
    const char *endangered; /* an output that is an input too */
} input_watch;

static void watch_input(void *user, const char *path)
{
    input_watch *watch = user;
    for (int i = 0; i < watch->outputs->count; i++)
        if (cli_is_same_file(watch->outputs->items[i], path)) watch->endangered = watch->outputs->items[i];
}

/* Refuses to go on if the scene reads a file that would be written, such as a texture or the environment. */
static glint_result open_job(const cli_arguments *arguments, const cli_texts *outputs, glint_report *report,
                             cli_job *out)
{
    input_watch watch = {.outputs = outputs};
    report->opening = watch_input;
    report->user = &watch;
    glint_result result = cli_job_open(arguments->operands[0], arguments, report, out);
    report->opening = NULL;
    report->user = NULL;
    return watch.endangered ? cli_refuse_overwriting(watch.endangered, report) : result;
}

/* Whichever limit is nearer counts. */
static double fraction_done(const glint_settings *settings, glint_progress progress)
{
    double of_samples = (double)progress.samples / settings->samples;
    return settings->seconds > 0 ? fmax(of_samples, progress.seconds / settings->seconds) : of_samples;
}

static glint_result accumulate(glint_renderer *renderer, const glint_settings *settings, glint_report *report)
{
    cli_progress display = cli_progress_start();
    glint_progress progress = {0};
    glint_result result;
    do {
        double seconds_left = settings->seconds > 0 ? settings->seconds - progress.seconds : INFINITY;
        result = glint_renderer_advance(renderer, settings->samples - progress.samples,
                                        fmin(seconds_left, SLICE_SECONDS), report);
        progress = glint_renderer_progress(renderer);
        cli_progress_show(&display, fraction_done(settings, progress), progress.samples);
    } while (result == GLINT_OK && fraction_done(settings, progress) < 1 && !cli_is_interrupted());
    cli_progress_clear(&display);
    return result;
}

static void say_outcome(const glint_settings *settings, glint_progress progress)
{
    cli_say("%u spp in %s, %.1f million rays a second", progress.samples, cli_format_duration(progress.seconds).text,
            1e-6 * (double)progress.rays / progress.seconds);
    if (progress.rejected) cli_say("%" PRIu64 " samples were not finite, and count as black", progress.rejected);
    if (cli_is_interrupted() && fraction_done(settings, progress) < 1)
        cli_say("interrupted at %d%%: the picture is partial", (int)(100 * fraction_done(settings, progress)));
}

static glint_result render(const cli_job *job, glint_report *report, glint_image *out)
{
    const glint_settings *settings = &job->settings;
    glint_renderer *renderer;
    glint_result result = glint_renderer_create(job->device, job->scene, settings, report, &renderer);
    if (result != GLINT_OK) return result;
    cli_catch_interrupts();
    cli_say("rendering %ux%u on %s", settings->width, settings->height, glint_device_describe(job->device).name);
    result = accumulate(renderer, settings, report);
    if (result == GLINT_OK) {
        say_outcome(settings, glint_renderer_progress(renderer));
        result = glint_renderer_read(renderer, report, out);
    }
    glint_renderer_destroy(renderer);
    return result;
}

/* One failure does not stop the rest, which may be the only copies of a long render. */
static int write_outputs(const glint_image *image, glint_look look, const cli_texts *outputs, glint_report *report)
{
    int status = CLI_DONE;
    for (int i = 0; i < outputs->count; i++) {
        glint_result result = glint_image_write(image, look, outputs->items[i], report);
        if (result == GLINT_OK)
            cli_say("wrote %s", outputs->items[i]);
        else
            status = cli_status(result, report);
    }
    return status;
}

static int run(int argc, char **argv)
{
    cli_texts outputs = {0};
    const cli_option options[] = {
        {"output", "FILE", "a .png, .jpg, .exr or .pfm file; may repeat", 'o', .texts = &outputs},
        {0},
    };
    cli_arguments arguments = cli_parse(&cli_render_command, options, argc, argv);
    if (outputs.count == 0) cli_refuse("error: name an output, such as -o picture.png");

    glint_report report = cli_report();
    cli_job job = {0};
    glint_image image = {0};
    glint_result result = check_outputs(&outputs, &report);
    if (result == GLINT_OK) result = open_job(&arguments, &outputs, &report, &job);
    if (result == GLINT_OK) result = render(&job, &report, &image);
    int status = cli_status(result, &report);
    if (result == GLINT_OK) status = write_outputs(&image, job.settings.look, &outputs, &report);
    glint_image_destroy(&image);
    status = cli_job_close(&job, status);
    if (status == CLI_DONE) cli_pass_on_interrupt();
    return status;
}

const cli_command cli_render_command = {
    .name = "render",
    .usage = "SCENE -o OUT",
    .summary = "Render a scene or a model to picture files",
    .examples = "  glint render model.glb -o picture.png\n"
                "  glint render model.obj --env sky.hdr --size 1920x1080 --time 30 -o model.jpg\n"
                "  glint render scene.json --spp 4096 -o linear.exr -o preview.png\n"
                "  glint render part.stl --eye 3,2,4 --target 0,0,0 --fov 30 -o part.png\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .renders = true,
    .run = run,
};
