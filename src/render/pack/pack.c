#include "render/pack/pack.h"

#include "scene/albedo.h"

#include <stdlib.h>

glint_result pack_buffer(packed_scene *packed, uint64_t bytes, glint_report *report, gpu_buffer *out)
{
    if (!array_push(&packed->buffers, (gpu_buffer){0})) return report_no_memory(report);
    gpu_buffer *buffer = &packed->buffers.items[packed->buffers.count - 1];
    TRY(gpu_buffer_create(packed->device, bytes, report, buffer));
    *out = *buffer;
    return GLINT_OK;
}

gpu_buffer *pack_find(packed_scene *packed, uint64_t address)
{
    gpu_buffer *buffer = packed->buffers.items;
    while (buffer->address != address)
        buffer++;
    return buffer;
}

void pack_release(packed_scene *packed, uint64_t *address)
{
    if (!*address) return;
    gpu_buffer *buffer = pack_find(packed, *address);
    gpu_buffer_destroy(packed->device, buffer);
    *buffer = packed->buffers.items[--packed->buffers.count];
    *address = 0;
}

glint_result pack_table(packed_scene *packed, const void *data, uint64_t bytes, glint_report *report, uint64_t *address)
{
    if (bytes == 0) return GLINT_OK;
    gpu_buffer buffer;
    TRY(pack_buffer(packed, bytes, report, &buffer));
    *address = buffer.address;
    return gpu_upload(packed->device, &buffer, 0, data, bytes, report);
}

glint_result pack_and_free(packed_scene *packed, void *data, uint64_t bytes, glint_report *report, uint64_t *address)
{
    glint_result result =
        data || bytes == 0 ? pack_table(packed, data, bytes, report, address) : report_no_memory(report);
    free(data);
    return result;
}

uint32_t pack_direction(dvec3 direction)
{
    double size = fabs(direction.x) + fabs(direction.y) + fabs(direction.z);
    if (!(size > 0)) return NO_DIRECTION;
    double x = direction.x / size, y = direction.y / size;
    if (direction.z < 0) {
        double folded_x = (1 - fabs(y)) * (x < 0 ? -1 : 1);
        y = (1 - fabs(x)) * (y < 0 ? -1 : 1);
        x = folded_x;
    }
    return (uint16_t)lrint(x * 32767) | (uint32_t)(uint16_t)lrint(y * 32767) << 16;
}

static glint_result pack_albedos(packed_scene *packed, glint_report *report)
{
    uint64_t address = 0;
    TRY(pack_table(packed, &scene_albedo, sizeof scene_albedo, report, &address));
    packed->constants.ggx_albedo = address + offsetof(albedo_tables, ggx);
    packed->constants.anisotropic_albedo = address + offsetof(albedo_tables, anisotropic);
    packed->constants.sheen_albedo = address + offsetof(albedo_tables, sheen);
    return GLINT_OK;
}

/* The least that the scene can take, to refuse a hopeless one before its tree is built. */
static uint64_t fewest_bytes(const glint_scene *scene)
{
    glint_scene_info info = glint_scene_describe(scene);
    return info.texture_bytes + info.distinct_triangles / 2 * (sizeof(bvh_record) + sizeof(tree_detail));
}

static bool suits_hardware(const gpu *device, const glint_scene *scene)
{
    return device->traces_rays &&
           hardware_has_room_for(device, glint_scene_describe(scene).distinct_triangles, fewest_bytes(scene)) &&
           hardware_is_accurate_for(scene);
}

glint_result pack_scene(packed_scene *packed, bvh_desc tree, glint_report *report)
{
    TRY(gpu_check_room(packed->device, fewest_bytes(packed->scene), report));
    if (packed->device->limits_loops) packed->features |= FEATURE_LOOP_LIMIT;
    double start = glint_seconds();
    tree.is_plain = packed->device->must_trace_rays || suits_hardware(packed->device, packed->scene);
    if (tree.is_plain) packed->features |= FEATURE_HARDWARE;
    packed->tree_desc = tree;
    TRY(pack_tree(packed, report));
    TRY(pack_objects(packed, report));
    TRY(pack_fields(packed, report));
    TRY(pack_materials(packed, report));
    TRY(pack_albedos(packed, report));
    TRY(pack_lights(packed, report));
    TRY(pack_environment(packed, report));
    TRY(gpu_finish(packed->device, report));
    packed->upload_seconds = glint_seconds() - start - packed->build_seconds;
    return GLINT_OK;
}

void pack_destroy(packed_scene *packed)
{
    for (size_t i = 0; i < packed->buffers.count; i++)
        gpu_buffer_destroy(packed->device, &packed->buffers.items[i]);
    free(packed->buffers.items);
    free(packed->mesh_places);
    bvh_destroy(&packed->tree);
    gpu_structures_destroy(packed->device, &packed->hardware_top);
    gpu_structures_destroy(packed->device, &packed->hardware_parts);
    *packed = (packed_scene){0};
}
