#include "gpu/instance.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

enum { MAX_EXTENSIONS = 1024, MAX_SURFACE_EXTENSIONS = 16 };

static bool is_listed(const VkExtensionProperties *extensions, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(extensions[i].extensionName, name)) return true;
    return false;
}

static bool loader_has_extension(const char *name)
{
    VkExtensionProperties extensions[MAX_EXTENSIONS / 8];
    uint32_t count = COUNT_OF(extensions);
    return vkEnumerateInstanceExtensionProperties(NULL, &count, extensions) >= 0 && is_listed(extensions, count, name);
}

bool gpu_has_extension(VkPhysicalDevice device, const char *name)
{
    VkExtensionProperties extensions[MAX_EXTENSIONS];
    uint32_t count = COUNT_OF(extensions);
    return vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions) >= 0 &&
           is_listed(extensions, count, name);
}

static VkBool32 keep_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
                               const VkDebugUtilsMessengerCallbackDataEXT *message, void *user)
{
    (void)severity, (void)types;
    gpu_instance *instance = user;
    if (instance->complaints++ == 0)
        snprintf(instance->first_complaint, sizeof instance->first_complaint, "%s", message->pMessage);
    return VK_FALSE;
}

glint_result gpu_instance_create(const glint_device_desc *desc, glint_report *report, gpu_instance *instance)
{
    if (desc->surface_extension_count > MAX_SURFACE_EXTENSIONS)
        return report_bad_input(report, "a window cannot need more than %d extensions", MAX_SURFACE_EXTENSIONS);
    if (volkInitialize() != VK_SUCCESS)
        return report_fail(report, GLINT_ERROR_DEVICE, "Vulkan is not installed (--device cpu needs none)");

    const char *extensions[MAX_SURFACE_EXTENSIONS + 3], *layer = "VK_LAYER_KHRONOS_validation";
    uint32_t count = 0;
    for (; count < desc->surface_extension_count; count++)
        extensions[count] = desc->surface_extensions[count];
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Glint", .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .ppEnabledExtensionNames = extensions};
    /* Loaders hide MoltenVK without this. */
    if (loader_has_extension(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions[count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }

    VkDebugUtilsMessengerCreateInfoEXT messenger = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                    .pfnUserCallback = keep_complaint,
                                                    .pUserData = instance};
    VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                      .pNext = &messenger,
                                      .enabledValidationFeatureCount = 1,
                                      .pEnabledValidationFeatures = &synchronisation};
    if (desc->debug) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        info.pNext = &checks, info.enabledLayerCount = 1, info.ppEnabledLayerNames = &layer;
    }
    info.enabledExtensionCount = count;
    TRY_VULKAN(report, "start Vulkan", vkCreateInstance(&info, NULL, &instance->handle));
    volkLoadInstanceOnly(instance->handle);

    if (desc->debug) {
        PFN_vkCreateDebugUtilsMessengerEXT create = (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            instance->handle, "vkCreateDebugUtilsMessengerEXT");
        TRY_VULKAN(report, "listen to the validation layer",
                   create(instance->handle, &messenger, NULL, &instance->messenger));
    }
    instance->device_count = GPU_MAX_DEVICES;
    TRY_VULKAN(report, "find a Vulkan device",
               vkEnumeratePhysicalDevices(instance->handle, &instance->device_count, instance->devices));
    return GLINT_OK;
}

void gpu_instance_destroy(gpu_instance *instance)
{
    if (instance->messenger) {
        /* Not volk's pointer, which another instance may have cleared. */
        PFN_vkDestroyDebugUtilsMessengerEXT destroy = (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            instance->handle, "vkDestroyDebugUtilsMessengerEXT");
        destroy(instance->handle, instance->messenger, NULL);
    }
    if (instance->handle) vkDestroyInstance(instance->handle, NULL);
}
