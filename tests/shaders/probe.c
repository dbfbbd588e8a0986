#include "probe.h"

#include "render/renderer.h"

#include <stdlib.h>

enum { MOST_QUERIES = 1 << 18 }; /* of a dispatch */

static const uint32_t sobol_code[] =
#include "probe_sobol.spv.inc"
    ;
static const uint32_t bsdf_code[] =
#include "probe_bsdf.spv.inc"
    ;
static const uint32_t lights_code[] =
#include "probe_lights.spv.inc"
    ;
static const uint32_t rays_code[] =
#include "probe_rays.spv.inc"
    ;

static const struct {
    gpu_code code;
    size_t query_bytes, answer_bytes;
} kernels[] = {
    [PROBE_SOBOL] = {{sobol_code, sizeof sobol_code}, sizeof(sobol_query), sizeof(sobol_answer)},
    [PROBE_BSDF] = {{bsdf_code, sizeof bsdf_code}, sizeof(sampler_query), sizeof(sampler_answer)},
    [PROBE_LIGHTS] = {{lights_code, sizeof lights_code}, sizeof(sampler_query), sizeof(sampler_answer)},
    [PROBE_RAYS] = {{rays_code, sizeof rays_code}, sizeof(ray_query), sizeof(ray_answer)},
};

void *allocate(size_t count, size_t size)
{
    void *items = calloc(count + 1, size);
    if (!items) test_stop("out of memory");
    return items;
}

probe probe_open(probe_kernel which, glint_scene *scene, bvh_desc tree)
{
    gpu *device = &test_gpu()->vulkan;
    device->traces_rays = false; /* the traversal under test is Glint's own */
    probe p = {.kernel = which, .scene = scene, .tracer = {.device = device, .packed = {device, scene, .features = 0}}};
    tracer *t = &p.tracer;
    assert_ok(pack_scene(&t->packed, tree, &test_report));
    assert_ok(gpu_uniforms_create(device, sizeof(all_constants), &test_report, &t->uniforms));
    assert_ok(gpu_buffer_create(device, sizeof(queue_state), &test_report, &t->buffers[BUFFER_QUEUE]));
    t->frame.queue = t->buffers[BUFFER_QUEUE].address;
    assert_ok(gpu_buffer_create(device, MOST_QUERIES * kernels[which].query_bytes, &test_report, &p.queries));
    assert_ok(gpu_buffer_create(device, MOST_QUERIES * kernels[which].answer_bytes, &test_report, &p.answers));
    uint32_t constants[2] = {t->packed.features, t->packed.texture_slots};
    if (which == PROBE_RAYS) constants[0] &= FEATURES_OF_TRAVERSAL, constants[1] &= 1u << SLOT_ALPHA;
    assert_ok(gpu_pipeline_create(device, kernels[which].code, constants, &test_report, &p.pipeline));
    return p;
}

void probe_close(probe *p)
{
    gpu *device = p->tracer.device;
    device->vk.vkDestroyPipeline(device->device, p->pipeline, NULL);
    gpu_buffer_destroy(device, &p->answers);
    gpu_buffer_destroy(device, &p->queries);
    tracer_destroy(&p->tracer);
    glint_scene_destroy(p->scene);
}

static void dispatch(probe *p, const void *queries, uint32_t count, void *answers)
{
    gpu *device = p->tracer.device;
    const gpu_buffer *queue = &p->tracer.buffers[BUFFER_QUEUE];
    queue_status status = {0};
    assert_ok(gpu_upload(device, queue, 0, &status, sizeof status, &test_report));
    assert_ok(gpu_upload(device, &p->queries, 0, queries, count * kernels[p->kernel].query_bytes, &test_report));
    p->tracer.frame.job_count = count;
    assert_ok(tracer_begin(&p->tracer, &test_report));
    step_constants step = {.paths = p->queries.address, .next_paths = p->answers.address};
    device->vk.vkCmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, p->pipeline);
    device->vk.vkCmdPushConstants(device->commands, device->pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                  sizeof step, &step);
    device->vk.vkCmdDispatch(device->commands, (count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    assert_ok(gpu_download(device, &p->answers, answers, count * kernels[p->kernel].answer_bytes, &test_report));
    assert_ok(gpu_download(device, queue, &status, sizeof status, &test_report));
    if (status.was_cut_short) test_stop("the driver's loop limit cut a test kernel short");
}

void *probe_run(probe *p, const void *queries, size_t count)
{
    size_t query_bytes = kernels[p->kernel].query_bytes, answer_bytes = kernels[p->kernel].answer_bytes;
    char *answers = allocate(count, answer_bytes);
    for (size_t done = 0; done < count; done += MOST_QUERIES)
        dispatch(p, (const char *)queries + done * query_bytes,
                 count - done < MOST_QUERIES ? count - done : MOST_QUERIES, answers + done * answer_bytes);
    return answers;
}
