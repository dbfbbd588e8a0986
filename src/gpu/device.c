#include "gpu/gpu.h"

#include "base/array.h"

static glint_result choose_queue(gpu *device, VkQueueFlags needed, glint_report *report)
{
    VkQueueFamilyProperties families[32];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    for (device->queue_family = 0; device->queue_family < count; device->queue_family++)
        if ((families[device->queue_family].queueFlags & needed) == needed) return GLINT_OK;
    return report_fail(report, GLINT_ERROR_DEVICE, "%s cannot draw to a window", device->info.name);
}

static void read_properties(gpu *device)
{
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceMaintenance3Properties sizes = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
                                                    .pNext = &driver};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &sizes};
    vkGetPhysicalDeviceProperties2(device->physical, &all);
    device->properties = all.properties;
    device->info = gpu_describe(&device->instance, device->physical);
    device->limits_loops = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    /* Drivers may index an array with 32-bit offsets. */
    device->largest_buffer = sizes.maxMemoryAllocationSize < UINT32_MAX ? sizes.maxMemoryAllocationSize : UINT32_MAX;
}

static bool offers_ray_queries(VkPhysicalDevice physical)
{
    if (!gpu_has_extension(physical, VK_KHR_RAY_QUERY_EXTENSION_NAME)) return false;
    VkPhysicalDeviceRayQueryFeaturesKHR queries = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
    vkGetPhysicalDeviceFeatures2(
        physical,
        &(VkPhysicalDeviceFeatures2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &queries});
    return queries.rayQuery;
}

static glint_result choose_traversal(gpu *device, glint_traversal wish, glint_report *report)
{
    bool is_gpu = device->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    bool is_wanted = wish == GLINT_TRAVERSAL_HARDWARE || (wish == GLINT_TRAVERSAL_AUTO && is_gpu);
    device->traces_rays = is_wanted && offers_ray_queries(device->physical);
    device->must_trace_rays = wish == GLINT_TRAVERSAL_HARDWARE;
    if (device->traces_rays || wish != GLINT_TRAVERSAL_HARDWARE) return GLINT_OK;
    return report_fail(report, GLINT_ERROR_DEVICE, "%s lacks VK_KHR_ray_query, which --traversal hardware needs",
                       device->info.name);
}

static glint_result create_device(gpu *device, bool for_window, glint_report *report)
{
    TRY(choose_queue(device, VK_QUEUE_COMPUTE_BIT | (for_window ? VK_QUEUE_GRAPHICS_BIT : 0), report));
    const char *extensions[5], *portability = "VK_KHR_portability_subset";
    uint32_t count = 0;
    if (for_window) extensions[count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (gpu_has_extension(device->physical, portability)) extensions[count++] = portability;

    VkPhysicalDeviceVulkan12Features features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                 .bufferDeviceAddress = VK_TRUE};
    VkPhysicalDeviceRayQueryFeaturesKHR queries = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                                                   .rayQuery = VK_TRUE};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
        .pNext = &queries,
        .accelerationStructure = VK_TRUE};
    if (device->traces_rays) {
        extensions[count++] = VK_KHR_RAY_QUERY_EXTENSION_NAME;
        extensions[count++] = VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME;
        extensions[count++] = VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME;
        features.pNext = &structures;
    }
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){0.5f}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = count,
                               .ppEnabledExtensionNames = extensions};
    TRY_VULKAN(report, "open the device", vkCreateDevice(device->physical, &info, NULL, &device->device));
    volkLoadDeviceTable(&device->vk, device->device);
    device->vk.vkGetDeviceQueue(device->device, device->queue_family, 0, &device->queue);
    return GLINT_OK;
}

static glint_result create_commands(gpu *device, glint_report *report)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = device->queue_family};
    TRY_VULKAN(report, "make a command pool",
               device->vk.vkCreateCommandPool(device->device, &pool, NULL, &device->command_pool));
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = device->command_pool,
                                            .commandBufferCount = 1};
    TRY_VULKAN(report, "make a command buffer",
               device->vk.vkAllocateCommandBuffers(device->device, &commands, &device->commands));
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRY_VULKAN(report, "make a fence", device->vk.vkCreateFence(device->device, &fence, NULL, &device->fence));
    return GLINT_OK;
}

glint_result gpu_open(const glint_device_desc *desc, glint_report *report, gpu *device)
{
    TRY(gpu_instance_create(desc, report, &device->instance));
    TRY(gpu_select(&device->instance, desc->selector, report, &device->physical));
    read_properties(device);
    TRY(choose_traversal(device, desc->traversal, report));
    TRY(create_device(device, desc->surface_extension_count > 0, report));
    TRY(create_commands(device, report));
    TRY(gpu_staging_create(device, report));
    return gpu_pipelines_open(device, report);
}

void gpu_close(gpu *device)
{
    if (device->device) {
        device->vk.vkDeviceWaitIdle(device->device);
        gpu_pipelines_close(device);
        gpu_buffer_destroy(device, &device->staging);
        device->vk.vkDestroyFence(device->device, device->fence, NULL);
        device->vk.vkDestroyCommandPool(device->device, device->command_pool, NULL);
        device->vk.vkDestroyDevice(device->device, NULL);
    }
    gpu_instance_destroy(&device->instance);
}
