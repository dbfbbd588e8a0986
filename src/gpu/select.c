/* Describing physical devices, and choosing one. */
#include "gpu/instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *missing_feature(VkPhysicalDevice device, const VkPhysicalDeviceSubgroupProperties *subgroups)
{
    const VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    VkPhysicalDeviceVulkan12Features newer = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    vkGetPhysicalDeviceFeatures2(
        device, &(VkPhysicalDeviceFeatures2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &newer});
    if (!newer.bufferDeviceAddress) return "buffer device addresses";
    if ((subgroups->supportedOperations & operations) != operations) return "subgroup ballots and arithmetic";
    return NULL;
}

static uint64_t local_memory(VkPhysicalDevice device)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++) {
        VkMemoryHeap heap = memory.memoryHeaps[i];
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) && heap.size > bytes) bytes = heap.size;
    }
    return bytes;
}

/* `rank` is higher for better devices, and 0 for unusable ones. */
static glint_device_info describe(VkPhysicalDevice device, uint64_t *rank)
{
    static const struct {
        const char *name;
        uint64_t rank;
    } kinds[] = {[VK_PHYSICAL_DEVICE_TYPE_OTHER] = {"other", 2},
                 [VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU] = {"integrated", 4},
                 [VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU] = {"discrete", 5},
                 [VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU] = {"virtual", 3},
                 [VK_PHYSICAL_DEVICE_TYPE_CPU] = {"software", 1}};
    VkPhysicalDeviceProperties basics;
    vkGetPhysicalDeviceProperties(device, &basics);
    glint_device_info info = {
        .kind = kinds[basics.deviceType].name, .memory = local_memory(device), .unusable = "Vulkan 1.2"};
    snprintf(info.name, sizeof info.name, "%s", basics.deviceName);

    if (basics.apiVersion >= VK_API_VERSION_1_2) {
        VkPhysicalDeviceSubgroupProperties subgroups = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
        VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
                                                   .pNext = &subgroups};
        vkGetPhysicalDeviceProperties2(
            device,
            &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver});
        snprintf(info.driver, sizeof info.driver, "%s %s", driver.driverName, driver.driverInfo);
        info.unusable = missing_feature(device, &subgroups);
    }
    glint_make_printable(info.name);
    glint_make_printable(info.driver);
    *rank = info.unusable ? 0 : kinds[basics.deviceType].rank << 48 | info.memory;
    return info;
}

/* The best usable device whose name holds `part`; failing that, an unusable one; or none. */
static VkPhysicalDevice best_named(const gpu_instance *instance, const char *part)
{
    VkPhysicalDevice best = VK_NULL_HANDLE;
    uint64_t best_rank = 0;
    for (uint32_t i = 0; i < instance->device_count; i++) {
        uint64_t rank = 0;
        glint_device_info info = describe(instance->devices[i], &rank);
        if (strcasestr(info.name, part) && (!best || rank > best_rank)) best = instance->devices[i], best_rank = rank;
    }
    return best;
}

glint_device_info gpu_describe(const gpu_instance *instance, VkPhysicalDevice device)
{
    uint64_t rank = 0;
    glint_device_info info = describe(device, &rank);
    info.is_default = rank > 0 && device == best_named(instance, "");
    return info;
}

glint_result gpu_select(const gpu_instance *instance, const char *selector, glint_report *report, VkPhysicalDevice *out)
{
    if (instance->device_count == 0)
        return report_fail(report, GLINT_ERROR_DEVICE, "there is no Vulkan device (--device cpu needs none)");
    if (!selector) selector = "";
    /* A longer number is part of a name, such as 4090. */
    size_t length = strlen(selector);
    if (length > 0 && length <= 2 && strspn(selector, "0123456789") == length) {
        unsigned long index = strtoul(selector, NULL, 10);
        *out = index < instance->device_count ? instance->devices[index] : VK_NULL_HANDLE;
    } else {
        *out = best_named(instance, selector);
    }
    if (!*out) return report_bad_input(report, "there is no device \"%s\"; `glint devices` lists them", selector);

    glint_device_info info = gpu_describe(instance, *out);
    if (info.unusable) return report_fail(report, GLINT_ERROR_DEVICE, "%s lacks %s", info.name, info.unusable);
    return GLINT_OK;
}
