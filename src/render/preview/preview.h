/* A tracer's guides and filter (shaders/preview), and the frames that they remember. */
#ifndef GLINT_RENDER_PREVIEW_PREVIEW_H
#define GLINT_RENDER_PREVIEW_PREVIEW_H

#include "glint/preview.h"
#include "render/tracer.h"

typedef enum history_buffer { HISTORY_SPOTS, HISTORY_LIGHT, HISTORY_PICTURE, HISTORY_COUNT } history_buffer;

/* All zeros is ready for use. Buffers are made when they are first needed. */
typedef struct preview {
    gpu_buffer guides, even_light, odd_light;
    gpu_buffer histories[2][HISTORY_COUNT];
    uint32_t current;                     /* the history that this film writes */
    bool is_current_whole;                /* so that the next film can take it over */
    uint32_t first_sample, guide_samples; /* of this film */
    uint32_t moves;
    bool is_moving;
    uint64_t unsubmitted_pixels;
} preview;

/* Call it after tracer_destroy, which waits for the device. `device` may be NULL. */
void preview_destroy(preview *self, gpu *device);

/* A new film begins. */
void preview_restart(preview *self, tracer *source, uint32_t first_sample, bool keeps_history);

/* Whether light that was gathered under one holds under the other. */
bool preview_settings_agree(const glint_settings *a, const glint_settings *b);

typedef struct filter_desc {
    uint32_t samples; /* in the film; at least one */
    float strength;
    bool uses_history;
    glint_look look;
} filter_desc;

/* Each fills the tracer's display buffer, and `out` too unless it is NULL. */
glint_result preview_filter(preview *self, tracer *source, filter_desc desc, glint_report *report, glint_image *out);
glint_result preview_pass(preview *self, tracer *source, uint32_t samples, glint_pass pass, glint_report *report,
                          glint_image *out);

#endif
