/* For programs that show a renderer's picture through their own swapchain. */
#ifndef GLINT_VULKAN_H
#define GLINT_VULKAN_H

#include "glint/preview.h"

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

/* The same for glint_renderer_read_preview's picture. */
glint_result glint_renderer_display_preview(glint_renderer *renderer, glint_look look, glint_report *report,
                                            VkBuffer *out);

/* The same for a pass, in colours that make it readable. Depth goes from white to black, by way of `grey_depth`. */
glint_result glint_renderer_display_pass(glint_renderer *renderer, glint_pass pass, double grey_depth,
                                         glint_report *report, VkBuffer *out);

/* A compute shader. Its GLSL is compiled for Vulkan 1.2, with GLINT_GLSL defined. */
typedef struct glint_kernel {
    const char *path;      /* within shaders/ */
    bool uses_ray_queries; /* RAY_QUERY is defined too */
    const uint32_t *words; /* SPIR-V */
    size_t bytes;
} glint_kernel;

uint32_t glint_kernel_count(void);
glint_kernel glint_renderer_kernel(const glint_renderer *renderer, uint32_t index);

/* Takes other code for all of its kernels; restart it next. They must last until the renderer is destroyed or takes
   others. If one is refused, the renderer stays as it was. */
glint_result glint_renderer_replace_kernels(glint_renderer *renderer, const glint_kernel *kernels,
                                            glint_report *report);

#ifdef __cplusplus
}
#endif
#endif
