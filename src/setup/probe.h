/* Tiny renders by the CPU reference, with a fixed seed, so that what they decide is alike on every device. */
#ifndef GLINT_SETUP_PROBE_H
#define GLINT_SETUP_PROBE_H

#include "reference/reference.h"

enum { PROBE_MAX_CELLS = 512 };

/* A view of a scene, cut into cells. Start with only `scene` and `settings`: nothing is built until it is needed. */
typedef struct probe {
    glint_scene *scene;
    const glint_settings *settings;
    reference *renderer;
} probe;

void probe_destroy(probe *view);

/* The luminances of a view's cells, darkest first, each with its share of what was measured. */
typedef struct probe_reading {
    double subject; /* the median of the cells that surfaces fill; 0 if there are none */
    double covered; /* the share of the view that shows a surface */
    size_t count;
    struct probe_cell {
        double luminance, share;
    } cells[PROBE_MAX_CELLS];
} probe_reading;

/* Measures the view under the scene's present lights: with an environment all of it, and otherwise only its surfaces.
 */
glint_result probe_read(probe *view, glint_integrator integrator, glint_report *report, probe_reading *out);

/* How much of a camera's view a sun in this direction lights directly, from 0 to 1, darker surfaces counting less. */
glint_result probe_sunlight(probe *view, const scene_camera *camera, dvec3 towards_sun, glint_report *report,
                            double *sunlit);

/* The luminance that this share of the reading is at or under; 0 for an empty reading. */
double probe_quantile(const probe_reading *reading, double share);
double probe_mean(const probe_reading *reading);

#endif
