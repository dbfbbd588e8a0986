/* One Vulkan device with one queue, used synchronously: record commands, then finish them. */
#ifndef GLINT_GPU_GPU_H
#define GLINT_GPU_GPU_H

#include "gpu/instance.h"

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceAddress address;
    uint64_t size;
    uint8_t *mapped; /* if the host can reach it */
} gpu_buffer;

/* Must not move once opened. */
typedef struct gpu {
    gpu_instance instance;
    VkPhysicalDevice physical;
    glint_device_info info;
    VkPhysicalDeviceProperties properties;
    uint64_t largest_buffer, bytes_in_use;
    bool traces_rays;     /* with VK_KHR_ray_query, which is then enabled */
    bool must_trace_rays; /* even where that is less accurate */
    bool limits_loops;    /* see check_loop_limit in shaders/kernel.glsl */

    VkDevice device;
    struct VolkDeviceTable vk;
    VkQueue queue;
    uint32_t queue_family;

    VkCommandPool command_pool;
    VkCommandBuffer commands;
    bool is_recording;
    VkFence fence;
    gpu_buffer staging;
    uint64_t staged_bytes;

    /* Every kernel takes one uniform buffer and push constants. */
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkPipelineCache pipeline_cache;
    size_t cached_bytes; /* as it was read */
} gpu;

/* `device` starts as all zeros. Close it even if this fails. */
glint_result gpu_open(const glint_device_desc *desc, glint_report *report, gpu *device);
void gpu_close(gpu *device);

/* buffer.c. A buffer that holds something is destroyed first. */

glint_result gpu_buffer_create(gpu *device, uint64_t size, glint_report *report, gpu_buffer *buffer);
glint_result gpu_mapped_buffer_create(gpu *device, uint64_t size, glint_report *report, gpu_buffer *buffer); /* empty */
glint_result gpu_staging_create(gpu *device, glint_report *report);
void gpu_buffer_destroy(gpu *device, gpu_buffer *buffer);

/* Fails, with the memory needed and available, unless that many more bytes fit. */
glint_result gpu_check_room(const gpu *device, uint64_t bytes, glint_report *report);

/* commands.c */

/* Starts recording into `commands`, unless that has begun. What follows waits for all that the queue already holds. */
glint_result gpu_begin(gpu *device, glint_report *report);

/* Makes everything recorded next wait for, and see, everything before. */
void gpu_barrier(gpu *device);

/* Runs what has been recorded, and waits for it. */
glint_result gpu_finish(gpu *device, glint_report *report);

/* Records a copy; `data` is free again on return. */
glint_result gpu_upload(gpu *device, const gpu_buffer *to, uint64_t offset, const void *data, uint64_t size,
                        glint_report *report);

/* Finishes what has been recorded, and reads the buffer's first bytes, or those from an offset on. */
glint_result gpu_download(gpu *device, const gpu_buffer *from, void *data, uint64_t size, glint_report *report);
glint_result gpu_download_at(gpu *device, const gpu_buffer *from, uint64_t offset, void *data, uint64_t size,
                             glint_report *report);

/* acceleration.c */

/* Triangles of three float corners each, boxes, or instances. */
typedef struct gpu_geometry {
    VkGeometryTypeKHR type;
    VkDeviceAddress data;
    uint32_t count;
} gpu_geometry;

typedef struct gpu_structures {
    gpu_buffer buffer;
    VkAccelerationStructureKHR *handles;
    VkDeviceAddress *addresses;
    uint32_t count;
} gpu_structures;

/* Builds an acceleration structure of each geometry, and finishes. Destroy `out` even if this fails. */
glint_result gpu_structures_build(gpu *device, const gpu_geometry *geometries, uint32_t count, glint_report *report,
                                  gpu_structures *out);
void gpu_structures_destroy(gpu *device, gpu_structures *structures);

/* pipeline.c */

enum { GPU_PUSH_BYTES = 128 };

typedef struct gpu_code {
    const uint32_t *words;
    size_t bytes;
} gpu_code;

glint_result gpu_pipelines_open(gpu *device, glint_report *report);
void gpu_pipelines_close(gpu *device);

/* `constants` are specialisation constants 0 and 1. Many threads may call this at once, each with its own report. */
glint_result gpu_pipeline_create(const gpu *device, gpu_code code, const uint32_t constants[2], glint_report *report,
                                 VkPipeline *out);

typedef struct gpu_uniforms {
    gpu_buffer buffer;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} gpu_uniforms;

glint_result gpu_uniforms_create(gpu *device, uint64_t size, glint_report *report, gpu_uniforms *uniforms);
void gpu_uniforms_destroy(gpu *device, gpu_uniforms *uniforms);

/* Records new contents, and binds them for the kernels that follow. */
void gpu_uniforms_set(gpu *device, const gpu_uniforms *uniforms, const void *data);

#endif
