/* One check of the validation suite over many seeds, for tools/plant_faults. Prints a line of JSON for each seed. */
#include "pool.h"

#include "base/report.h"
#include "glint/validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct trial {
    uint32_t scene_index, seeds;
    glint_integrator integrator;
    double fresh_seconds; /* after which `path` reuses its batches; 0 for never */
    const char *selector;

    glint_device *device;
    glint_scene *scene;
    glint_settings settings;
} trial;

static glint_result check_seed(trial *t, uint32_t seed, bool reuses, glint_report *report)
{
    glint_validation_desc desc = {.false_alarm_rate = GLINT_VALIDATION_FALSE_ALARM_RATE / glint_suite_count()};
    glint_validation check;
    t->settings.seed = seed;
    pool_start_run(reuses);
    glint_result result = glint_validate(t->device, t->scene, &t->settings, &desc, report, &check);
    if (result == GLINT_OK)
        printf("{\"seed\": %u, \"verdict\": \"%s\", \"fresh\": %s}\n", seed, glint_verdict_name(check.verdict),
               reuses ? "false" : "true");
    glint_validation_destroy(&check);
    return result;
}

static glint_result check_seeds(trial *t, glint_report *report)
{
    bool may_reuse = t->integrator == GLINT_INTEGRATOR_PATH && t->fresh_seconds > 0;
    TRY(glint_suite_load(t->scene_index, &(glint_options){.integrator = t->integrator}, report, &t->scene,
                         &t->settings));
    TRY(glint_device_open(&(glint_device_desc){.selector = t->selector}, report, &t->device));
    TRY(pool_open(t->device, t->scene, &t->settings, may_reuse, report));
    double start = glint_seconds();
    for (uint32_t seed = 1; seed <= t->seeds; seed++)
        TRY(check_seed(t, seed, may_reuse && seed > 1 && glint_seconds() - start > t->fresh_seconds, report));
    return GLINT_OK;
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        for (uint32_t i = 0; i < glint_suite_count(); i++)
            puts(glint_suite_name(i));
        return 0;
    }
    if (argc != 6) {
        fputs("Usage: false_alarms [SCENE_INDEX path|whitted SEEDS FRESH_SECONDS DEVICE]\n"
              "With no arguments, lists the suite's scenes.\n",
              stderr);
        return 2;
    }
    trial t = {.scene_index = (uint32_t)strtoul(argv[1], NULL, 10),
               .integrator = strcmp(argv[2], "path") ? GLINT_INTEGRATOR_WHITTED : GLINT_INTEGRATOR_PATH,
               .seeds = (uint32_t)strtoul(argv[3], NULL, 10),
               .fresh_seconds = strtod(argv[4], NULL),
               .selector = argv[5]};
    glint_report report = {0};
    glint_result result = check_seeds(&t, &report);
    if (result != GLINT_OK) fprintf(stderr, "false_alarms: %s\n", report.error);
    pool_close();
    glint_device_close(t.device, &report);
    glint_scene_destroy(t.scene);
    return result == GLINT_OK ? 0 : 3;
}
