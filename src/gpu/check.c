#include "gpu/check.h"

const char *gpu_explain(VkResult status)
{
    switch (status) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "the host is out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "the device is out of memory";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost (its driver crashed, or reset it)";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "the driver failed to start";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver is installed (--device cpu needs none)";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "the Khronos validation layer is not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return "the driver lacks an extension";
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the driver lacks a feature";
    case VK_ERROR_TOO_MANY_OBJECTS:
        return "the driver has too many objects";
    default:
        return "the driver reported an error";
    }
}
