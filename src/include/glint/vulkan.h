/* For programs that show a renderer's picture through their own swapchain. */
#ifndef GLINT_VULKAN_H
#define GLINT_VULKAN_H

#include "glint/render.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glint_vulkan {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue; /* can do graphics too if the device was opened for a window */
    uint32_t queue_family;
} glint_vulkan;

/* All null for the reference renderer. */
glint_vulkan glint_device_vulkan(const glint_device *device);

/* Exposes, tone-maps and sRGB-encodes the picture so far into the renderer's own buffer: R8G8B8A8, top row first, rows
   packed. It is ready for transfers on return, and stays until the next call, restart or destruction. Each of these
   is ordered after what the queue already holds, so a submitted copy from it is safe. */
glint_result glint_renderer_display(glint_renderer *renderer, glint_look look, glint_report *report, VkBuffer *out);

#ifdef __cplusplus
}
#endif
#endif
