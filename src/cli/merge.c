/* glint merge: the shares of a render to one picture. */
#include "cli/finish.h"

#include <limits.h>

static glint_result check_outputs(const cli_pictures *pictures, const cli_arguments *arguments, glint_report *report)
{
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *output = cli_pictures_find(pictures, arguments->operands[i]);
        if (output) return cli_refuse_overwriting(output, report);
    }
    return cli_pictures_check(pictures, report);
}

static int run(int argc, char **argv)
{
    cli_pictures pictures = {0};
    glint_options wishes = {0};
    double exposure = 0;
    bool has_exposure = false;
    const cli_option options[] = {
        cli_output_option(&pictures),
        cli_png_bits_option(&pictures),
        cli_denoise_option(&pictures),
        {"exposure", "EV", "in place of the first part's; not for EXR or PFM", .real = &exposure,
         .lowest = -GLINT_MAX_EXPOSURE, .highest = GLINT_MAX_EXPOSURE, .given = &has_exposure},
        cli_tone_option(&wishes),
        {0},
    };
    cli_arguments arguments = cli_parse(&cli_merge_command, options, argc, argv);
    glint_report report = cli_report();
    glint_film film;
    glint_result result = check_outputs(&pictures, &arguments, &report);
    if (result == GLINT_OK) result = cli_denoise_check(&pictures, NULL, &report);
    if (result == GLINT_OK)
        result = glint_film_merge((const char *const *)arguments.operands, arguments.operand_count, &report, &film);
    if (result != GLINT_OK) return cli_status(result, &report);

    cli_say("merged %s spp", glint_film_attribute(&film, "spp"));
    glint_look look = glint_film_look(&film);
    if (has_exposure) look.exposure = (float)exposure;
    if (wishes.has_tone) look.tone = wishes.look.tone;
    int status = cli_status(glint_film_set_look(&film, look, &report), &report);
    if (status == CLI_DONE) status = cli_denoise_and_write(&pictures, &film, NULL);
    glint_film_destroy(&film);
    return status;
}

const cli_command cli_merge_command = {
    .name = "merge",
    .usage = "PART... -o OUT",
    .summary = "Join EXR files that hold different samples of one render",
    .examples = "  glint render room.glb --spp 512 -o part-0.exr\n"
                "  glint render room.glb --spp 512 --first-sample 512 -o part-1.exr\n"
                "  glint merge part-*.exr -o room.exr -o room.png\n",
    .fewest_operands = 1,
    .most_operands = INT_MAX,
    .run = run,
};
