/* glint compare: error figures for two pictures. */
#include "cli/cli.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum { METRIC_RMSE, METRIC_RELATIVE_MSE, METRIC_PSNR };

typedef struct compare_options {
    const char *output;
    bool has_threshold, has_metric, as_json;
    double threshold;
    int metric;
} compare_options;

static glint_result check_output(const char *output, char *const inputs[2], glint_report *report)
{
    bool is_input = cli_is_same_file(output, inputs[0]) || cli_is_same_file(output, inputs[1]);
    return is_input ? cli_refuse_overwriting(output, report) : glint_image_check_output(output, report);
}

static glint_result write_difference(const glint_image images[2], const char *path, glint_report *report)
{
    glint_image difference;
    glint_result result = glint_image_difference(&images[0], &images[1], report, &difference);
    if (result == GLINT_OK) result = glint_image_write(&difference, (glint_look){0, GLINT_TONE_NONE}, path, report);
    glint_image_destroy(&difference);
    return result;
}

static glint_result compare_files(char *const paths[2], const char *output, glint_report *report, glint_difference *out)
{
    glint_image images[2] = {0};
    glint_result result = output ? check_output(output, paths, report) : GLINT_OK;
    for (int i = 0; i < 2 && result == GLINT_OK; i++)
        result = glint_image_read(paths[i], report, &images[i]);
    if (result == GLINT_OK) result = glint_image_compare(&images[0], &images[1], report, out);
    if (result == GLINT_OK && output) result = write_difference(images, output, report);
    glint_image_destroy(&images[0]);
    glint_image_destroy(&images[1]);
    return result;
}

static int print_json(const glint_difference *difference)
{
    json_t *psnr = isinf(difference->psnr) ? json_null() : json_real(difference->psnr);
    return cli_print_json(json_pack(
        "{s:f, s:f, s:o, s:f, s:o, s:o, s:I}", "rmse", difference->rmse, "relative_mse", difference->relative_mse,
        "psnr", psnr, "largest_difference", difference->largest, "mean_a", cli_json_vector(difference->mean), "mean_b",
        cli_json_vector(difference->reference_mean), "not_finite", (json_int_t)difference->not_finite));
}

static int print_text(const glint_difference *difference)
{
    printf("%-*s%g\n", CLI_LABEL_WIDTH, "RMSE", difference->rmse);
    printf("%-*s%g\n", CLI_LABEL_WIDTH, "relative MSE", difference->relative_mse);
    printf("%-*s%.2f dB\n", CLI_LABEL_WIDTH, "PSNR", difference->psnr);
    printf("%-*s%g\n", CLI_LABEL_WIDTH, "largest difference", difference->largest);
    cli_print_vector("mean of A", difference->mean);
    cli_print_vector("mean of B", difference->reference_mean);
    return CLI_DONE;
}

static int judge(const glint_difference *difference, const compare_options *chosen)
{
    if (difference->not_finite) {
        cli_say("failed: %" PRIu64 " pixels are not finite, and are left out of the figures", difference->not_finite);
        return CLI_MISMATCH;
    }
    static const char *const names[] = {"RMSE", "relative MSE", "PSNR"};
    double value = (const double[]){difference->rmse, difference->relative_mse, difference->psnr}[chosen->metric];
    bool higher_is_better = chosen->metric == METRIC_PSNR;
    if (!chosen->has_threshold || (higher_is_better ? value >= chosen->threshold : value <= chosen->threshold))
        return CLI_DONE;
    cli_say("failed: %s %g is %s %g", names[chosen->metric], value, higher_is_better ? "below" : "above",
            chosen->threshold);
    return CLI_MISMATCH;
}

static int run(int argc, char **argv)
{
    compare_options chosen = {0};
    const cli_option options[] = {
        {"output", "FILE", "write the difference in false colour", 'o', .text = &chosen.output},
        {"threshold", "LIMIT", "exit 1 if the metric is worse than this", .real = &chosen.threshold, .highest = FLT_MAX,
         .given = &chosen.has_threshold},
        {"metric", "rmse|relmse|psnr", "what the threshold is for (default rmse)", .choice = &chosen.metric,
         .given = &chosen.has_metric},
        {"json", NULL, "print JSON", .flag = &chosen.as_json},
        {0},
    };
    cli_arguments arguments = cli_parse(&cli_compare_command, options, argc, argv);
    if (chosen.has_metric && !chosen.has_threshold) cli_refuse("error: --metric needs --threshold");
    glint_report report = cli_report();
    glint_difference difference;
    glint_result result = compare_files(arguments.operands, chosen.output, &report, &difference);
    if (result != GLINT_OK) return cli_status(result, &report);
    int status = chosen.as_json ? print_json(&difference) : print_text(&difference);
    return status == CLI_DONE ? judge(&difference, &chosen) : status;
}

const cli_command cli_compare_command = {
    .name = "compare",
    .usage = "A B",
    .summary = "Measure how far picture A is from the reference B",
    .examples = "  glint compare quick.exr converged.exr -o difference.png\n"
                "  glint compare new.png old.png --metric psnr --threshold 40\n",
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run,
};
