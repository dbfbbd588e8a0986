#include "render/preview/preview.h"

enum { MOST_GUIDE_SAMPLES = 256 };

_Static_assert(GLINT_PASS_ALBEDO == PASS_ALBEDO && GLINT_PASS_NORMAL == PASS_NORMAL && GLINT_PASS_DEPTH == PASS_DEPTH &&
                   GLINT_PASS_OBJECT == PASS_OBJECT && GLINT_PASS_COST == PASS_COST,
               "the shaders number the passes alike");

void preview_destroy(preview *self, gpu *device)
{
    if (!device) return;
    gpu_buffer_destroy(device, &self->guides);
    gpu_buffer_destroy(device, &self->even_light);
    gpu_buffer_destroy(device, &self->odd_light);
    for (int i = 0; i < 2 * HISTORY_COUNT; i++)
        gpu_buffer_destroy(device, &self->histories[i / HISTORY_COUNT][i % HISTORY_COUNT]);
}

void preview_restart(preview *self, tracer *source, uint32_t first_sample, bool keeps_history)
{
    preview_constants *constants = &source->preview;
    if (self->is_current_whole) {
        constants->previous = constants->current;
        self->current ^= 1;
    }
    if (!keeps_history) constants->previous.width = 0;
    self->is_current_whole = self->is_moving = false;
    self->first_sample = first_sample;
    self->guide_samples = 0;
}

bool preview_settings_agree(const glint_settings *a, const glint_settings *b)
{
    return a->integrator == b->integrator && a->max_depth == b->max_depth && a->fresnel == b->fresnel &&
           a->environment_rotation == b->environment_rotation && a->camera.aperture == b->camera.aperture;
}

/* Few enough pixels to stay far below the drivers' watchdogs, and to let a window follow its input. */
static uint32_t submission_pixels(const gpu *device)
{
    VkPhysicalDeviceType type = device->properties.deviceType;
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU            ? 1 << 16
           : type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 1 << 24
                                                          : 1 << 21;
}

static glint_result begin(preview *self, tracer *source, glint_report *report)
{
    self->unsubmitted_pixels = 0;
    return tracer_begin(source, report);
}

/* Records a kernel over the whole picture, in bands where that takes more than one submission. */
static glint_result sweep(preview *self, tracer *source, kernel which, step_constants step, glint_report *report)
{
    gpu *device = source->device;
    uint32_t width = source->frame.width, height = source->frame.height, most = submission_pixels(device);
    uint32_t band = (most / width / BLOCK_HEIGHT + 1) * BLOCK_HEIGHT;
    for (; step.first_row < height; step.first_row += band) {
        if (self->unsubmitted_pixels >= most) {
            TRY(gpu_finish(device, report));
            if (report->should_cancel && report->should_cancel(report->user))
                return report_fail(report, GLINT_CANCELLED, "cancelled");
            TRY(begin(self, source, report));
        }
        uint32_t rows = height - step.first_row < band ? height - step.first_row : band;
        tracer_bind(source, which, step);
        device->vk.vkCmdDispatch(device->commands, (width + BLOCK_WIDTH - 1) / BLOCK_WIDTH,
                                 (rows + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT, 1);
        self->unsubmitted_pixels += (uint64_t)width * rows;
    }
    gpu_barrier(device);
    return GLINT_OK;
}

/* Room for so many bytes a pixel. */
static glint_result reserve(tracer *source, gpu_buffer *buffer, size_t bytes, glint_report *report, uint64_t *address)
{
    return tracer_reserve(source, buffer, (uint64_t)source->frame.width * source->frame.height * bytes, report,
                          address);
}

/* Starts recording, and brings the guides up to the film's samples. `wanted` are the kernels that will follow. */
static glint_result begin_with_guides(preview *self, tracer *source, uint32_t wanted, uint32_t samples,
                                      glint_report *report)
{
    frame_constants *frame = &source->frame;
    preview_constants *constants = &source->preview;
    preview_frame *view = &constants->current;
    view->eye = frame->eye, view->forward = frame->forward, view->right = frame->right, view->up = frame->up;
    view->width = frame->width, view->height = frame->height, view->is_orthographic = frame->is_orthographic;
    view->corner = frame->top << 16 | frame->left;
    view->picture_width = frame->picture_width, view->picture_height = frame->picture_height;
    TRY(kernels_require(source->device, &source->kernels, wanted | 1u << KERNEL_GUIDE, report));
    TRY(reserve(source, &self->guides, GUIDE_ROWS * sizeof(vec4), report, &constants->guides));
    TRY(reserve(source, &source->buffers[BUFFER_DISPLAY], sizeof(uint), report, &frame->display));
    frame->first_sample = self->first_sample;
    TRY(begin(self, source, report));
    if (self->guide_samples == 0) {
        source->device->vk.vkCmdFillBuffer(source->device->commands, source->buffers[BUFFER_QUEUE].handle, 0,
                                           sizeof(queue_status), 0);
        gpu_barrier(source->device);
    }
    /* Until all of a sample is in, a failure or a cancellation must leave no guides. */
    uint32_t done = self->guide_samples;
    self->guide_samples = 0;
    for (; done == 0 || (done < samples && done < MOST_GUIDE_SAMPLES); done++)
        TRY(sweep(self, source, KERNEL_GUIDE, (step_constants){.pass = done}, report));
    self->guide_samples = done;
    return GLINT_OK;
}

/* Runs what has been recorded. A window can live with a guide that the driver has cut short, but a file cannot. */
static glint_result finish(tracer *source, const gpu_buffer *values, glint_report *report, glint_image *out)
{
    if (!out) return gpu_finish(source->device, report);
    queue_status status;
    TRY(gpu_download(source->device, &source->buffers[BUFFER_QUEUE], &status, sizeof status, report));
    if (status.was_cut_short) return tracer_refuse_long_rays(source, report);
    TRY(glint_image_create(source->frame.width, source->frame.height, report, out));
    glint_result result =
        gpu_download(source->device, values, out->rgb, (uint64_t)out->width * out->height * sizeof(vec3), report);
    if (result != GLINT_OK) glint_image_destroy(out);
    return result;
}

static glint_result reserve_filter(preview *self, tracer *source, glint_report *report)
{
    preview_constants *constants = &source->preview;
    gpu_buffer *history = self->histories[self->current];
    TRY(reserve(source, &history[HISTORY_SPOTS], 2 * sizeof(uint), report, &constants->current.spots));
    TRY(reserve(source, &history[HISTORY_LIGHT], sizeof(vec4), report, &constants->current.light));
    TRY(reserve(source, &history[HISTORY_PICTURE], sizeof(vec3), report, &constants->current.picture));
    TRY(reserve(source, &self->even_light, sizeof(vec4), report, &constants->even_light));
    return reserve(source, &self->odd_light, sizeof(vec4), report, &constants->odd_light);
}

glint_result preview_filter(preview *self, tracer *source, filter_desc desc, glint_report *report, glint_image *out)
{
    preview_constants *constants = &source->preview;
    constants->samples = (float)desc.samples;
    constants->strength = desc.strength;
    constants->uses_history = desc.uses_history && constants->previous.width > 0;
    constants->exposure = exp2f(desc.look.exposure);
    self->is_current_whole = false;
    TRY(reserve_filter(self, source, report));
    uint32_t wanted = 1u << KERNEL_REPROJECT | 1u << KERNEL_BLUR | 1u << KERNEL_RESOLVE;
    TRY(begin_with_guides(self, source, wanted, desc.samples, report));
    TRY(sweep(self, source, KERNEL_REPROJECT, (step_constants){0}, report));
    for (uint32_t pass = 0; pass < BLUR_PASSES; pass++)
        TRY(sweep(self, source, KERNEL_BLUR, (step_constants){.pass = pass}, report));
    TRY(sweep(self, source, KERNEL_RESOLVE, (step_constants){.display_curve = desc.look.tone}, report));
    TRY(finish(source, &self->histories[self->current][HISTORY_PICTURE], report, out));
    self->is_current_whole = true;
    return GLINT_OK;
}

glint_result preview_pass(preview *self, tracer *source, uint32_t samples, glint_pass pass, glint_report *report,
                          glint_image *out)
{
    TRY(reserve(source, &self->even_light, sizeof(vec3), report, &source->preview.pass_values));
    TRY(begin_with_guides(self, source, 1u << KERNEL_PASS, samples, report));
    TRY(sweep(self, source, KERNEL_PASS, (step_constants){.pass = pass}, report));
    return finish(source, &self->even_light, report, out);
}
