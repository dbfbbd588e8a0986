#include "scene/whitted.h"

#include "base/report.h"

#include <stdlib.h>

glint_result scene_whitted_lights(const glint_scene *scene, glint_report *report, scene_whitted_lighting *out)
{
    *out = (scene_whitted_lighting){0};
    if (!array_reserve(&out->lights, scene->lights.count)) return report_no_memory(report);
    for (size_t i = 0; i < scene->lights.count; i++)
        out->lights.items[out->lights.count++] = scene->lights.items[i];

    emitter_samples samples = {0};
    glint_result result = whitted_sample_emitters(scene, out, report, &samples);
    if (result == GLINT_OK) result = whitted_add_patches(&samples, out, report);
    if (result == GLINT_OK) result = whitted_add_suns(&scene->environment.radiance, out, report);
    free(samples.items);
    if (result != GLINT_OK) {
        free(out->lights.items);
        *out = (scene_whitted_lighting){0};
    }
    return result;
}
