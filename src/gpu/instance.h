/* The Vulkan instance, its validation layer, and the devices that it offers. */
#ifndef GLINT_GPU_INSTANCE_H
#define GLINT_GPU_INSTANCE_H

#include "glint/render.h"
#include "gpu/check.h"

#include <stdatomic.h>

enum { GPU_MAX_DEVICES = 64 };

/* Must not move once created. */
typedef struct gpu_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    atomic_uint complaints; /* of the validation layer */
    char first_complaint[900];
    VkPhysicalDevice devices[GPU_MAX_DEVICES];
    uint32_t device_count;
} gpu_instance;

glint_result gpu_instance_create(const glint_device_desc *desc, glint_report *report, gpu_instance *instance);
void gpu_instance_destroy(gpu_instance *instance);

glint_device_info gpu_describe(const gpu_instance *instance, VkPhysicalDevice device);

/* `selector` is as in glint_device_desc. */
glint_result gpu_select(const gpu_instance *instance, const char *selector, glint_report *report,
                        VkPhysicalDevice *out);

bool gpu_has_extension(VkPhysicalDevice device, const char *name);

#endif
