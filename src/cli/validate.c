/* glint validate: a device against the CPU reference. */
#include "cli/cli.h"
#include "cli/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A scene's own size is brought down to about this, since the reference has to render it hundreds of times. */
enum { DEFAULT_PIXELS = 128 * 96 };

typedef struct session {
    cli_arguments arguments;
    cli_texts outputs;
    bool as_json;
    double bias_percent;

    glint_report report;
    cli_job job;
    glint_validation *checks;
    uint32_t planned, started;
    uint32_t statistical_checks; /* which share the false alarms and the time */
} session;

static void show_progress(void *display, double fraction, uint32_t samples)
{
    cli_progress_show(display, fraction, samples);
}

static glint_result print_report(session *s, uint32_t first, uint32_t count, glint_validation_format format)
{
    char *text;
    glint_result result = glint_validation_print(s->checks + first, count, format, &s->report, &text);
    if (result == GLINT_OK) fputs(text, stdout);
    fflush(stdout);
    free(text);
    return result;
}

static glint_result check_loaded_scene(session *s, const char *name)
{
    if (s->started == 0) {
        glint_device_info device = glint_device_describe(s->job.device);
        cli_say("validating %s", device.name);
        if (strcmp(device.kind, "reference") == 0) cli_say("note: this compares the reference with itself");
    }
    cli_progress display = cli_progress_start();
    glint_validation_desc desc = {
        .name = name,
        .bias = s->bias_percent / 100,
        .false_alarm_rate = GLINT_VALIDATION_FALSE_ALARM_RATE / s->statistical_checks,
        .max_samples = s->arguments.scene.samples,
        .seconds = s->arguments.scene.seconds / s->statistical_checks,
        .progress = show_progress,
        .user = &display,
    };
    uint32_t index = s->started++;
    glint_result result =
        glint_validate(s->job.device, s->job.scene, &s->job.settings, &desc, &s->report, &s->checks[index]);
    cli_progress_clear();
    return result != GLINT_OK || s->as_json ? result : print_report(s, index, 1, GLINT_VALIDATION_TEXT);
}

static void shrink(glint_settings *settings)
{
    double scale = sqrt(DEFAULT_PIXELS / ((double)settings->width * settings->height));
    if (scale >= 1) return;
    settings->width = (uint32_t)fmax(1, round(scale * settings->width));
    settings->height = (uint32_t)fmax(1, round(scale * settings->height));
    cli_say("note: validating at %ux%u; --size sets another", settings->width, settings->height);
}

static glint_result check_file(session *s, const char *path)
{
    s->statistical_checks = 1;
    glint_result result = cli_job_open(path, &s->arguments, &s->report, &s->job);
    if (result != GLINT_OK) return result;
    if (s->arguments.scene.width == 0) shrink(&s->job.settings);
    return check_loaded_scene(s, path);
}

/* Each scene is checked with both integrators, unless the options name one. */
static glint_result check_suite(session *s)
{
    s->statistical_checks = glint_suite_count();
    uint32_t checks_a_scene = s->planned / glint_suite_count();
    glint_result result = glint_device_open(&s->arguments.device, &s->report, &s->job.device);
    while (result == GLINT_OK && s->started < s->planned) {
        uint32_t scene = s->started / checks_a_scene;
        glint_options options = s->arguments.scene;
        if (!options.integrator) options.integrator = s->started % 2 ? GLINT_INTEGRATOR_PATH : GLINT_INTEGRATOR_WHITTED;
        glint_report quiet = {0};
        glint_scene_destroy(s->job.scene);
        result = glint_suite_load(scene, &options, &quiet, &s->job.scene, &s->job.settings);
        memcpy(s->report.error, quiet.error, sizeof quiet.error);
        if (result == GLINT_OK) result = check_loaded_scene(s, glint_suite_name(scene));
    }
    return result;
}

static glint_result check_outputs(session *s, const char *scene)
{
    glint_result result = GLINT_OK;
    for (int i = 0; i < s->outputs.count && result == GLINT_OK; i++) {
        result = glint_validation_check_output(s->outputs.items[i], &s->report);
        if (scene && cli_is_same_file(s->outputs.items[i], scene))
            result = cli_refuse_overwriting(s->outputs.items[i], &s->report);
    }
    return result;
}

static void print_summary(const session *s)
{
    uint32_t passed = 0;
    double detectable = 0;
    for (uint32_t i = 0; i < s->planned; i++) {
        passed += s->checks[i].verdict == GLINT_VERDICT_PASS;
        detectable = fmax(detectable, s->checks[i].detectable_bias);
    }
    printf("%s: %u of %u checks passed", glint_verdict_name(glint_validation_verdict(s->checks, s->planned)), passed,
           s->planned);
    if (detectable <= 1) printf("; a bias of %.2f%% would show in each", 100 * detectable);
    putchar('\n');
}

static int conclude(session *s)
{
    glint_verdict verdict = glint_validation_verdict(s->checks, s->planned);
    glint_result result = s->as_json ? print_report(s, 0, s->planned, GLINT_VALIDATION_JSON) : GLINT_OK;
    if (!s->as_json && s->planned > 1) print_summary(s);
    if (verdict == GLINT_VERDICT_INCONCLUSIVE)
        cli_say("inconclusive: a bias of %g%% could have gone unseen; that takes more --spp or --time, and a picture "
                "that is not black",
                s->bias_percent);
    for (int i = 0; i < s->outputs.count && result == GLINT_OK; i++) {
        result = glint_validation_write(s->checks, s->planned, s->outputs.items[i], &s->report);
        if (result == GLINT_OK) cli_say("wrote %s", s->outputs.items[i]);
    }
    return result != GLINT_OK              ? cli_status(result, &s->report)
           : verdict == GLINT_VERDICT_PASS ? CLI_DONE
                                           : CLI_MISMATCH;
}

static int run(int argc, char **argv)
{
    session s = {.bias_percent = 100 * GLINT_VALIDATION_BIAS, .report = cli_report()};
    const cli_option options[] = {
        {"output", "FILE", "a .json, JUnit .xml or .html report; may repeat", 'o', .texts = &s.outputs},
        {"bias", "PERCENT", "sample until this bias in the mean would show (default 1)", .real = &s.bias_percent,
         .lowest = 0.1, .highest = 100},
        {"json", NULL, "print JSON", .flag = &s.as_json},
        {0},
    };
    s.arguments = cli_parse(&cli_validate_command, options, argc, argv);
    const char *scene = s.arguments.operand_count ? s.arguments.operands[0] : NULL;
    s.planned = scene ? 1 : glint_suite_count() * (s.arguments.scene.integrator ? 1 : 2);
    s.checks = calloc(s.planned, sizeof *s.checks);
    if (!s.checks) {
        cli_say("error: out of memory");
        return CLI_FAILED;
    }
    glint_result result = check_outputs(&s, scene);
    if (result == GLINT_OK) result = scene ? check_file(&s, scene) : check_suite(&s);
    int status = result == GLINT_OK ? conclude(&s) : cli_status(result, &s.report);
    for (uint32_t i = 0; i < s.started; i++)
        glint_validation_destroy(&s.checks[i]);
    free(s.checks);
    return cli_job_close(&s.job, status);
}

const cli_command cli_validate_command = {
    .name = "validate",
    .usage = "[SCENE]",
    .summary = "Check a device against the CPU reference, on a scene or the bundled suite",
    .examples = "  glint validate\n"
                "  glint validate --device 1 -o report.html -o junit.xml\n"
                "  glint validate model.glb --integrator whitted --size 640x480\n"
                "  glint validate scene.json --bias 0.2 --time 600\n",
    .most_operands = 1,
    .renders = true,
    .run = run,
};
