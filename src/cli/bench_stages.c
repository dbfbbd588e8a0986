/* The stages that someone waits for in a render. */
#include "cli/bench.h"

#include "base/file.h"
#include "base/report.h"

#include <limits.h>
#include <unistd.h>

#define TIMED_SECONDS 0.5

/* `start` is when the wait for this integrator's first picture began. */
static glint_result time_integrator(glint_renderer *renderer, const glint_settings *settings, double start,
                                    bench_sheet *sheet, glint_report *report)
{
    const char *name = glint_integrator_name(settings->integrator);
    glint_result result = glint_renderer_advance(renderer, 1, 0, report);
    if (result != GLINT_OK) return result;
    bench_record_for(sheet, name, "first_frame_seconds", "first frame", glint_seconds() - start, "s");

    /* The first of these finds how many samples fit. */
    result = glint_renderer_advance(renderer, GLINT_MAX_SAMPLES / 4, TIMED_SECONDS / 5, report);
    glint_progress before = glint_renderer_progress(renderer);
    if (result == GLINT_OK) result = glint_renderer_advance(renderer, GLINT_MAX_SAMPLES / 4, TIMED_SECONDS, report);
    if (result != GLINT_OK) return result;
    glint_progress after = glint_renderer_progress(renderer);
    double microseconds = 1e6 * (after.seconds - before.seconds), pixels = (double)settings->width * settings->height;
    bench_record_for(sheet, name, "msamples_per_second", "samples",
                     pixels * (after.samples - before.samples) / microseconds, "Msamples/s");
    bench_record_for(sheet, name, "mrays_per_second", "rays", (double)(after.rays - before.rays) / microseconds,
                     "Mrays/s");
    return GLINT_OK;
}

static glint_result time_writing(const glint_image *image, glint_look look, bench_sheet *sheet, glint_report *report)
{
    char folder[PATH_MAX], path[PATH_MAX + 16];
    TRY(file_make_temporary_folder(report, folder));
    glint_result result = GLINT_OK;
    for (const char *const *format = (const char *const[]){"png", "jpg", "exr", "pfm", NULL};
         *format && result == GLINT_OK; format++) {
        snprintf(path, sizeof path, "%s/picture.%s", folder, *format);
        double start = glint_seconds();
        result = glint_image_write(image, look, path, report);
        if (result == GLINT_OK)
            bench_record_for(sheet, *format, "write_seconds", "write", glint_seconds() - start, "s");
        unlink(path);
    }
    rmdir(folder);
    return result;
}

static glint_result time_output(glint_renderer *renderer, glint_look look, bench_sheet *sheet, glint_report *report)
{
    glint_image image;
    double start = glint_seconds();
    glint_result result = glint_renderer_read(renderer, report, &image);
    if (result != GLINT_OK) return result;
    bench_record(sheet, "readback_seconds", "readback", glint_seconds() - start, "s");
    result = time_writing(&image, look, sheet, report);
    glint_image_destroy(&image);
    return result;
}

static void record_start(const glint_renderer *renderer, bench_sheet *sheet)
{
    glint_costs costs = glint_renderer_costs(renderer);
    bench_record(sheet, "decode_seconds", "  of which textures", costs.decode_seconds, "s");
    bench_record(sheet, "build_seconds", "build the tree", costs.build_seconds, "s");
    bench_record(sheet, "upload_seconds", "pack and upload", costs.upload_seconds, "s");
    bench_record(sheet, "compile_seconds", "pipelines", costs.compile_seconds, "s");
    bench_record(sheet, "scene_mebibytes", "device memory: scene", (double)costs.scene_bytes / (1 << 20), "MiB");
    bench_record(sheet, "work_mebibytes", "device memory: rays and film", (double)costs.work_bytes / (1 << 20), "MiB");
}

glint_result bench_stages(const cli_job *job, bench_sheet *sheet, glint_report *report)
{
    glint_settings settings = job->settings;
    settings.integrator = GLINT_INTEGRATOR_PATH;
    settings.samples = GLINT_MAX_SAMPLES;
    glint_renderer *renderer;
    double start = glint_seconds();
    glint_result result = glint_renderer_create(job->device, job->scene, &settings, report, &renderer);
    if (result != GLINT_OK) return result;
    if (glint_renderer_costs(renderer).scene_bytes > 0) record_start(renderer, sheet);
    result = time_integrator(renderer, &settings, start, sheet, report);
    if (result == GLINT_OK) result = time_output(renderer, settings.look, sheet, report);

    settings.integrator = GLINT_INTEGRATOR_WHITTED;
    if (settings.max_depth > GLINT_MAX_WHITTED_DEPTH) settings.max_depth = GLINT_DEFAULT_WHITTED_DEPTH;
    start = glint_seconds();
    if (result == GLINT_OK) result = glint_renderer_restart(renderer, &settings, report);
    if (result == GLINT_OK) result = time_integrator(renderer, &settings, start, sheet, report);

    /* Only on request, since it takes fewer scenes and devices, and minutes on a slow one. */
    if (result == GLINT_OK && job->settings.integrator == GLINT_INTEGRATOR_RADIOSITY) {
        settings.integrator = GLINT_INTEGRATOR_RADIOSITY, settings.max_depth = job->settings.max_depth;
        start = glint_seconds();
        result = glint_renderer_restart(renderer, &settings, report);
        if (result == GLINT_OK) result = time_integrator(renderer, &settings, start, sheet, report);
    }
    glint_renderer_destroy(renderer);
    return result;
}
