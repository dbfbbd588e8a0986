#include "cli/checkpoint.h"

#include "cli/progress.h"

#include <math.h>
#include <unistd.h>

#define SHARE_OF_TIME 0.01
#define GUESSED_SECONDS_PER_PIXEL 1e-7 /* until a save has been timed */
#define SHORTEST_PAUSE_SECONDS 1.0

/* To spare the disk, a long render saves less often, with this much at stake. */
#define SHARE_AT_STAKE 0.1
#define MOST_SECONDS_AT_STAKE 300.0

static void schedule(cli_checkpoint *checkpoint, double cost)
{
    double now = glint_seconds();
    double at_stake = fmin(SHARE_AT_STAKE * (now - checkpoint->start), MOST_SECONDS_AT_STAKE);
    checkpoint->due = now + fmax(cost / SHARE_OF_TIME, fmax(at_stake, SHORTEST_PAUSE_SECONDS));
}

glint_result cli_checkpoint_start(cli_checkpoint *checkpoint, glint_renderer *renderer, const glint_settings *settings,
                                  glint_report *report)
{
    if (!checkpoint->path) return GLINT_OK;
    if (access(checkpoint->path, F_OK) == 0) {
        glint_result result = glint_renderer_resume(renderer, checkpoint->path, report);
        if (result != GLINT_OK) return result;
        checkpoint->samples = glint_renderer_progress(renderer).samples;
        cli_say("resuming at %u spp from %s", checkpoint->samples, checkpoint->path);
    }
    glint_rectangle window = glint_settings_window(settings);
    checkpoint->start = glint_seconds();
    schedule(checkpoint, GUESSED_SECONDS_PER_PIXEL * window.width * window.height);
    return GLINT_OK;
}

bool cli_checkpoint_is_due(const cli_checkpoint *checkpoint)
{
    return checkpoint->path && glint_seconds() >= checkpoint->due;
}

int cli_checkpoint_save(cli_checkpoint *checkpoint, glint_renderer *renderer)
{
    uint32_t samples = glint_renderer_progress(renderer).samples;
    if (!checkpoint->path || samples == checkpoint->samples) return CLI_DONE;
    glint_report report = cli_report();
    double start = glint_seconds();
    glint_result result = glint_renderer_save(renderer, checkpoint->path, &report);
    double cost = glint_seconds() - start;
    schedule(checkpoint, cost);
    if (result != GLINT_OK) {
        cli_say("error: cannot save the checkpoint: %s", report.error);
        return CLI_FAILED;
    }
    checkpoint->samples = samples;
    checkpoint->seconds += cost;
    checkpoint->saves++;
    return CLI_DONE;
}

void cli_checkpoint_say(const cli_checkpoint *checkpoint)
{
    if (!checkpoint->samples) return;
    cli_say("%s holds %u spp (%u %s in %s)", checkpoint->path, checkpoint->samples, checkpoint->saves,
            checkpoint->saves == 1 ? "save" : "saves", cli_format_duration(checkpoint->seconds).text);
}
