#include "viewer/transfer.h"

static const VkImageSubresourceLayers colour_layer = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};

static glint_result allocate(const context *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags,
                             glint_report *report, VkDeviceMemory *out)
{
    VkPhysicalDeviceMemoryProperties offer;
    INSTANCE_FUNCTION(gpu, vkGetPhysicalDeviceMemoryProperties)(gpu->vulkan.physical_device, &offer);
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    for (uint32_t type = 0; type < offer.memoryTypeCount; type++) {
        if (!(needs.memoryTypeBits >> type & 1) || (offer.memoryTypes[type].propertyFlags & flags) != flags) continue;
        info.memoryTypeIndex = type;
        return context_check(DEVICE_CALL(gpu, vkAllocateMemory, &info, NULL, out), report);
    }
    return context_check(VK_ERROR_OUT_OF_DEVICE_MEMORY, report);
}

glint_result host_buffer_create(const context *gpu, size_t size, glint_report *report, host_buffer *out)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkCreateBuffer, &info, NULL, &out->handle));
    VkMemoryRequirements needs;
    DEVICE_CALL(gpu, vkGetBufferMemoryRequirements, out->handle, &needs);
    TRY(allocate(gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, report,
                 &out->memory));
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkBindBufferMemory, out->handle, out->memory, 0));
    return context_check(DEVICE_CALL(gpu, vkMapMemory, out->memory, 0, VK_WHOLE_SIZE, 0, &out->bytes), report);
}

void host_buffer_destroy(const context *gpu, host_buffer *buffer)
{
    DEVICE_CALL(gpu, vkDestroyBuffer, buffer->handle, NULL);
    DEVICE_CALL(gpu, vkFreeMemory, buffer->memory, NULL);
    *buffer = (host_buffer){0};
}

glint_result transfer_image_create(const context *gpu, VkFormat format, VkExtent2D extent, glint_report *report,
                                   transfer_image *out)
{
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    out->extent = extent;
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkCreateImage, &info, NULL, &out->handle));
    VkMemoryRequirements needs;
    DEVICE_CALL(gpu, vkGetImageMemoryRequirements, out->handle, &needs);
    TRY(allocate(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, report, &out->memory));
    return context_check(DEVICE_CALL(gpu, vkBindImageMemory, out->handle, out->memory, 0), report);
}

void transfer_image_destroy(const context *gpu, transfer_image *image)
{
    DEVICE_CALL(gpu, vkDestroyImage, image->handle, NULL);
    DEVICE_CALL(gpu, vkFreeMemory, image->memory, NULL);
    *image = (transfer_image){0};
}

void transfer_barrier(const context *gpu, VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    gpu->vk.vkCmdPipelineBarrier(commands, stage, stage, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void transfer_upload(const context *gpu, VkCommandBuffer commands, VkBuffer source, uint32_t rows,
                     const transfer_image *image)
{
    VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkBufferImageCopy region = {.imageSubresource = colour_layer, .imageExtent = {image->extent.width, rows, 1}};
    transfer_barrier(gpu, commands, image->handle, VK_IMAGE_LAYOUT_UNDEFINED, writable);
    gpu->vk.vkCmdCopyBufferToImage(commands, source, image->handle, writable, 1, &region);
    transfer_barrier(gpu, commands, image->handle, writable, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
}

static void set_corners(VkRect2D area, VkOffset3D corners[2])
{
    corners[0] = (VkOffset3D){area.offset.x, area.offset.y, 0};
    corners[1] = (VkOffset3D){area.offset.x + (int)area.extent.width, area.offset.y + (int)area.extent.height, 1};
}

void transfer_blit(const context *gpu, VkCommandBuffer commands, VkImage source, VkRect2D from, VkImage target,
                   VkRect2D to, VkFilter filter)
{
    VkImageBlit region = {.srcSubresource = colour_layer, .dstSubresource = colour_layer};
    set_corners(from, region.srcOffsets);
    set_corners(to, region.dstOffsets);
    gpu->vk.vkCmdBlitImage(commands, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, filter);
}
