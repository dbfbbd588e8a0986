/* The driver's acceleration structures. */
#include "gpu/gpu.h"

#include <stdlib.h>

/* What a structure's offset needs, and the most that a driver may ask of scratch memory. */
enum { ALIGNMENT = 256 };

/* The arguments of one vkCmdBuildAccelerationStructuresKHR, an entry for each structure. */
typedef struct build_plan {
    VkAccelerationStructureGeometryKHR *geometries;
    VkAccelerationStructureBuildGeometryInfoKHR *builds;
    VkAccelerationStructureBuildRangeInfoKHR *ranges;
    const VkAccelerationStructureBuildRangeInfoKHR **range_pointers;
    VkAccelerationStructureBuildSizesInfoKHR *sizes;
    gpu_buffer scratch;
} build_plan;

static uint64_t aligned(uint64_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* Nothing is opaque unless its instance says so. */
static VkAccelerationStructureGeometryKHR describe(gpu_geometry source)
{
    VkAccelerationStructureGeometryKHR geometry = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                                                   .geometryType = source.type};
    if (source.type == VK_GEOMETRY_TYPE_TRIANGLES_KHR) {
        geometry.geometry.triangles = (VkAccelerationStructureGeometryTrianglesDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
            .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
            .vertexData.deviceAddress = source.data,
            .vertexStride = 3 * sizeof(float),
            .maxVertex = 3 * source.count - 1,
            .indexType = VK_INDEX_TYPE_NONE_KHR};
    } else if (source.type == VK_GEOMETRY_TYPE_AABBS_KHR) {
        geometry.geometry.aabbs = (VkAccelerationStructureGeometryAabbsDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
            .data.deviceAddress = source.data,
            .stride = sizeof(VkAabbPositionsKHR)};
    } else {
        geometry.geometry.instances = (VkAccelerationStructureGeometryInstancesDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
            .data.deviceAddress = source.data};
    }
    return geometry;
}

static glint_result measure(gpu *device, const gpu_geometry *geometries, build_plan *plan, glint_report *report,
                            gpu_structures *out)
{
    uint64_t bytes = 0, scratch_bytes = ALIGNMENT;
    for (uint32_t i = 0; i < out->count; i++) {
        plan->geometries[i] = describe(geometries[i]);
        plan->builds[i] = (VkAccelerationStructureBuildGeometryInfoKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
            .type = geometries[i].type == VK_GEOMETRY_TYPE_INSTANCES_KHR
                        ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                        : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
            .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
            .geometryCount = 1,
            .pGeometries = &plan->geometries[i]};
        plan->ranges[i].primitiveCount = geometries[i].count;
        plan->range_pointers[i] = &plan->ranges[i];
        plan->sizes[i].sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR;
        device->vk.vkGetAccelerationStructureBuildSizesKHR(device->device,
                                                           VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR,
                                                           &plan->builds[i], &geometries[i].count, &plan->sizes[i]);
        bytes += aligned(plan->sizes[i].accelerationStructureSize);
        scratch_bytes += aligned(plan->sizes[i].buildScratchSize);
    }
    TRY(gpu_buffer_create(device, bytes, report, &out->buffer));
    return gpu_buffer_create(device, scratch_bytes, report, &plan->scratch);
}

static glint_result place(gpu *device, build_plan *plan, glint_report *report, gpu_structures *out)
{
    uint64_t offset = 0, scratch = aligned(plan->scratch.address);
    for (uint32_t i = 0; i < out->count; i++) {
        VkAccelerationStructureCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                     .buffer = out->buffer.handle,
                                                     .offset = offset,
                                                     .size = plan->sizes[i].accelerationStructureSize,
                                                     .type = plan->builds[i].type};
        TRY_VULKAN(report, "make an acceleration structure",
                   device->vk.vkCreateAccelerationStructureKHR(device->device, &info, NULL, &out->handles[i]));
        VkAccelerationStructureDeviceAddressInfoKHR address = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
            .accelerationStructure = out->handles[i]};
        out->addresses[i] = device->vk.vkGetAccelerationStructureDeviceAddressKHR(device->device, &address);
        plan->builds[i].dstAccelerationStructure = out->handles[i];
        plan->builds[i].scratchData.deviceAddress = scratch;
        offset += aligned(info.size), scratch += aligned(plan->sizes[i].buildScratchSize);
    }
    return GLINT_OK;
}

static void wait_for_everything(gpu *device)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    device->vk.vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static glint_result build(gpu *device, const gpu_geometry *geometries, build_plan *plan, glint_report *report,
                          gpu_structures *out)
{
    TRY(measure(device, geometries, plan, report, out));
    TRY(place(device, plan, report, out));
    TRY(gpu_begin(device, report));
    wait_for_everything(device);
    device->vk.vkCmdBuildAccelerationStructuresKHR(device->commands, out->count, plan->builds, plan->range_pointers);
    wait_for_everything(device);
    return gpu_finish(device, report);
}

glint_result gpu_structures_build(gpu *device, const gpu_geometry *geometries, uint32_t count, glint_report *report,
                                  gpu_structures *out)
{
    if (count == 0) return GLINT_OK;
    out->handles = calloc(count, sizeof(VkAccelerationStructureKHR));
    out->addresses = calloc(count, sizeof *out->addresses);
    build_plan plan = {.geometries = calloc(count, sizeof *plan.geometries),
                       .builds = calloc(count, sizeof *plan.builds),
                       .ranges = calloc(count, sizeof *plan.ranges),
                       .range_pointers = calloc(count, sizeof(void *)),
                       .sizes = calloc(count, sizeof *plan.sizes)};
    bool has_memory = out->handles && out->addresses && plan.geometries && plan.builds && plan.ranges &&
                      plan.range_pointers && plan.sizes;
    out->count = has_memory ? count : 0;
    glint_result result = has_memory ? build(device, geometries, &plan, report, out) : report_no_memory(report);
    gpu_buffer_destroy(device, &plan.scratch);
    free(plan.geometries);
    free(plan.builds);
    free(plan.ranges);
    free(plan.range_pointers);
    free(plan.sizes);
    return result;
}

void gpu_structures_destroy(gpu *device, gpu_structures *structures)
{
    for (uint32_t i = 0; i < structures->count; i++)
        device->vk.vkDestroyAccelerationStructureKHR(device->device, structures->handles[i], NULL);
    gpu_buffer_destroy(device, &structures->buffer);
    free(structures->handles);
    free(structures->addresses);
    *structures = (gpu_structures){0};
}
