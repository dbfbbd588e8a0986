#include "gpu/gpu.h"

enum { STAGING_BYTES = 16 << 20 };

static double mebibytes(uint64_t bytes)
{
    return (double)bytes / (1 << 20);
}

glint_result gpu_check_room(const gpu *device, uint64_t bytes, glint_report *report)
{
    /* A software device's heap is a token figure: it takes what the host has. */
    if (device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ||
        device->bytes_in_use + bytes <= device->info.memory)
        return GLINT_OK;
    return report_fail(report, GLINT_ERROR_DEVICE, "this needs %.0f MiB of device memory, and %s has %.0f MiB",
                       mebibytes(device->bytes_in_use + bytes), device->info.name, mebibytes(device->info.memory));
}

/* The first allowed type with the `needed` and `liked` properties, or else with only the needed. Vulkan promises one.
 */
static uint32_t memory_type(const gpu *device, uint32_t allowed, VkMemoryPropertyFlags needed,
                            VkMemoryPropertyFlags liked)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if ((allowed >> i & 1) && (memory.memoryTypes[i].propertyFlags & (needed | liked)) == (needed | liked))
            return i;
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if ((allowed >> i & 1) && (memory.memoryTypes[i].propertyFlags & needed) == needed) return i;
    return 0;
}

static glint_result allocate(gpu *device, uint64_t size, VkMemoryPropertyFlags needed, VkMemoryPropertyFlags liked,
                             glint_report *report, gpu_buffer *buffer)
{
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                        VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    if (device->traces_rays)
        info.usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR;
    TRY_VULKAN(report, "make a buffer", device->vk.vkCreateBuffer(device->device, &info, NULL, &buffer->handle));
    VkMemoryRequirements needs;
    device->vk.vkGetBufferMemoryRequirements(device->device, buffer->handle, &needs);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .pNext = &flags,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex = memory_type(device, needs.memoryTypeBits, needed, liked)};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult status = device->vk.vkAllocateMemory(device->device, &allocation, NULL, &memory);
    if (status != VK_SUCCESS)
        return report_fail(report, GLINT_ERROR_DEVICE,
                           "could not allocate %.0f MiB beside the %.0f MiB in use, of %s's %.0f MiB: %s",
                           mebibytes(size), mebibytes(device->bytes_in_use), device->info.name,
                           mebibytes(device->info.memory), gpu_explain(status));
    buffer->memory = memory;
    TRY_VULKAN(report, "bind a buffer", device->vk.vkBindBufferMemory(device->device, buffer->handle, memory, 0));
    VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = buffer->handle};
    buffer->address = device->vk.vkGetBufferDeviceAddress(device->device, &address);
    buffer->size = size;
    device->bytes_in_use += size;
    return GLINT_OK;
}

glint_result gpu_buffer_create(gpu *device, uint64_t size, glint_report *report, gpu_buffer *buffer)
{
    gpu_buffer_destroy(device, buffer);
    if (size > device->largest_buffer)
        return report_fail(report, GLINT_ERROR_DEVICE, "this needs a buffer of %.0f MiB, and %s allows %.0f MiB",
                           mebibytes(size), device->info.name, mebibytes(device->largest_buffer));
    TRY(gpu_check_room(device, size, report));
    return allocate(device, size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, report, buffer);
}

glint_result gpu_mapped_buffer_create(gpu *device, uint64_t size, glint_report *report, gpu_buffer *buffer)
{
    /* Coherent memory needs no flushing, and cached memory is many times faster to read. */
    TRY(allocate(device, size, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                 VK_MEMORY_PROPERTY_HOST_CACHED_BIT, report, buffer));
    void *mapped = NULL;
    TRY_VULKAN(report, "map memory",
               device->vk.vkMapMemory(device->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    buffer->mapped = mapped;
    return GLINT_OK;
}

glint_result gpu_staging_create(gpu *device, glint_report *report)
{
    return gpu_mapped_buffer_create(device, STAGING_BYTES, report, &device->staging);
}

void gpu_buffer_destroy(gpu *device, gpu_buffer *buffer)
{
    device->vk.vkDestroyBuffer(device->device, buffer->handle, NULL);
    device->vk.vkFreeMemory(device->device, buffer->memory, NULL);
    device->bytes_in_use -= buffer->size;
    *buffer = (gpu_buffer){0};
}
