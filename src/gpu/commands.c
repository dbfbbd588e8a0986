#include "gpu/gpu.h"

#include <string.h>

glint_result gpu_begin(gpu *device, glint_report *report)
{
    if (device->is_recording) return GLINT_OK;
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY_VULKAN(report, "record commands", device->vk.vkBeginCommandBuffer(device->commands, &info));
    device->is_recording = true;
    gpu_barrier(device);
    return GLINT_OK;
}

static void barrier_before(gpu *device, VkPipelineStageFlags stages, VkAccessFlags accesses)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = accesses};
    device->vk.vkCmdPipelineBarrier(device->commands,
                                    VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                                        VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void gpu_barrier(gpu *device)
{
    barrier_before(device,
                   VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |
                       VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_READ_BIT |
                       VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT);
}

glint_result gpu_finish(gpu *device, glint_report *report)
{
    if (!device->is_recording) return GLINT_OK;
    barrier_before(device, VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT);
    device->is_recording = false;
    device->staged_bytes = 0;
    VkSubmitInfo submission = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &device->commands};
    TRY_VULKAN(report, "record commands", device->vk.vkEndCommandBuffer(device->commands));
    TRY_VULKAN(report, "reset a fence", device->vk.vkResetFences(device->device, 1, &device->fence));
    TRY_VULKAN(report, "submit work", device->vk.vkQueueSubmit(device->queue, 1, &submission, device->fence));
    TRY_VULKAN(report, "finish work",
               device->vk.vkWaitForFences(device->device, 1, &device->fence, VK_TRUE, UINT64_MAX));
    return GLINT_OK;
}

/* Finds room in the staging buffer for as much of `size` as fits. */
static glint_result stage(gpu *device, uint64_t size, glint_report *report, uint64_t *offset, uint64_t *part)
{
    if (device->staged_bytes == device->staging.size) TRY(gpu_finish(device, report));
    TRY(gpu_begin(device, report));
    uint64_t room = device->staging.size - device->staged_bytes;
    *offset = device->staged_bytes;
    *part = size < room ? size : room;
    device->staged_bytes += *part;
    return GLINT_OK;
}

glint_result gpu_upload(gpu *device, const gpu_buffer *to, uint64_t offset, const void *data, uint64_t size,
                        glint_report *report)
{
    for (uint64_t done = 0; done < size;) {
        VkBufferCopy copy = {.dstOffset = offset + done};
        TRY(stage(device, size - done, report, &copy.srcOffset, &copy.size));
        memcpy(device->staging.mapped + copy.srcOffset, (const uint8_t *)data + done, copy.size);
        device->vk.vkCmdCopyBuffer(device->commands, device->staging.handle, to->handle, 1, &copy);
        done += copy.size;
    }
    return GLINT_OK;
}

glint_result gpu_download(gpu *device, const gpu_buffer *from, void *data, uint64_t size, glint_report *report)
{
    return gpu_download_at(device, from, 0, data, size, report);
}

glint_result gpu_download_at(gpu *device, const gpu_buffer *from, uint64_t offset, void *data, uint64_t size,
                             glint_report *report)
{
    if (device->is_recording) gpu_barrier(device);
    for (uint64_t done = 0; done < size;) {
        VkBufferCopy copy = {.srcOffset = offset + done};
        TRY(stage(device, size - done, report, &copy.dstOffset, &copy.size));
        device->vk.vkCmdCopyBuffer(device->commands, from->handle, device->staging.handle, 1, &copy);
        TRY(gpu_finish(device, report));
        memcpy((uint8_t *)data + done, device->staging.mapped + copy.dstOffset, copy.size);
        done += copy.size;
    }
    return GLINT_OK;
}
