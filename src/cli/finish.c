#include "cli/finish.h"

#include "cli/progress.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

cli_option cli_passes_option(cli_finish *finish)
{
    return (cli_option){"passes", NULL, "add light and surface layers to EXR files", .flag = &finish->has_passes};
}

cli_option cli_transparent_option(cli_finish *finish)
{
    return (cli_option){"transparent", NULL, "leave the background out of PNG and EXR files",
                        .flag = &finish->is_transparent};
}

cli_option cli_noise_option(cli_finish *finish)
{
    return (cli_option){"noise",
                        "LEVEL",
                        "sample each area to this relative error",
                        .real = &finish->noise,
                        .lowest = GLINT_LOWEST_NOISE,
                        .highest = 1};
}

cli_option cli_denoise_option(cli_pictures *pictures)
{
    return (cli_option){"denoise", NULL, "filter the noise out of the picture", .flag = &pictures->is_denoised};
}

static bool has_output(const cli_pictures *pictures, const char *extension)
{
    for (int i = 0; i < pictures->paths.count; i++)
        if (cli_has_extension(pictures->paths.items[i], extension)) return true;
    return false;
}

void cli_finish_apply(const cli_finish *finish, const cli_pictures *pictures, bool is_share, glint_options *scene)
{
    bool has_exr = has_output(pictures, "exr");
    if (finish->has_passes && !has_exr) cli_refuse("error: --passes needs an .exr output to hold them");
    if (finish->is_transparent && !has_exr && !has_output(pictures, "png"))
        cli_refuse("error: --transparent needs a .png or .exr output; the other formats have no alpha");
    if (is_share && finish->noise > 0)
        cli_refuse("error: --noise cannot go with --first-sample: shares must sample every pixel alike to be merged");
    if (is_share && pictures->is_denoised)
        cli_refuse("error: --denoise cannot go with --first-sample: give it to 'glint merge' instead");
    scene->has_passes = finish->has_passes, scene->is_transparent = finish->is_transparent;
    scene->noise = finish->noise;
}

static glint_denoise_desc denoise_desc(void)
{
    const char *library = getenv("GLINT_OIDN");
    return (glint_denoise_desc){library && *library ? library : NULL};
}

glint_result cli_denoise_check(const cli_pictures *pictures, const glint_device *device, glint_report *report)
{
    glint_denoise_desc desc = denoise_desc();
    return pictures->is_denoised ? glint_denoise_check(&desc, device, report) : GLINT_OK;
}

int cli_denoise(const cli_pictures *pictures, glint_film *film, glint_renderer *renderer)
{
    if (!pictures->is_denoised) return CLI_DONE;
    glint_denoise_desc desc = denoise_desc();
    glint_report report = cli_report();
    double start = glint_seconds();
    if (glint_film_denoise(film, renderer, &desc, &report) != GLINT_OK) {
        cli_say("error: the picture is not denoised: %s", report.error);
        return CLI_FAILED;
    }
    cli_say("denoised with %s in %s", glint_film_attribute(film, "denoiser"),
            cli_format_duration(glint_seconds() - start).text);
    return CLI_DONE;
}

int cli_denoise_and_write(const cli_pictures *pictures, glint_film *film, glint_renderer *renderer)
{
    int denoising_status = cli_denoise(pictures, film, renderer), status = cli_pictures_write(pictures, film);
    return status == CLI_DONE ? denoising_status : status;
}

void cli_say_noise(const glint_renderer *renderer, const glint_settings *settings)
{
    if (settings->noise == 0) return;
    glint_noise noise = glint_renderer_noise(renderer);
    if (noise.unfinished == 0)
        cli_say("reached noise %g with %.1f spp on average", settings->noise, noise.mean_samples);
    else
        cli_say("%.0f%% of the picture is still short of noise %g, with %.1f spp on average",
                ceil(100 * noise.unfinished), settings->noise, noise.mean_samples);
}
