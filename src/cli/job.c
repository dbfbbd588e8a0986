#include "cli/cli.h"

#include "base/report.h"

#include <pthread.h>
#include <string.h>

typedef struct device_opening {
    const glint_device_desc *desc;
    glint_report report;
    glint_result result;
    glint_device *device;
} device_opening;

static void *open_device(void *user)
{
    device_opening *opening = user;
    opening->result = glint_device_open(opening->desc, &opening->report, &opening->device);
    return NULL;
}

glint_result cli_job_open(const char *path, const cli_arguments *arguments, glint_report *report, cli_job *out)
{
    *out = (cli_job){0};
    device_opening opening = {.desc = &arguments->device, .report = cli_report()};
    pthread_t thread;
    if (pthread_create(&thread, NULL, open_device, &opening) != 0)
        return report_fail(report, GLINT_ERROR_MEMORY, "cannot start a thread");
    glint_result result = glint_scene_load(path, &arguments->scene, report, &out->scene, &out->settings);
    pthread_join(thread, NULL);
    out->device = opening.device;
    if (result != GLINT_OK) return result;
    return report_fail(report, opening.result, "%s", opening.report.error);
}

bool cli_job_has_gpu(const cli_job *job)
{
    const char *kind = glint_device_describe(job->device).kind;
    return strcmp(kind, "software") != 0 && strcmp(kind, "reference") != 0;
}

int cli_job_close(cli_job *job, int status)
{
    glint_report report = cli_report();
    glint_scene_destroy(job->scene);
    int closing_status = cli_status(glint_device_close(job->device, &report), &report);
    *job = (cli_job){0};
    return closing_status == CLI_DONE ? status : CLI_FAILED;
}
