/* glint render: its options, and the checks before the work. */
#include "cli/finish.h"
#include "cli/frame.h"
#include "cli/interrupt.h"
#include "cli/sequence.h"
#include "cli/values.h"

typedef struct render_request {
    cli_pictures pictures;
    cli_finish finish;
    cli_sequence sequence;
    const char *checkpoint;
    glint_rectangle crop;
    uint32_t first_sample;
    bool has_first_sample;
    const char *endangered; /* an output that is an input too */
} render_request;

static void watch_input(void *user, const char *path)
{
    render_request *request = user;
    if (cli_is_sequence(&request->sequence)) cli_sequence_add_input(&request->sequence, path);
    const char *output = cli_pictures_find(&request->pictures, path);
    if (output) request->endangered = output;
    if (request->checkpoint && cli_is_same_file(request->checkpoint, path)) request->endangered = request->checkpoint;
}

/* Refuses to go on if the scene reads a file that would be written, such as a texture or the environment. */
static glint_result open_job(const cli_arguments *arguments, render_request *request, glint_report *report,
                             cli_job *out)
{
    report->opening = watch_input;
    report->user = request;
    glint_result result = cli_job_open(arguments->operands[0], arguments, report, out);
    report->opening = NULL;
    report->user = NULL;
    out->settings.crop = request->crop;
    out->settings.first_sample = request->first_sample;
    return request->endangered ? cli_refuse_overwriting(request->endangered, report) : result;
}

/* Without a GPU, the default minute is too little for the default size. Anything that states how much work to do, or
   joins this render to another, keeps the size the same on every device. */
static void fit_size_to_device(const cli_arguments *arguments, const render_request *request, cli_job *job)
{
    const glint_options *options = &arguments->scene;
    bool is_stated = options->width || options->height || options->samples || options->seconds > 0 ||
                     options->noise > 0 || cli_has_extension(arguments->operands[0], "json");
    bool is_joined = request->checkpoint || request->crop.width || cli_is_sequence(&request->sequence);
    if (is_stated || is_joined || job->settings.integrator != GLINT_INTEGRATOR_PATH || cli_job_has_gpu(job)) return;
    job->settings.width = (job->settings.width + 1) / 2;
    job->settings.height = (job->settings.height + 1) / 2;
    cli_say("size: halved, for more samples a pixel without a GPU (--size sets it)");
}

static int render(const cli_job *job, const render_request *request, const glint_options *options, glint_report *report)
{
    glint_renderer *renderer;
    glint_result result = glint_renderer_create(job->device, job->scene, &job->settings, report, &renderer);
    /* Half a solution makes no picture, so an interrupt may simply end the program until it is whole. Frames
       have solutions of their own. */
    if (result == GLINT_OK && !cli_is_sequence(&request->sequence)) result = glint_renderer_solve(renderer, report);
    if (result != GLINT_OK) {
        glint_renderer_destroy(renderer);
        return cli_status(result, report);
    }
    cli_catch_interrupts();
    glint_rectangle window = glint_settings_window(&job->settings);
    cli_say("rendering %ux%u on %s", window.width, window.height, glint_device_describe(job->device).name);
    int status = cli_is_sequence(&request->sequence)
                     ? cli_sequence_run(&request->sequence, job, options, renderer)
                     : cli_render_frame(renderer, &job->settings, request->checkpoint, &request->pictures);
    glint_renderer_destroy(renderer);
    return status;
}

static int run(int argc, char **argv)
{
    render_request request = {0};
    const cli_option options[] = {
        cli_output_option(&request.pictures),
        cli_png_bits_option(&request.pictures),
        cli_passes_option(&request.finish),
        cli_transparent_option(&request.finish),
        cli_noise_option(&request.finish),
        cli_denoise_option(&request.pictures),
        cli_frames_option(&request.sequence),
        cli_fps_option(&request.sequence),
        cli_turntable_option(&request.sequence),
        cli_skip_option(&request.sequence),
        {"crop", "WxH+X+Y", "render only these pixels, from the top left", .parse = cli_parse_rectangle,
         .custom = &request.crop},
        {"checkpoint", "FILE", "save progress here, and resume from it", .text = &request.checkpoint},
        {"first-sample", "N", "render a share: --spp samples from this one", .whole = &request.first_sample,
         .highest = GLINT_MAX_SAMPLES - 1, .given = &request.has_first_sample},
        {0},
    };
    cli_arguments arguments = cli_parse(&cli_render_command, options, argc, argv);
    if (request.has_first_sample && !arguments.scene.samples)
        cli_refuse("error: --first-sample needs --spp, the size of the share");
    cli_finish_apply(&request.finish, &request.pictures, request.has_first_sample, &arguments.scene);
    cli_sequence_apply(&request.sequence, &request.pictures, request.checkpoint, &arguments.scene);
    bool is_sequence = cli_is_sequence(&request.sequence);

    glint_report report = cli_report();
    cli_job job = {0};
    glint_result result = is_sequence ? cli_sequence_check(&request.sequence, NULL, &report)
                                      : cli_outputs_check(&request.pictures, request.checkpoint, &report);
    if (result == GLINT_OK) result = open_job(&arguments, &request, &report, &job);
    if (result == GLINT_OK) fit_size_to_device(&arguments, &request, &job);
    if (result == GLINT_OK) result = cli_denoise_check(&request.pictures, job.device, &report);
    if (result == GLINT_OK && is_sequence) result = cli_sequence_check(&request.sequence, job.scene, &report);
    int status = result == GLINT_OK ? render(&job, &request, &arguments.scene, &report) : cli_status(result, &report);
    cli_sequence_destroy(&request.sequence);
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
                "  glint render shoe.glb --transparent --passes --noise 0.02 --denoise -o shoe.exr\n"
                "  glint render room.glb --spp 65536 --checkpoint room.checkpoint.exr -o room.exr\n"
                "  glint render shoe.glb --turntable 120 --spp 64 -o 'turn-###.png'\n"
                "  glint render fox.glb --frames 0..47 --fps 30 -o 'fox-####.exr'\n"
                "  glint render part.stl --eye 3,2,4 --target 0,0,0 --fov 30 -o part.png\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .renders = true,
    .run = run,
};
