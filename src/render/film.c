/* The picture so far as a film. */
#include "render/renderer.h"

#include "film/attribute.h"
#include "film/film.h"
#include "film/record.h"

glint_result renderer_start_film(const glint_renderer *renderer, glint_report *report, glint_film *out)
{
    const glint_settings *settings = &renderer->settings;
    uint64_t still_digest = renderer->still_digest ? renderer->still_digest : scene_still_digest(renderer->scene);
    TRY(record_settings(settings, scene_pose_digest(renderer->scene, still_digest), renderer->device->is_reference,
                        report, out));
    TRY(glint_film_set_attribute(out, "device", glint_device_describe(renderer->device).name, report));
    if (settings->integrator == GLINT_INTEGRATOR_RADIOSITY) {
        TRY(film_print_attribute(out, "patches", report, "%u", renderer->tracer.radiosity.asked_patches));
        TRY(film_print_attribute(out, "patch-rays", report, "%u", renderer->tracer.radiosity.rays));
    }
    sample_range taken = {settings->first_sample, renderer->progress.samples};
    return record_progress(out, renderer->progress, &taken, 1, report);
}

glint_result glint_renderer_read_film(glint_renderer *renderer, glint_report *report, glint_film *out)
{
    glint_image image;
    glint_result result = renderer_start_film(renderer, report, out);
    if (result == GLINT_OK) result = glint_renderer_read(renderer, report, &image);
    if (result == GLINT_OK) result = film_adopt_layer(out, "", "RGB", GLINT_VALUES_FLOAT, image.rgb, report);
    if (result == GLINT_OK) result = passes_read(renderer, out, report);
    if (result != GLINT_OK) glint_film_destroy(out);
    return result;
}
