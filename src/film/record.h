/* What a film's attributes record of its render. docs/pictures.md lists them. */
#ifndef GLINT_FILM_RECORD_H
#define GLINT_FILM_RECORD_H

#include "base/array.h"
#include "glint/render.h"

typedef struct sample_range {
    uint32_t first, count;
} sample_range;

typedef ARRAY_OF(sample_range) sample_ranges;

/* Starts a film of the settings' window, with no layers. Destroy it whatever the result. */
glint_result record_settings(const glint_settings *settings, uint64_t scene_digest, bool is_reference,
                             glint_report *report, glint_film *out);

/* `ranges` are in order, and hold the progress's samples. */
glint_result record_progress(glint_film *film, glint_progress progress, const sample_range *ranges, size_t range_count,
                             glint_report *report);

/* Adds the film's ranges to `ranges`. */
glint_result record_read_progress(const glint_film *film, glint_report *report, glint_progress *progress,
                                  sample_ranges *ranges);

/* Refuses a film that is not of the same picture as `model`, with the first difference. */
glint_result record_check_same_render(const glint_film *film, const glint_film *model, glint_report *report);

#endif
