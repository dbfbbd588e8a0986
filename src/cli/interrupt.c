#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>

/* Tools such as timeout(1) signal twice at once, which must not count as insisting. */
enum { INSISTING_SECONDS = 2 };

static atomic_int caught_signal;
static _Atomic time_t caught_time;

void cli_pass_on_interrupt(void)
{
    if (!caught_signal) return;
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}

static void catch_signal(int number)
{
    if (!caught_signal) {
        caught_time = time(NULL);
        caught_signal = number;
    } else if (number == SIGINT && time(NULL) - caught_time >= INSISTING_SECONDS) {
        cli_pass_on_interrupt();
    }
}

void cli_catch_interrupts(void)
{
    const struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool cli_is_interrupted(void)
{
    return caught_signal != 0;
}
