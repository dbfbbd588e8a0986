#include "gpu/gpu.h"

glint_result gpu_uniforms_create(gpu *device, uint64_t size, glint_report *report, gpu_uniforms *uniforms)
{
    TRY(gpu_buffer_create(device, size, report, &uniforms->buffer));
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1}};
    TRY_VULKAN(report, "make a descriptor pool",
               device->vk.vkCreateDescriptorPool(device->device, &pool, NULL, &uniforms->pool));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = uniforms->pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &device->set_layout};
    TRY_VULKAN(report, "make a descriptor set",
               device->vk.vkAllocateDescriptorSets(device->device, &set, &uniforms->set));
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = uniforms->set,
                                  .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                  .pBufferInfo = &(VkDescriptorBufferInfo){uniforms->buffer.handle, 0, size}};
    device->vk.vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
    return GLINT_OK;
}

void gpu_uniforms_destroy(gpu *device, gpu_uniforms *uniforms)
{
    device->vk.vkDestroyDescriptorPool(device->device, uniforms->pool, NULL);
    gpu_buffer_destroy(device, &uniforms->buffer);
}

void gpu_uniforms_set(gpu *device, const gpu_uniforms *uniforms, const void *data)
{
    device->vk.vkCmdUpdateBuffer(device->commands, uniforms->buffer.handle, 0, uniforms->buffer.size, data);
    gpu_barrier(device);
    device->vk.vkCmdBindDescriptorSets(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, device->pipeline_layout, 0, 1,
                                       &uniforms->set, 0, NULL);
}
