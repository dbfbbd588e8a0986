#include "cli/frame.h"

#include "cli/finish.h"
#include "cli/interrupt.h"

#include <inttypes.h>

glint_result cli_outputs_check(const cli_pictures *pictures, const char *checkpoint, glint_report *report)
{
    glint_result result = cli_pictures_check(pictures, report);
    if (result != GLINT_OK || !checkpoint) return result;
    if (cli_pictures_find(pictures, checkpoint))
        cli_refuse("error: %s is both the checkpoint and an output; give each a file of its own", checkpoint);
    return glint_check_writable(checkpoint, report);
}

/* A failed save does not stop the render: there may be room again by the next. */
static bool go_on(void *user, glint_renderer *renderer)
{
    cli_frame *self = user;
    if (cli_is_interrupted()) return false;
    if (cli_checkpoint_is_due(&self->checkpoint)) cli_checkpoint_save(&self->checkpoint, renderer);
    /* The first samples say nothing yet of how long a noise target will take. */
    double fraction = glint_renderer_fraction(renderer);
    if (self->settings->noise == 0 || fraction >= 0.001)
        cli_progress_show(self->display, (self->index + fraction) / self->count,
                          glint_renderer_progress(renderer).samples);
    return true;
}

void cli_say_rejected(glint_progress progress)
{
    if (progress.rejected) cli_say("%" PRIu64 " samples were not finite, and count as black", progress.rejected);
}

static void say_outcome(const glint_renderer *renderer, const glint_settings *settings)
{
    glint_progress progress = glint_renderer_progress(renderer);
    double fraction = glint_renderer_fraction(renderer);
    cli_say("%u spp in %s, %.1f million rays a second", progress.samples, cli_format_duration(progress.seconds).text,
            1e-6 * (double)progress.rays / progress.seconds);
    cli_say_rejected(progress);
    if (fraction < 1) cli_say("interrupted at %d%%: the picture is partial", (int)(100 * fraction));
    bool is_out_of_time = settings->seconds > 0 && progress.seconds >= settings->seconds;
    if (is_out_of_time && progress.samples < settings->samples && settings->samples < GLINT_MAX_SAMPLES)
        cli_say("the limit of %g s came before %u spp: more --time, a smaller --size or --denoise gives less noise",
                settings->seconds, settings->samples);
}

glint_result cli_frame_accumulate(cli_frame *self, glint_renderer *renderer, glint_report *report)
{
    if (self->index == 0) self->display->start_fraction = glint_renderer_fraction(renderer) / self->count;
    glint_result result = glint_renderer_run(renderer, go_on, self, report);
    cli_progress_clear();
    return result == GLINT_CANCELLED ? GLINT_OK : result;
}

/* The checkpoint comes first: the pictures can be made again from it, and a scheduler may not wait for all. */
static int save(cli_frame *self, glint_renderer *renderer, const cli_pictures *pictures, glint_report *report)
{
    say_outcome(renderer, self->settings);
    cli_say_noise(renderer, self->settings);
    int checkpoint_status = cli_checkpoint_save(&self->checkpoint, renderer);
    glint_film film;
    int status = cli_status(glint_renderer_read_film(renderer, report, &film), report);
    if (status == CLI_DONE) status = cli_denoise_and_write(pictures, &film, renderer);
    glint_film_destroy(&film);
    return status == CLI_DONE ? checkpoint_status : status;
}

int cli_render_frame(glint_renderer *renderer, const glint_settings *settings, const char *checkpoint_path,
                     const cli_pictures *pictures)
{
    glint_report report = cli_report();
    cli_progress display = cli_progress_start();
    cli_frame self = {.display = &display, .count = 1, .checkpoint.path = checkpoint_path, .settings = settings};
    glint_result result = cli_checkpoint_start(&self.checkpoint, renderer, settings, &report);
    if (result == GLINT_OK) result = cli_frame_accumulate(&self, renderer, &report);
    int status = result == GLINT_OK ? save(&self, renderer, pictures, &report) : cli_status(result, &report);
    cli_checkpoint_say(&self.checkpoint);
    return status;
}
