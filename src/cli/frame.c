#include "cli/frame.h"

#include "cli/checkpoint.h"
#include "cli/finish.h"
#include "cli/interrupt.h"
#include "cli/progress.h"

#include <inttypes.h>

typedef struct frame {
    cli_progress display;
    cli_checkpoint checkpoint;
    const glint_settings *settings;
} frame;

/* A failed save does not stop the render: there may be room again by the next. */
static bool go_on(void *user, glint_renderer *renderer)
{
    frame *self = user;
    if (cli_is_interrupted()) return false;
    if (cli_checkpoint_is_due(&self->checkpoint)) {
        cli_progress_clear(&self->display);
        cli_checkpoint_save(&self->checkpoint, renderer);
    }
    /* The first samples say nothing yet of how long a noise target will take. */
    double fraction = glint_renderer_fraction(renderer);
    if (self->settings->noise == 0 || fraction >= 0.001)
        cli_progress_show(&self->display, fraction, glint_renderer_progress(renderer).samples);
    return true;
}

static void say_outcome(const glint_renderer *renderer)
{
    glint_progress progress = glint_renderer_progress(renderer);
    double fraction = glint_renderer_fraction(renderer);
    cli_say("%u spp in %s, %.1f million rays a second", progress.samples, cli_format_duration(progress.seconds).text,
            1e-6 * (double)progress.rays / progress.seconds);
    if (progress.rejected) cli_say("%" PRIu64 " samples were not finite, and count as black", progress.rejected);
    if (fraction < 1) cli_say("interrupted at %d%%: the picture is partial", (int)(100 * fraction));
}

static glint_result accumulate(frame *self, glint_renderer *renderer, glint_report *report)
{
    self->display = cli_progress_start();
    self->display.start_fraction = glint_renderer_fraction(renderer);
    glint_result result = glint_renderer_run(renderer, go_on, self, report);
    cli_progress_clear(&self->display);
    return result == GLINT_CANCELLED ? GLINT_OK : result;
}

/* The checkpoint comes first: the pictures can be made again from it, and a scheduler may not wait for all. */
static int save(frame *self, glint_renderer *renderer, const cli_pictures *pictures, glint_report *report)
{
    say_outcome(renderer);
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
    frame self = {.checkpoint.path = checkpoint_path, .settings = settings};
    glint_result result = cli_checkpoint_start(&self.checkpoint, renderer, settings, &report);
    if (result == GLINT_OK) result = accumulate(&self, renderer, &report);
    int status = result == GLINT_OK ? save(&self, renderer, pictures, &report) : cli_status(result, &report);
    cli_checkpoint_say(&self.checkpoint);
    return status;
}
