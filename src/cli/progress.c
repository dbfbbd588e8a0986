#include "cli/progress.h"

#include "cli/cli.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BAR_SECONDS 0.1
#define FIRST_LINE_SECONDS 5.0
#define LONGEST_SILENCE_SECONDS 600.0
#define CLEAR_LINE "\r\033[K"

enum { BAR_WIDTH = 30, USUAL_COLUMNS = 80 };

static atomic_bool is_bar_showing;

cli_duration cli_format_duration(double seconds)
{
    cli_duration duration;
    long long whole = llround(seconds);
    if (whole < 60)
        snprintf(duration.text, sizeof duration.text, "%.*f s", whole < 10 ? 2 : 0, seconds);
    else if (whole < 3600)
        snprintf(duration.text, sizeof duration.text, "%lld min %02lld s", whole / 60, whole % 60);
    else
        snprintf(duration.text, sizeof duration.text, "%lld h %02lld min", whole / 3600, whole / 60 % 60);
    return duration;
}

cli_progress cli_progress_start(void)
{
    const char *terminal = getenv("TERM");
    bool is_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    double now = glint_seconds();
    return (cli_progress){is_terminal, now, now + (is_terminal ? 0 : FIRST_LINE_SECONDS), 0};
}

/* Cut to the terminal's width, since a line that wraps cannot be redrawn. */
static void draw_bar(double fraction, const char *figures)
{
    char bar[BAR_WIDTH + 1] = "", line[256];
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', (size_t)(fraction * BAR_WIDTH));
    struct winsize window = {0};
    int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : USUAL_COLUMNS;
    bool has_room = snprintf(line, sizeof line, "[%s] %s", bar, figures) < columns;
    flockfile(stderr);
    fprintf(stderr, CLEAR_LINE "%.*s", columns - 1, has_room ? line : figures);
    is_bar_showing = true;
    funlockfile(stderr);
}

void cli_progress_show(cli_progress *progress, double fraction, uint32_t samples)
{
    double now = glint_seconds(), elapsed = now - progress->start;
    if (now < progress->next_due || fraction <= progress->start_fraction || fraction >= 1) return;
    char figures[128];
    snprintf(figures, sizeof figures, "%d%%, %u spp, %s left", (int)(100 * fraction), samples,
             cli_format_duration(elapsed * (1 - fraction) / (fraction - progress->start_fraction)).text);
    if (progress->is_terminal)
        draw_bar(fraction, figures);
    else
        cli_say("%s", figures);
    progress->next_due = now + (progress->is_terminal ? BAR_SECONDS : fmin(elapsed, LONGEST_SILENCE_SECONDS));
}

void cli_progress_clear(void)
{
    if (atomic_exchange(&is_bar_showing, false)) fputs(CLEAR_LINE, stderr);
}
