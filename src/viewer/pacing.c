#include "viewer/pacing.h"

#include <math.h>

static const double rest = 0.2; /* without a move, after which the view counts as still */
static const double moving_frame = 0.012, still_frame = 0.04;
static const double slowest_sample = 1.0 / 25; /* of the whole picture, before resolution gives way */
static const double headroom = 0.6;            /* resolution returns only this far inside the limit, or it flickers */
enum { FIRST_DIVISOR = 8, FEWEST_ROWS = 48 };

void pacing_note_move(pacing *pace, double now)
{
    pace->moving_until = now + rest;
}

void pacing_note_work(pacing *pace, double pixel_samples, double seconds)
{
    /* A geometric mean, so that one stall does not outweigh many frames. */
    double cost = seconds / pixel_samples;
    pace->sample_cost = pace->sample_cost > 0 ? pow(pace->sample_cost, 0.7) * pow(cost, 0.3) : cost;
}

void pacing_note_picture(pacing *pace, double film_seconds, double sampling, double filtering)
{
    pace->filtering_share = filtering / (sampling + filtering);
    pace->picture_due = film_seconds + fmin(8 * filtering, film_seconds / 4);
}

bool pacing_wants_picture(const pacing *pace, double film_seconds)
{
    return film_seconds >= pace->picture_due;
}

bool pacing_is_moving(const pacing *pace, double now)
{
    return now < pace->moving_until;
}

static uint32_t choose_divisor(const pacing *pace, double width, double height)
{
    double divisor = FIRST_DIVISOR;
    if (pace->sample_cost > 0) {
        double excess = pace->sample_cost * width * height / slowest_sample;
        divisor = fmin(fmax(pace->divisor, ceil(sqrt(excess))), ceil(sqrt(excess / headroom)));
    }
    return (uint32_t)fmax(1, fmin(divisor, fmin(width, height) / FEWEST_ROWS));
}

frame_plan pacing_plan(pacing *pace, uint32_t width, uint32_t height, double now)
{
    if (!pacing_is_moving(pace, now)) return (frame_plan){width, height, still_frame};
    uint32_t divisor = pace->divisor = choose_divisor(pace, width, height);
    return (frame_plan){(width + divisor / 2) / divisor, (height + divisor / 2) / divisor,
                        moving_frame * (1 - pace->filtering_share)};
}
