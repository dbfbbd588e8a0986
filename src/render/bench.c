#include "glint/bench.h"
#include "render/renderer.h"

enum { PATH_HITS = 5, MOST_RUNS = 99 };

static glint_result read_mean(glint_renderer *renderer, glint_report *report, double *mean)
{
    glint_image image;
    TRY(glint_renderer_read(renderer, report, &image));
    size_t count = 3 * (size_t)image.width * image.height;
    *mean = 0;
    for (size_t i = 0; i < count; i++)
        *mean += image.rgb[i] / (double)count;
    glint_image_destroy(&image);
    return GLINT_OK;
}

static glint_result measure(glint_renderer *renderer, glint_settings settings, uint32_t hits, uint32_t runs,
                            glint_report *report, glint_workload *out)
{
    settings.max_depth = hits;
    TRY(glint_renderer_restart(renderer, &settings, report));
    double rates[MOST_RUNS + 1];
    glint_progress before = {0};
    for (uint32_t run = 0; run <= runs; run++) {
        TRY(glint_renderer_advance(renderer, settings.samples, INFINITY, report));
        glint_progress after = glint_renderer_progress(renderer);
        rates[run] = (double)(after.rays - before.rays) / (after.seconds - before.seconds);
        before = after;
    }
    sort_doubles(rates + 1, runs);
    out->rays_per_second = rates[1 + runs / 2];
    out->rays_per_sample = (double)before.rays / before.samples / settings.width / settings.height;
    return read_mean(renderer, report, &out->mean);
}

static uint64_t total_bytes(const gpu_buffer *buffers, size_t count)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += buffers[i].size;
    return bytes;
}

glint_costs glint_renderer_costs(const glint_renderer *renderer)
{
    const tracer *source = &renderer->tracer;
    return (glint_costs){.decode_seconds = renderer->scene->decode_seconds,
                         .build_seconds = source->packed.build_seconds,
                         .upload_seconds = source->packed.upload_seconds,
                         .compile_seconds = source->kernels.compile_seconds,
                         .scene_bytes = total_bytes(source->packed.buffers.items, source->packed.buffers.count),
                         .work_bytes = total_bytes(source->buffers, BUFFER_COUNT)};
}

glint_result glint_yardstick_run(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                                 uint32_t runs, uint32_t samples, glint_report *report, glint_yardstick *out)
{
    if (device->is_reference) return report_bad_input(report, "the yardstick needs a Vulkan device");
    if (runs == 0 || runs > MOST_RUNS)
        return report_bad_input(report, "the yardstick takes from 1 to %d runs", MOST_RUNS);
    glint_settings fixed = *settings;
    fixed.integrator = GLINT_INTEGRATOR_PATH;
    fixed.samples = samples;
    glint_renderer *renderer;
    TRY(renderer_create(device, scene, &fixed, true, report, &renderer));
    glint_result result = measure(renderer, fixed, 1, runs, report, &out->camera);
    if (result == GLINT_OK) result = measure(renderer, fixed, PATH_HITS, runs, report, &out->paths);
    glint_renderer_destroy(renderer);
    return result;
}
