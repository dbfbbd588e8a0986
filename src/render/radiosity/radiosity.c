/* The defaults, and the patches on the device. */
#include "render/radiosity/mesh.h"
#include "render/tracer.h"

#include <stdlib.h>

enum { PATCHES_PER_TRIANGLE = 4, FEWEST_DEFAULT_RAYS = 64, MOST_DEFAULT_RAYS = 1024, MARCHING_COST = 8 };

/* How far a site's rays turn from its neighbour's. */
#define STRATA_A_PATCH 1.5

typedef struct allowance {
    uint32_t fewest_patches, most_patches;
    double rays; /* of all nodes */
} allowance;

static allowance allowance_of(const gpu *device)
{
    VkPhysicalDeviceType type = device->properties.deviceType;
    if (type == VK_PHYSICAL_DEVICE_TYPE_CPU) return (allowance){1 << 13, 1 << 15, 0x1p23};
    if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return (allowance){1 << 17, 1 << 20, 0x1p29};
    return (allowance){1 << 16, 1 << 19, 0x1p27};
}

static uint32_t default_patches(const tracer *owner)
{
    allowance limits = allowance_of(owner->device);
    double triangles = (double)glint_scene_describe(owner->packed.scene).triangles;
    return (uint32_t)clamp(PATCHES_PER_TRIANGLE * triangles, limits.fewest_patches, limits.most_patches);
}

/* A power of two, which the Sobol points stratify best. */
static uint32_t default_rays(const tracer *owner)
{
    double each = allowance_of(owner->device).rays / fmax(1, owner->radiosity.constants.node_count);
    if (owner->packed.features & FEATURE_FIELDS) each /= MARCHING_COST;
    return (uint32_t)clamp(exp2(floor(log2(each))), FEWEST_DEFAULT_RAYS, MOST_DEFAULT_RAYS);
}

static glint_result upload(tracer *owner, const patch_mesh *mesh, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    radiosity_constants *constants = &self->constants;
    *constants =
        (radiosity_constants){.node_count = (uint32_t)mesh->nodes.count, .patch_width = (float)mesh->patch_width};
    uint64_t sites = 2 * mesh->nodes.count;
    const struct {
        uint64_t bytes, *address;
        const void *data;
    } tables[RADIOSITY_BUFFER_COUNT] = {
        {(mesh->scene->instances.count + mesh->scene->spheres.count) * sizeof(uint), &constants->first_grids,
         mesh->first_grids},
        {mesh->grids.count * sizeof(radiosity_grid), &constants->grids, mesh->grids.items},
        {mesh->nodes.count * sizeof(radiosity_node), &constants->nodes, mesh->nodes.items},
        {sites * sizeof(uint), &constants->is_walled, NULL},
        {sites * sizeof(vec4), &constants->direct, NULL},
        {sites * sizeof(vec4), &constants->gathered, NULL},
        {sites * sizeof(vec4), &constants->last, NULL},
        {sites * sizeof(vec4), &constants->next, NULL},
        {radiosity_group_count(self) * sizeof(vec2), &constants->totals, NULL},
    };
    for (int i = 0; i < RADIOSITY_BUFFER_COUNT; i++) {
        TRY(tracer_reserve(owner, &self->buffers[i], tables[i].bytes, report, tables[i].address));
        if (tables[i].data)
            TRY(gpu_upload(owner->device, &self->buffers[i], 0, tables[i].data, tables[i].bytes, report));
    }
    return gpu_finish(owner->device, report);
}

static glint_result make_patches(tracer *owner, uint32_t patches, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    double start = glint_seconds();
    self->asked_patches = 0;
    patch_mesh mesh;
    glint_result result =
        patch_mesh_create(owner->packed.scene, patches, owner->packed.features & FEATURE_HARDWARE, report, &mesh);
    if (result == GLINT_OK) result = upload(owner, &mesh, report);
    self->patch_count = mesh.patch_count, self->grid_count = (uint32_t)mesh.grids.count;
    patch_mesh_destroy(&mesh);
    TRY(result);
    self->asked_patches = patches;
    self->progress = (radiosity_progress){.seconds = glint_seconds() - start};
    return GLINT_OK;
}

glint_result radiosity_restart(tracer *owner, const glint_settings *settings, glint_report *report)
{
    radiosity *self = &owner->radiosity;
    if (!self->default_patches) self->default_patches = default_patches(owner);
    uint32_t patches = settings->patches ? settings->patches : self->default_patches;
    if (patches != self->asked_patches) TRY(make_patches(owner, patches, report));
    uint32_t rays = settings->patch_rays ? settings->patch_rays : default_rays(owner);
    uint32_t has_bounces = settings->max_depth > 2;
    if (self->progress.stage != STAGE_CLEARING && (rays != self->rays || has_bounces != self->constants.has_bounces ||
                                                   owner->frame.environment_turns != self->environment_turns))
        self->progress = (radiosity_progress){0};
    self->constants.has_bounces = has_bounces;
    self->constants.shift_rate = (float)(STRATA_A_PATCH / sqrt(rays) / self->constants.patch_width);
    self->rays = rays, self->environment_turns = owner->frame.environment_turns;
    return GLINT_OK;
}

void radiosity_destroy(radiosity *self, gpu *device)
{
    for (int i = 0; i < RADIOSITY_BUFFER_COUNT; i++)
        gpu_buffer_destroy(device, &self->buffers[i]);
}
