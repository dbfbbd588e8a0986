/* The frame-time budget: how long a frame renders, and at what resolution. Times are in seconds. */
#ifndef GLINT_VIEWER_PACING_H
#define GLINT_VIEWER_PACING_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros is a view that has long been still, on a device of unknown speed. */
typedef struct pacing {
    double moving_until;
    double sample_cost;     /* of one sample of one pixel, smoothed; 0 until measured */
    double filtering_share; /* of the last frame's time */
    double picture_due;     /* in the film's own rendering time */
    uint32_t divisor;       /* of the window's sides while moving */
} pacing;

typedef struct frame_plan {
    uint32_t width, height;
    double seconds; /* to fill with samples */
} frame_plan;

void pacing_note_move(pacing *pace, double now);
void pacing_note_work(pacing *pace, double pixel_samples, double seconds);
bool pacing_is_moving(const pacing *pace, double now);

/* A frame has spent these times on samples and on its picture. The film has been rendered for `film_seconds`. */
void pacing_note_picture(pacing *pace, double film_seconds, double sampling, double filtering);

/* A slow filter must not hold up the samples, so it waits until they have grown enough to show. */
bool pacing_wants_picture(const pacing *pace, double film_seconds);

/* The next frame of a window of this size. */
frame_plan pacing_plan(pacing *pace, uint32_t width, uint32_t height, double now);

#endif
