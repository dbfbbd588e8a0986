/* Renderers for glint_validate that last from one run to the next, and can deal their earlier pictures again. */
#ifndef GLINT_FALSE_ALARMS_POOL_H
#define GLINT_FALSE_ALARMS_POOL_H

#include "glint/render.h"

/* With `keeps_pictures`, every picture joins its side's pool. Close it whatever the result. */
glint_result pool_open(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                       bool keeps_pictures, glint_report *report);
void pool_close(void);

/* A run that `reuses` draws pictures at random, and none twice; it renders only when the pool runs out. They come from
   distinct seeds, so on its own such a run is distributed exactly as a fresh one. */
void pool_start_run(bool reuses);

/* These stand in for their namesakes in glint/render.h. */
glint_result pool_renderer_create(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                                  glint_report *report, glint_renderer **out);
void pool_renderer_destroy(glint_renderer *renderer);
glint_result pool_renderer_restart(glint_renderer *renderer, const glint_settings *settings, glint_report *report);
glint_result pool_renderer_advance(glint_renderer *renderer, uint32_t max_samples, double seconds,
                                   glint_report *report);
glint_progress pool_renderer_progress(const glint_renderer *renderer);
glint_result pool_renderer_read(glint_renderer *renderer, glint_report *report, glint_image *out);

#endif
