/* glint bench: how fast a device is, on the yardstick workload and at each stage of a render. */
#include "cli/bench.h"
#include "glint/validate.h"

#include <string.h>

enum { LABEL_WIDTH = 34 };

typedef struct bench_plan {
    cli_arguments arguments;
    bool as_json, only_yardstick, only_preview;
    bool is_slow; /* not a GPU, so the work is cut down */
} bench_plan;

void bench_record(bench_sheet *sheet, const char *key, const char *label, double value, const char *unit)
{
    json_object_set_new(sheet->figures, key, json_real(value));
    if (!sheet->prints) return;
    printf("  %-*s%10.*f %s\n", LABEL_WIDTH, label, value < 1 ? 4 : value < 100 ? 2 : 0, value, unit);
    fflush(stdout);
}

void bench_record_for(bench_sheet *sheet, const char *subject, const char *key, const char *label, double value,
                      const char *unit)
{
    char full_key[64], full_label[64];
    snprintf(full_key, sizeof full_key, "%s_%s", subject, key);
    snprintf(full_label, sizeof full_label, "%s: %s", subject, label);
    bench_record(sheet, full_key, full_label, value, unit);
}

static glint_result bench_yardstick(const bench_plan *plan, const cli_job *job, bench_sheet *sheet,
                                    glint_report *report)
{
    glint_yardstick rates;
    glint_result result = glint_yardstick_run(job->device, job->scene, &job->settings, plan->is_slow ? 1 : 7,
                                              plan->is_slow ? 1 : 8, report, &rates);
    if (result != GLINT_OK) return result;
    bench_record(sheet, "camera_mrays_per_second", "yardstick: camera", 1e-6 * rates.camera.rays_per_second, "Mrays/s");
    bench_record(sheet, "camera_mean", "yardstick: camera, mean", rates.camera.mean, "");
    bench_record(sheet, "paths_mrays_per_second", "yardstick: paths", 1e-6 * rates.paths.rays_per_second, "Mrays/s");
    bench_record(sheet, "paths_mean", "yardstick: paths, mean", rates.paths.mean, "");
    bench_record(sheet, "paths_rays_per_sample", "yardstick: paths, rays a sample", rates.paths.rays_per_sample, "");
    return GLINT_OK;
}

/* Scene `index` is an operand, or with none, one of the bundled suite. */
static glint_result bench_scene(const bench_plan *plan, uint32_t index, cli_job *job, json_t *scenes,
                                glint_report *report)
{
    const cli_arguments *arguments = &plan->arguments;
    const char *path = arguments->operand_count > 0 ? arguments->operands[index] : NULL;
    double start = glint_seconds();
    glint_result result = path ? glint_scene_load(path, &arguments->scene, report, &job->scene, &job->settings)
                               : glint_suite_load(index, &arguments->scene, report, &job->scene, &job->settings);
    if (result != GLINT_OK) return result;
    double seconds = glint_seconds() - start;

    char name[1024];
    snprintf(name, sizeof name, "%s", path ? path : glint_suite_name(index));
    glint_make_printable(name);
    unsigned long long triangles = glint_scene_describe(job->scene).triangles;
    bench_sheet sheet = {json_pack("{s:s, s:I, s:i, s:i}", "scene", name, "triangles", (json_int_t)triangles, "width",
                                   (int)job->settings.width, "height", (int)job->settings.height),
                         !plan->as_json};
    if (sheet.prints)
        printf("\n%s: %llu triangles, %ux%u\n", name, triangles, job->settings.width, job->settings.height);
    bench_record(&sheet, "load_seconds", "load", seconds, "s");
    if (plan->only_preview) result = bench_preview(job, &arguments->scene, plan->is_slow, &sheet, report);
    bool is_whole = !plan->only_yardstick && !plan->only_preview;
    if (is_whole) result = bench_stages(job, &sheet, report);
    bool has_yardstick =
        plan->only_yardstick || (is_whole && strcmp(glint_device_describe(job->device).kind, "reference") != 0);
    if (result == GLINT_OK && has_yardstick) result = bench_yardstick(plan, job, &sheet, report);
    json_array_append_new(scenes, sheet.figures);
    return result;
}

static int bench_device(bench_plan *plan, cli_job *job, double opening_seconds, glint_report *report)
{
    glint_device_info device = glint_device_describe(job->device);
    plan->is_slow = !cli_job_has_gpu(job);
    glint_options *options = &plan->arguments.scene;
    if (options->width == 0) options->width = plan->is_slow ? 320 : 1920, options->height = plan->is_slow ? 180 : 1080;
    if (!plan->as_json) printf("%s, %s; opened in %.2f s\n", device.name, device.driver, opening_seconds);

    json_t *scenes = json_array();
    glint_result result = GLINT_OK;
    uint32_t count = plan->arguments.operand_count > 0 ? (uint32_t)plan->arguments.operand_count : glint_suite_count();
    for (uint32_t i = 0; i < count && result == GLINT_OK; i++) {
        result = bench_scene(plan, i, job, scenes, report);
        glint_scene_destroy(job->scene);
        job->scene = NULL;
    }
    if (result == GLINT_OK && plan->as_json)
        return cli_print_json(json_pack("{s:s, s:s, s:f, s:o}", "device", device.name, "driver", device.driver,
                                        "open_seconds", opening_seconds, "scenes", scenes));
    json_decref(scenes);
    return cli_status(result, report);
}

static int run(int argc, char **argv)
{
    bench_plan plan = {0};
    const cli_option options[] = {
        {"json", NULL, "print the figures as JSON", .flag = &plan.as_json},
        {"yardstick", NULL, "time only the yardstick workload", .flag = &plan.only_yardstick},
        {"preview", NULL, "time only the window's frames along a camera path, and measure their error",
         .flag = &plan.only_preview},
        {0},
    };
    plan.arguments = cli_parse(&cli_bench_command, options, argc, argv);

    glint_report report = cli_report();
    cli_job job = {0};
    double start = glint_seconds();
    int status = cli_status(glint_device_open(&plan.arguments.device, &report, &job.device), &report);
    if (status == CLI_DONE) status = bench_device(&plan, &job, glint_seconds() - start, &report);
    return cli_job_close(&job, status);
}

const cli_command cli_bench_command = {
    .name = "bench",
    .usage = "[SCENE...]",
    .summary = "Time a device on some scenes, or on the bundled suite",
    .examples = "  glint bench\n"
                "  glint bench room.glb scan.ply --json\n"
                "  glint bench sponza.glb --yardstick --eye -11.5,1.8,-0.35 --target 0,3.18,-0.35 --fov 60\n",
    .most_operands = 4096,
    .renders = true,
    .run = run,
};
