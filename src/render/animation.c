/* Rendering frame after frame: following the scene, and setting each film aside at little cost. */
#include "glint/animation.h"

#include "film/film.h"
#include "render/renderer.h"
#include "setup/settings.h"

#include <stdlib.h>
#include <string.h>

glint_result glint_renderer_update(glint_renderer *renderer, const glint_settings *settings, glint_report *report)
{
    scene_changes now = renderer->scene->changes;
    if (memcmp(&now, &renderer->seen, sizeof now) == 0) return glint_renderer_restart(renderer, settings, report);
    if (now.roster != renderer->seen.roster) renderer->still_digest = 0;
    TRY(renderer->reference ? reference_update(renderer->reference, renderer->seen, report)
                            : tracer_update(&renderer->tracer, renderer->seen, report));
    renderer->tracer.radiosity.asked_patches = 0;
    renderer->seen = now, renderer->is_ready = false;
    TRY(glint_renderer_restart(renderer, settings, report));
    renderer->tracer.preview.previous.width = 0; /* the last frame would leave trails of light and shadow */
    return GLINT_OK;
}

struct glint_snapshot {
    glint_renderer *renderer;
    glint_film film;
    gpu_buffer sums;  /* where the host can read them */
    uint32_t samples; /* in those sums, if the film still lacks its picture; otherwise 0 */
};

/* Whether the film is just the sums over the number of samples. */
static bool is_plain_film(const glint_renderer *renderer)
{
    return !renderer->reference && !settings_extra_asked_for(&renderer->settings);
}

static uint64_t sums_bytes(const glint_renderer *renderer)
{
    glint_rectangle window = glint_settings_window(&renderer->settings);
    return (uint64_t)window.width * window.height * sizeof(vec3);
}

static glint_result prepare(glint_snapshot *snapshot, glint_report *report)
{
    glint_renderer *renderer = snapshot->renderer;
    if (!renderer->still_digest) renderer->still_digest = scene_still_digest(renderer->scene);
    if (!is_plain_film(renderer) || (snapshot->sums.mapped && snapshot->sums.size >= sums_bytes(renderer)))
        return GLINT_OK;
    gpu_buffer_destroy(renderer->tracer.device, &snapshot->sums);
    return gpu_mapped_buffer_create(renderer->tracer.device, sums_bytes(renderer), report, &snapshot->sums);
}

glint_result glint_snapshot_create(glint_renderer *renderer, glint_report *report, glint_snapshot **out)
{
    *out = calloc(1, sizeof **out);
    if (!*out) return report_no_memory(report);
    (*out)->renderer = renderer;
    glint_result result = prepare(*out, report);
    if (result == GLINT_OK) return GLINT_OK;
    glint_snapshot_destroy(*out);
    *out = NULL;
    return result;
}

void glint_snapshot_destroy(glint_snapshot *snapshot)
{
    if (!snapshot) return;
    if (snapshot->sums.handle) gpu_buffer_destroy(snapshot->renderer->tracer.device, &snapshot->sums);
    glint_film_destroy(&snapshot->film);
    free(snapshot);
}

glint_result glint_snapshot_take(glint_snapshot *snapshot, glint_report *report)
{
    glint_renderer *renderer = snapshot->renderer;
    glint_film_destroy(&snapshot->film);
    snapshot->samples = 0;
    TRY(renderer_check_ready(renderer, report));
    TRY(prepare(snapshot, report));
    if (!is_plain_film(renderer) || renderer->progress.samples == 0)
        return glint_renderer_read_film(renderer, report, &snapshot->film);

    gpu *device = renderer->tracer.device;
    TRY(renderer_start_film(renderer, report, &snapshot->film));
    TRY(gpu_begin(device, report));
    device->vk.vkCmdCopyBuffer(device->commands, renderer->tracer.buffers[BUFFER_FILM_SUMS].handle,
                               snapshot->sums.handle, 1, &(VkBufferCopy){.size = sums_bytes(renderer)});
    TRY(gpu_finish(device, report));
    snapshot->samples = renderer->progress.samples;
    return GLINT_OK;
}

glint_result glint_snapshot_develop(glint_snapshot *snapshot, glint_report *report, glint_film **out)
{
    *out = &snapshot->film;
    if (snapshot->samples == 0)
        return snapshot->film.layer_count > 0 ? GLINT_OK : report_bad_input(report, "the snapshot holds no picture");
    glint_layer *picture;
    TRY(glint_film_add_layer(&snapshot->film, "", "RGB", GLINT_VALUES_FLOAT, report, &picture));
    const float *sums = (const void *)snapshot->sums.mapped;
    float *means = picture->values;
    size_t count = film_value_count(&snapshot->film, picture);
#pragma omp parallel for if (count > 1 << 20)
    for (size_t i = 0; i < count; i++)
        means[i] = (float)(sums[i] / (double)snapshot->samples);
    snapshot->samples = 0;
    return GLINT_OK;
}
