/* The renderer's Vulkan device, with the functions that presenting needs. */
#ifndef GLINT_VIEWER_CONTEXT_H
#define GLINT_VIEWER_CONTEXT_H

#include <volk.h>

#include "glint/vulkan.h"
#include "viewer/failure.h"

typedef struct context {
    glint_vulkan vulkan;
    struct VolkDeviceTable vk;
} context;

#define INSTANCE_FUNCTION(gpu, name) ((PFN_##name)(gpu)->vulkan.get_instance_proc_addr((gpu)->vulkan.instance, #name))

/* Calls a device function whose first argument is the device. */
#define DEVICE_CALL(gpu, name, ...) (gpu)->vk.name((gpu)->vulkan.device, __VA_ARGS__)

/* Returns early if a Vulkan call fails. */
#define TRY_VULKAN(report, call) TRY(context_check(call, report))

static inline glint_result context_check(VkResult result, glint_report *report)
{
    if (result >= VK_SUCCESS) return GLINT_OK;
    const char *cause = result == VK_ERROR_DEVICE_LOST            ? "the device was lost"
                        : result == VK_ERROR_SURFACE_LOST_KHR     ? "the display was lost"
                        : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "the device is out of memory"
                        : result == VK_ERROR_OUT_OF_HOST_MEMORY   ? "out of memory"
                                                                  : "the driver refused";
    return viewer_fail(report, GLINT_ERROR_DEVICE, "cannot draw in the window: %s (Vulkan error %d)", cause, result);
}

#endif
