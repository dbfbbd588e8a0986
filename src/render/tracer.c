#include "render/tracer.h"

#include "render/passes/passes.h"

enum {
    MOST_PATHS = 60 << 17, /* within the 65535 groups that a dispatch may have */
    JOBS_PER_PATH = 16,    /* a batch ends with a few slow rounds of stragglers, so it is several pools long */
    MOST_WORKERS = 1 << 17,
    RAY_ALLOWANCE = 256,
    LIMITED_RAY_ALLOWANCE = 16, /* under a loop limit */
    PATH_BYTES =
        2 * sizeof(vec4) * PATH_ROWS + sizeof(vec4) * (SHADOW_ROWS + JOBS_PER_PATH) + sizeof(ray_hit) + sizeof(uint),
};

glint_result tracer_create(gpu *device, const glint_scene *scene, bool is_yardstick, glint_report *report, tracer *self)
{
    self->device = device;
    self->packed = (packed_scene){.device = device, .scene = scene};
    self->is_yardstick = is_yardstick;
    self->frame.ray_allowance = device->limits_loops ? LIMITED_RAY_ALLOWANCE : RAY_ALLOWANCE;
    TRY(pack_scene(&self->packed, (bvh_desc){.all_opaque = is_yardstick}, report));
    self->kernels.features = self->packed.features;
    self->kernels.texture_slots = self->packed.texture_slots;
    if (is_yardstick) {
        self->kernels.features &=
            FEATURE_INSTANCES | FEATURE_SPHERES | FEATURE_FIELDS | FEATURE_LOOP_LIMIT | FEATURE_HARDWARE;
        self->kernels.texture_slots = 0;
    }
    return gpu_uniforms_create(device, sizeof(all_constants), report, &self->uniforms);
}

/* Waits until nothing recorded or submitted, by a window either, uses the buffers. */
static glint_result settle(tracer *self, glint_report *report)
{
    TRY(gpu_begin(self->device, report));
    return gpu_finish(self->device, report);
}

glint_result tracer_update(tracer *self, scene_changes seen, glint_report *report)
{
    TRY(settle(self, report));
    TRY(pack_update(&self->packed, seen, report));
    /* These change only when the last of a kind of thing vanishes, or the first appears. */
    kernels_set_features(self->device, &self->kernels,
                         (self->kernels.features & FEATURES_OF_SETTINGS) | self->packed.features);
    return GLINT_OK;
}

void tracer_destroy(tracer *self)
{
    if (!self->device) return;
    settle(self, &(glint_report){0});
    for (int i = 0; i < BUFFER_COUNT; i++)
        gpu_buffer_destroy(self->device, &self->buffers[i]);
    radiosity_destroy(&self->radiosity, self->device);
    gpu_uniforms_destroy(self->device, &self->uniforms);
    kernels_destroy(self->device, &self->kernels);
    pack_destroy(&self->packed);
}

glint_result tracer_reserve(tracer *self, gpu_buffer *buffer, uint64_t bytes, glint_report *report, uint64_t *address)
{
    if (buffer->size < bytes) {
        if (buffer->handle) TRY(settle(self, report));
        TRY(gpu_buffer_create(self->device, bytes, report, buffer));
    }
    *address = buffer->address;
    return GLINT_OK;
}

static glint_result reserve(tracer *self, tracer_buffer which, uint64_t bytes, glint_report *report, uint64_t *address)
{
    return tracer_reserve(self, &self->buffers[which], bytes, report, address);
}

/* A round of this many paths must stay far below the drivers' watchdogs, and take a small part of the memory. */
static uint32_t largest_pool(const gpu *device)
{
    VkPhysicalDeviceType type = device->properties.deviceType;
    uint32_t paths = type == VK_PHYSICAL_DEVICE_TYPE_CPU            ? 1 << 15
                     : type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? MOST_PATHS
                                                                    : 1 << 18;
    while (paths > 1 << 15 && (uint64_t)paths * PATH_BYTES > device->info.memory / 12)
        paths = paths / 2 / GROUP_SIZE * GROUP_SIZE;
    return paths;
}

static uint32_t lesser(uint64_t a, uint32_t b)
{
    return a < b ? (uint32_t)a : b;
}

static glint_result reserve_queues(tracer *self, const glint_settings *settings, glint_report *report)
{
    frame_constants *frame = &self->frame;
    uint64_t tiles = (uint64_t)frame->tiles_across * ((frame->height + TILE_HEIGHT - 1) / TILE_HEIGHT), paths = 0;
    uint64_t jobs = (tiles * TILE_PIXELS * settings->samples + GROUP_SIZE - 1) / GROUP_SIZE * GROUP_SIZE;
    uint32_t pool = largest_pool(self->device);
    self->job_capacity = lesser(jobs, pool * (JOBS_PER_PATH / (1 + passes_job_rows(self))));
    self->active_tiles = (uint32_t)tiles;
    TRY(reserve(self, BUFFER_QUEUE, sizeof(queue_state), report, &frame->queue));
    TRY(reserve(self, BUFFER_JOB_RADIANCE, self->job_capacity * sizeof(vec4), report, &frame->job_radiance));

    if (frame->is_whitted) {
        frame->pool_size = lesser(jobs, lesser(pool / 16 / GROUP_SIZE * (uint64_t)GROUP_SIZE, MOST_WORKERS));
        uint64_t rows = 1 + WHITTED_RAY_ROWS * (2 * (uint64_t)frame->max_depth + 1);
        return reserve(self, BUFFER_PATHS, rows * frame->pool_size * sizeof(vec4), report, &paths);
    }
    uint64_t size = frame->pool_size = lesser(jobs, pool);
    TRY(reserve(self, BUFFER_PATHS, 2 * size * PATH_ROWS * sizeof(vec4), report, &paths));
    TRY(reserve(self, BUFFER_HITS, size * sizeof(ray_hit), report, &frame->hits));
    TRY(reserve(self, BUFFER_SHADOW_RAYS, size * SHADOW_ROWS * sizeof(vec4), report, &frame->shadow_rays));
    return reserve(self, BUFFER_SHEER_RAYS, size * sizeof(uint), report, &frame->sheer_rays);
}

static glint_result clear_film(tracer *self, glint_report *report)
{
    uint64_t bytes = (uint64_t)self->frame.width * self->frame.height * sizeof(vec3);
    TRY(reserve(self, BUFFER_FILM_SUMS, bytes, report, &self->frame.film_sums));
    TRY(reserve(self, BUFFER_FILM_ERRORS, bytes, report, &self->frame.film_errors));
    TRY(reserve(self, BUFFER_FILM_SQUARES, bytes, report, &self->frame.film_squares));
    TRY(gpu_begin(self->device, report));
    self->device->vk.vkCmdFillBuffer(self->device->commands, self->buffers[BUFFER_FILM_SUMS].handle, 0, bytes, 0);
    self->device->vk.vkCmdFillBuffer(self->device->commands, self->buffers[BUFFER_FILM_ERRORS].handle, 0, bytes, 0);
    self->device->vk.vkCmdFillBuffer(self->device->commands, self->buffers[BUFFER_FILM_SQUARES].handle, 0, bytes, 0);
    return gpu_finish(self->device, report);
}

glint_result tracer_restart(tracer *self, const glint_settings *settings, glint_report *report)
{
    frame_set_view(&self->frame, self->packed.scene, settings);
    self->integrator = self->frame.is_whitted ? KERNEL_WHITTED : self->is_yardstick ? KERNEL_YARDSTICK : KERNEL_PATH;
    bool is_radiosity = settings->integrator == GLINT_INTEGRATOR_RADIOSITY;
    if (is_radiosity) self->integrator = KERNEL_RADIOSITY_SHOW;
    uint32_t wanted = 1u << self->integrator | 1u << KERNEL_SCHEDULE | 1u << KERNEL_ACCUMULATE;
    uint32_t features = (self->kernels.features & ~FEATURES_OF_SETTINGS) | passes_features(settings);
    if (features != self->kernels.features) {
        TRY(settle(self, report));
        kernels_set_features(self->device, &self->kernels, features);
    }
    if (passes_plane_count(self)) wanted |= 1u << KERNEL_PLANES;
    if (features & FEATURE_ADAPTIVE) wanted |= 1u << KERNEL_NOISE;
    if (is_radiosity) {
        TRY(radiosity_restart(self, settings, report));
        wanted |= 1u << KERNEL_RADIOSITY_SURVEY | 1u << KERNEL_RADIOSITY_GATHER | 1u << KERNEL_RADIOSITY_SMOOTH;
    } else if (self->frame.is_whitted) {
        TRY(pack_whitted_lights(&self->packed, report));
    } else {
        wanted |= 1u << KERNEL_CAMERA | 1u << KERNEL_BOUNCE | 1u << KERNEL_SHADOW;
        if (self->kernels.features & FEATURE_SHEER_SHADOWS) wanted |= 1u << KERNEL_SHEER;
    }
    TRY(kernels_require(self->device, &self->kernels, wanted, report));
    TRY(reserve_queues(self, settings, report));
    TRY(passes_restart(self, report));
    return clear_film(self, report);
}

glint_result tracer_begin(tracer *self, glint_report *report)
{
    TRY(gpu_begin(self->device, report));
    gpu_uniforms_set(
        self->device, &self->uniforms,
        &(all_constants){self->packed.constants, self->radiosity.constants, self->frame, self->preview, self->passes});
    return GLINT_OK;
}

void tracer_bind(tracer *self, kernel which, step_constants step)
{
    gpu *device = self->device;
    device->vk.vkCmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->kernels.pipelines[which]);
    device->vk.vkCmdPushConstants(device->commands, device->pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                  sizeof step, &step);
}

glint_result tracer_display(tracer *self, float scale, glint_tone tone, glint_report *report)
{
    frame_constants *frame = &self->frame;
    TRY(kernels_require(self->device, &self->kernels, 1u << KERNEL_DISPLAY, report));
    TRY(reserve(self, BUFFER_DISPLAY, (uint64_t)frame->width * frame->height * sizeof(uint), report, &frame->display));
    TRY(tracer_begin(self, report));
    tracer_bind(self, KERNEL_DISPLAY, (step_constants){.display_scale = scale, .display_curve = tone});
    self->device->vk.vkCmdDispatch(self->device->commands, (frame->width + GROUP_SIZE - 1) / GROUP_SIZE, frame->height,
                                   1);
    return gpu_finish(self->device, report);
}

glint_result tracer_pick(tracer *self, uint32_t x, uint32_t y, glint_report *report, queue_status *out)
{
    TRY(kernels_require(self->device, &self->kernels, 1u << KERNEL_PICK, report));
    TRY(tracer_begin(self, report));
    tracer_bind(self, KERNEL_PICK, (step_constants){.pick_x = x, .pick_y = y});
    self->device->vk.vkCmdDispatch(self->device->commands, 1, 1, 1);
    TRY(gpu_download(self->device, &self->buffers[BUFFER_QUEUE], out, sizeof *out, report));
    return out->was_cut_short ? tracer_refuse_long_rays(self, report) : GLINT_OK;
}
