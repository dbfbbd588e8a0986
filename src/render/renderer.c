#include "render/renderer.h"

#include "glint/radiosity.h"
#include "glint/vulkan.h"
#include "setup/settings.h"

#include <stdlib.h>
#include <string.h>

glint_result renderer_create(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                             bool is_yardstick, glint_report *report, glint_renderer **out)
{
    *out = NULL;
    if (!scene->is_finished) return report_bad_input(report, "the scene is not finished");
    TRY(settings_check(settings, report));
    glint_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) return report_no_memory(report);
    renderer->device = device;
    renderer->scene = scene;
    renderer->seen = scene->changes;
    glint_result result = device->is_reference
                              ? reference_create(scene, report, &renderer->reference)
                              : tracer_create(&device->vulkan, scene, is_yardstick, report, &renderer->tracer);
    if (result == GLINT_OK) result = glint_renderer_restart(renderer, settings, report);
    if (result == GLINT_OK)
        *out = renderer;
    else
        glint_renderer_destroy(renderer);
    return result;
}

glint_result glint_renderer_create(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                                   glint_report *report, glint_renderer **out)
{
    return renderer_create(device, scene, settings, false, report, out);
}

void glint_renderer_destroy(glint_renderer *renderer)
{
    if (!renderer) return;
    tracer_destroy(&renderer->tracer);
    preview_destroy(&renderer->preview, renderer->tracer.device);
    adaptive_destroy(&renderer->adaptive);
    reference_destroy(renderer->reference);
    free(renderer->reference_sums);
    free(renderer);
}

static size_t film_values(const glint_settings *settings)
{
    glint_rectangle window = glint_settings_window(settings);
    return 3 * (size_t)window.width * window.height;
}

static glint_result check_current(const glint_renderer *renderer, glint_report *report)
{
    if (memcmp(&renderer->seen, &renderer->scene->changes, sizeof renderer->seen) == 0) return GLINT_OK;
    return report_bad_input(report, "the scene has changed, so the renderer needs an update");
}

glint_result glint_renderer_restart(glint_renderer *renderer, const glint_settings *settings, glint_report *report)
{
    TRY(settings_check(settings, report));
    const char *extra = renderer->reference ? settings_extra_asked_for(settings) : NULL;
    if (extra) return report_bad_input(report, "the CPU reference cannot render with %s; use a Vulkan device", extra);
    TRY(check_current(renderer, report));
    if (renderer->reference && settings->integrator == GLINT_INTEGRATOR_RADIOSITY)
        return report_bad_input(report, "the CPU reference has no radiosity, which needs a Vulkan device");
    const glint_settings *last = &renderer->settings;
    if (film_values(settings) != film_values(last) || settings->integrator != last->integrator ||
        settings->max_depth != last->max_depth || last->noise > 0)
        renderer->seconds_per_sample = 0;
    preview_restart(&renderer->preview, &renderer->tracer, settings->first_sample,
                    preview_settings_agree(settings, last));
    renderer->is_ready = false;
    renderer->settings = *settings;
    renderer->progress = (glint_progress){0};
    if (renderer->reference) {
        free(renderer->reference_sums);
        renderer->reference_sums = calloc(film_values(settings), sizeof *renderer->reference_sums);
        if (!renderer->reference_sums) return report_no_memory(report);
    } else {
        TRY(tracer_restart(&renderer->tracer, settings, report));
        TRY(adaptive_restart(renderer, report));
    }
    renderer->is_ready = true;
    return GLINT_OK;
}

glint_result renderer_check_ready(const glint_renderer *renderer, glint_report *report)
{
    TRY(check_current(renderer, report));
    return renderer->is_ready ? GLINT_OK : report_bad_input(report, "the renderer has failed, and needs a restart");
}

/* In steps, between which the caller may cancel. */
static glint_result run_reference(glint_renderer *renderer, uint32_t first, uint32_t count, glint_report *report)
{
    enum { STEP_VALUES = 1 << 21 };
    glint_progress *progress = &renderer->progress;
    uint32_t step = (uint32_t)(STEP_VALUES / film_values(&renderer->settings)) + 1;
    for (uint32_t done = 0; done < count; done += step) {
        if (report->should_cancel && report->should_cancel(report->user))
            return report_fail(report, GLINT_CANCELLED, "cancelled");
        reference_film film = {renderer->reference_sums, progress->rays, progress->rejected};
        reference_render(renderer->reference, &renderer->settings, first + done,
                         count - done < step ? count - done : step, &film);
        progress->rays = film.rays, progress->rejected = film.rejected;
    }
    return GLINT_OK;
}

static glint_result add_samples(glint_renderer *renderer, uint32_t count, glint_report *report)
{
    glint_progress *progress = &renderer->progress;
    uint32_t first = renderer->settings.first_sample + progress->samples;
    double start = glint_seconds();
    renderer->is_ready = false;
    TRY(renderer->reference ? run_reference(renderer, first, count, report)
                            : tracer_render(&renderer->tracer, first, count, report, progress));
    progress->samples += count;
    TRY(adaptive_review(renderer, report));
    renderer->is_ready = true;
    double seconds = glint_seconds() - start;
    renderer->seconds_per_sample = seconds / count;
    progress->seconds += seconds;
    return GLINT_OK;
}

glint_result glint_renderer_advance(glint_renderer *renderer, uint32_t max_samples, double seconds,
                                    glint_report *report)
{
    TRY(renderer_check_ready(renderer, report));
    if (max_samples == 0 ||
        max_samples > GLINT_MAX_SAMPLES - renderer->settings.first_sample - renderer->progress.samples)
        return report_bad_input(report, "a pixel takes from 1 to %d samples in all", GLINT_MAX_SAMPLES);
    TRY(glint_renderer_solve(renderer, report));
    /* Few samples cost more each than many, so the estimate errs low, and a second step may be worth taking. */
    double start = renderer->progress.seconds, left = seconds;
    do {
        double fitting = isinf(left)                        ? left
                         : renderer->seconds_per_sample > 0 ? left / renderer->seconds_per_sample
                                                            : 1;
        uint32_t count = adaptive_allowance(renderer, (uint32_t)clamp(fitting, 1, max_samples));
        if (count == 0) break;
        TRY(add_samples(renderer, count, report));
        max_samples -= count;
        left = seconds - (renderer->progress.seconds - start);
    } while (max_samples > 0 && left > seconds / 2);
    return GLINT_OK;
}

glint_progress glint_renderer_progress(const glint_renderer *renderer)
{
    return renderer->progress;
}

glint_result glint_renderer_read(glint_renderer *renderer, glint_report *report, glint_image *out)
{
    *out = (glint_image){0};
    TRY(renderer_check_ready(renderer, report));
    glint_rectangle window = glint_settings_window(&renderer->settings);
    TRY(glint_image_create(window.width, window.height, report, out));
    size_t count = film_values(&renderer->settings);
    if (!renderer->reference) {
        tracer *source = &renderer->tracer;
        glint_result result = gpu_download(source->device, &source->buffers[BUFFER_FILM_SUMS], out->rgb,
                                           count * sizeof *out->rgb, report);
        if (result == GLINT_OK)
            adaptive_divide(renderer, out->rgb);
        else
            glint_image_destroy(out);
        return result;
    }
    double samples = fmax(1, renderer->progress.samples);
#pragma omp parallel for if (count > 1 << 20)
    for (size_t i = 0; i < count; i++)
        out->rgb[i] = (float)(renderer->reference_sums[i] / samples);
    return GLINT_OK;
}

glint_result renderer_check_vulkan(const glint_renderer *renderer, glint_report *report)
{
    return renderer->reference ? report_bad_input(report, "this needs a Vulkan device, not the CPU reference")
                               : renderer_check_ready(renderer, report);
}

glint_result glint_renderer_display(glint_renderer *renderer, glint_look look, glint_report *report, VkBuffer *out)
{
    TRY(renderer_check_vulkan(renderer, report));
    TRY(tracer_display(&renderer->tracer, (float)(exp2((double)look.exposure) / fmax(1, renderer->progress.samples)),
                       look.tone, report));
    *out = renderer->tracer.buffers[BUFFER_DISPLAY].handle;
    return GLINT_OK;
}

uint32_t glint_kernel_count(void)
{
    return KERNEL_COUNT;
}

glint_kernel glint_renderer_kernel(const glint_renderer *renderer, uint32_t index)
{
    return index < KERNEL_COUNT ? kernels_describe(&renderer->tracer.kernels, index) : (glint_kernel){0};
}

glint_result glint_renderer_replace_kernels(glint_renderer *renderer, const glint_kernel *kernels, glint_report *report)
{
    if (renderer->reference) return renderer_check_vulkan(renderer, report);
    TRY(kernels_replace(renderer->tracer.device, &renderer->tracer.kernels, kernels, report));
    renderer->tracer.radiosity.progress = (radiosity_progress){0};
    preview_restart(&renderer->preview, &renderer->tracer, renderer->settings.first_sample, false);
    return GLINT_OK;
}

glint_result glint_renderer_pick(glint_renderer *renderer, uint32_t x, uint32_t y, glint_report *report,
                                 glint_pick *out)
{
    *out = (glint_pick){.object = "", .material = ""};
    TRY(renderer_check_vulkan(renderer, report));
    queue_status status;
    TRY(tracer_pick(&renderer->tracer, x, y, report, &status));
    if (status.picked_object == NONE) return GLINT_OK;

    const glint_scene *scene = renderer->scene;
    const char *name;
    uint32_t material;
    if (status.picked_object < scene->instances.count) {
        const scene_instance *instance = &scene->instances.items[status.picked_object];
        const scene_mesh *mesh = &scene->meshes.items[instance->mesh];
        name = instance->name ? instance->name : mesh->name, material = mesh->material;
    } else {
        const scene_sphere *sphere = &scene->spheres.items[status.picked_object - scene->instances.count];
        name = sphere->name, material = sphere->material;
    }
    out->hit = true;
    out->position =
        v3_add(scene->origin, v3(status.picked_position.x, status.picked_position.y, status.picked_position.z));
    if (name) out->object = name;
    if (scene->materials.items[material].name) out->material = scene->materials.items[material].name;
    return GLINT_OK;
}
