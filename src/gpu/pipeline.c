#include "gpu/gpu.h"

#include "base/file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_CACHE_BYTES = 32 << 20 }; /* past this it starts again, since every run reads it whole */

/* The cache only saves time, so failing to read or write it is no error. Makes the folders. */
static bool cache_path(const gpu *device, char path[PATH_MAX])
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool is_stated = caches && caches[0] == '/';
    if (!is_stated && !home) return false;
    int length = snprintf(path, PATH_MAX, "%s%s", is_stated ? caches : home, is_stated ? "" : "/.cache");
    if (length > PATH_MAX - 64) return false;
    mkdir(path, 0700);
    length += snprintf(path + length, 32, "/glint");
    mkdir(path, 0700);
    snprintf(path + length, 32, "/pipelines-%x-%x", device->properties.vendorID, device->properties.deviceID);
    return true;
}

static glint_result open_cache(gpu *device, glint_report *report)
{
    char path[PATH_MAX];
    file_bytes bytes = {0};
    if (cache_path(device, path)) file_read(path, &(glint_report){0}, &bytes);
    /* Drivers ignore data whose header is not their own. */
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                      .initialDataSize = bytes.size,
                                      .pInitialData = bytes.data};
    VkResult status = device->vk.vkCreatePipelineCache(device->device, &info, NULL, &device->pipeline_cache);
    device->cached_bytes = bytes.size;
    free(bytes.data);
    TRY_VULKAN(report, "make a pipeline cache", status);
    return GLINT_OK;
}

static void save_cache(const gpu *device)
{
    char path[PATH_MAX];
    size_t size = 0;
    device->vk.vkGetPipelineCacheData(device->device, device->pipeline_cache, &size, NULL);
    if (size == 0 || size == device->cached_bytes || !cache_path(device, path)) return;
    if (size > LARGEST_CACHE_BYTES) {
        unlink(path);
        return;
    }
    void *data = malloc(size);
    if (data && device->vk.vkGetPipelineCacheData(device->device, device->pipeline_cache, &size, data) == VK_SUCCESS)
        file_write(path, data, size, &(glint_report){0});
    free(data);
}

glint_result gpu_pipelines_open(gpu *device, glint_report *report)
{
    VkDescriptorSetLayoutBinding binding = {.descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                            .descriptorCount = 1,
                                            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding};
    TRY_VULKAN(report, "make a descriptor layout",
               device->vk.vkCreateDescriptorSetLayout(device->device, &set, NULL, &device->set_layout));
    VkPushConstantRange pushed = {.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = GPU_PUSH_BYTES};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &device->set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &pushed};
    TRY_VULKAN(report, "make a pipeline layout",
               device->vk.vkCreatePipelineLayout(device->device, &layout, NULL, &device->pipeline_layout));
    return open_cache(device, report);
}

void gpu_pipelines_close(gpu *device)
{
    if (device->pipeline_cache) save_cache(device);
    device->vk.vkDestroyPipelineCache(device->device, device->pipeline_cache, NULL);
    device->vk.vkDestroyPipelineLayout(device->device, device->pipeline_layout, NULL);
    device->vk.vkDestroyDescriptorSetLayout(device->device, device->set_layout, NULL);
}

glint_result gpu_pipeline_create(const gpu *device, gpu_code code, const uint32_t constants[2], glint_report *report,
                                 VkPipeline *out)
{
    VkShaderModuleCreateInfo source = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.bytes, .pCode = code.words};
    VkShaderModule module = VK_NULL_HANDLE;
    TRY_VULKAN(report, "load a kernel", device->vk.vkCreateShaderModule(device->device, &source, NULL, &module));

    const VkSpecializationMapEntry entries[] = {{0, 0, sizeof *constants}, {1, sizeof *constants, sizeof *constants}};
    VkSpecializationInfo specialisation = {
        .mapEntryCount = 2, .pMapEntries = entries, .dataSize = 2 * sizeof *constants, .pData = constants};
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                  .module = module,
                                                  .pName = "main",
                                                  .pSpecializationInfo = &specialisation},
                                        .layout = device->pipeline_layout};
    VkResult status = device->vk.vkCreateComputePipelines(device->device, device->pipeline_cache, 1, &info, NULL, out);
    device->vk.vkDestroyShaderModule(device->device, module, NULL);
    TRY_VULKAN(report, "compile a kernel", status);
    return GLINT_OK;
}
