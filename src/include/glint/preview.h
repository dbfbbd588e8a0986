/* Clean pictures from few samples, for a moving camera or a still one, and the guides that the filter goes by.
   Everything here needs a Vulkan device. */
#ifndef GLINT_PREVIEW_H
#define GLINT_PREVIEW_H

#include "glint/render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Albedo, normal and depth are of the first surface that is no perfect mirror or glass. Albedo, normal and cost are
   means over the camera rays of the film's first 256 samples; depth and object are of one of those rays. */
typedef enum glint_pass {
    GLINT_PASS_ALBEDO,
    GLINT_PASS_NORMAL, /* world space, as it looks in flat mirrors; 0 for the background */
    GLINT_PASS_DEPTH,  /* along the view, on behind flat mirrors and glass but not curved ones; 0 for the background */
    GLINT_PASS_OBJECT, /* a number from 1 for each instance and sphere; 0 for the background */
    GLINT_PASS_COST,   /* the camera ray's steps through the tree */
    GLINT_PASS_COUNT
} glint_pass;

/* As a new image, with a single value in all three channels. The film may be empty. */
glint_result glint_renderer_read_pass(glint_renderer *renderer, glint_pass pass, glint_report *report,
                                      glint_image *out);

/* The film so far through the edge-aware filter, as a new image. Earlier frames play no part, and the film stays as
   it is. Only `path` has noise, so this and the calls below leave other pictures unfiltered. */
glint_result glint_renderer_denoise(glint_renderer *renderer, glint_report *report, glint_image *out);

/* glint_renderer_restart for one frame of a moving camera: it takes fresh random numbers, and its filter does not fade.
   Once the camera rests, restart as usual. */
glint_result glint_renderer_move(glint_renderer *renderer, const glint_settings *settings, glint_report *report);

/* What glint_renderer_display_preview shows, as a new image: the film, joined with the last frame that was previewed
   before the restart, and filtered. The filter fades out, and at the settings' last sample or the 1024th this is the
   film itself. A change to more than the camera's view, the size or the look drops the earlier frames. */
glint_result glint_renderer_read_preview(glint_renderer *renderer, glint_report *report, glint_image *out);

#ifdef __cplusplus
}
#endif
#endif
