/* What a tracer's film may keep besides its picture: passes, and the noise that steers adaptive sampling. */
#ifndef GLINT_RENDER_PASSES_PASSES_H
#define GLINT_RENDER_PASSES_PASSES_H

#include "glint/passes.h"
#include "render/tracer.h"

/* planes.c */

/* The shader features that the settings ask for. */
uint32_t passes_features(const glint_settings *settings);

/* The rows that each job needs besides its radiance. */
uint32_t passes_job_rows(const tracer *source);

/* The planes in BUFFER_PLANES, those of rounding errors included. */
uint32_t passes_plane_count(const tracer *source);

uint64_t passes_plane_bytes(const tracer *source);

/* Makes room for so many planes of zeros. */
glint_result passes_clear(tracer *source, tracer_buffer which, uint32_t planes, glint_report *report,
                          uint64_t *address);

/* Part of tracer_restart, once the queues have their sizes. */
glint_result passes_restart(tracer *source, glint_report *report);

/* Adds alpha to the picture, which is the film's first layer, and the other layers that the settings ask for. */
glint_result passes_read(glint_renderer *renderer, glint_film *film, glint_report *report);

/* adaptive.c. Each does nothing if the settings have no noise target. */

enum { NOISE_PLANES = 3 }; /* in BUFFER_NOISE: the tiles, the sums at the last look, and the scatter */

typedef struct adaptive {
    tile_noise *tiles;
    uint32_t *active_tiles;
    uint32_t tile_count;
    double fraction; /* of the work, as estimated at the last look */
} adaptive;

void adaptive_destroy(adaptive *self);
glint_result adaptive_restart(glint_renderer *renderer, glint_report *report);

/* How many of `wanted` more samples may be taken at once; 0 when every tile has stopped. */
uint32_t adaptive_allowance(const glint_renderer *renderer, uint32_t wanted);

/* Call it whenever the film has gained samples. If a look is due, it stops the tiles that are clean enough. */
glint_result adaptive_review(glint_renderer *renderer, glint_report *report);

/* Goes on from BUFFER_NOISE and the renderer's progress, as a checkpoint has restored them. */
glint_result adaptive_resume(glint_renderer *renderer, glint_report *report);

/* The samples of a pixel of the film's window, with a noise target or without. */
uint32_t adaptive_pixel_samples(const glint_renderer *renderer, uint32_t x, uint32_t y);

/* Turns a plane of sums into means. */
void adaptive_divide(const glint_renderer *renderer, float *plane);

/* state.c: their part of a checkpoint. */

glint_result passes_save(glint_renderer *renderer, glint_film *film, glint_report *report);

/* Refuses a damaged checkpoint, and changes nothing. */
glint_result passes_check_saved(const glint_renderer *renderer, const glint_film *saved, glint_report *report);

/* The renderer has the checkpoint's progress by now. */
glint_result passes_restore(glint_renderer *renderer, const glint_film *saved, glint_report *report);

#endif
