/* What the parts of `glint bench` share: a list of figures for each scene. */
#ifndef GLINT_CLI_BENCH_H
#define GLINT_CLI_BENCH_H

#include "cli/cli.h"

typedef struct bench_sheet {
    json_t *figures;
    bool prints; /* each figure as it comes */
} bench_sheet;

/* `key` is for scripts, and ends with the unit; `label` and `unit` are for people. */
void bench_record(bench_sheet *sheet, const char *key, const char *label, double value, const char *unit);

/* The same for a figure of one integrator or format. */
void bench_record_for(bench_sheet *sheet, const char *subject, const char *key, const char *label, double value,
                      const char *unit);

/* Times each stage of a render, from a loaded scene to picture files. */
glint_result bench_stages(const cli_job *job, bench_sheet *sheet, glint_report *report);

/* Times the window's frames along a camera path, and compares some with converged ones. */
glint_result bench_preview(const cli_job *job, const glint_options *options, bool is_slow, bench_sheet *sheet,
                           glint_report *report);

#endif
