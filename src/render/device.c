#include "glint/vulkan.h"
#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

glint_result glint_device_list(glint_device_info *devices, uint32_t capacity, glint_report *report, uint32_t *count)
{
    gpu_instance instance = {0};
    glint_result result = gpu_instance_create(&(glint_device_desc){0}, report, &instance);
    *count = 0;
    for (; result == GLINT_OK && *count < instance.device_count && *count < capacity; ++*count)
        devices[*count] = gpu_describe(&instance, instance.devices[*count]);
    gpu_instance_destroy(&instance);
    return result;
}

glint_result glint_device_open(const glint_device_desc *desc, glint_report *report, glint_device **out)
{
    *out = NULL;
    glint_device *device = calloc(1, sizeof *device);
    if (!device) return report_no_memory(report);
    device->is_reference = desc->selector && strcasecmp(desc->selector, "cpu") == 0;
    glint_result result = device->is_reference ? GLINT_OK : gpu_open(desc, report, &device->vulkan);
    if (result == GLINT_OK)
        *out = device;
    else
        glint_device_close(device, &(glint_report){0});
    return result;
}

glint_device_info glint_device_describe(const glint_device *device)
{
    if (!device->is_reference) return device->vulkan.info;
    return (glint_device_info){.name = "the CPU reference", .driver = "Glint " GLINT_VERSION, .kind = "reference"};
}

glint_vulkan glint_device_vulkan(const glint_device *device)
{
    if (device->is_reference) return (glint_vulkan){0};
    const gpu *vulkan = &device->vulkan;
    return (glint_vulkan){vkGetInstanceProcAddr, vulkan->instance.handle, vulkan->physical,
                          vulkan->device,        vulkan->queue,           vulkan->queue_family};
}

glint_result glint_device_close(glint_device *device, glint_report *report)
{
    if (!device) return GLINT_OK;
    gpu_close(&device->vulkan);
    const gpu_instance *instance = &device->vulkan.instance;
    glint_result result = GLINT_OK;
    if (instance->complaints > 0)
        result = report_fail(report, GLINT_ERROR_DEVICE, "the validation layer objected %u times, first with: %s",
                             instance->complaints, instance->first_complaint);
    free(device);
    return result;
}
