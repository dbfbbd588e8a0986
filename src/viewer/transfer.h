/* Buffers and images that are only copied to and from. All zeros is none. */
#ifndef GLINT_VIEWER_TRANSFER_H
#define GLINT_VIEWER_TRANSFER_H

#include "viewer/context.h"

typedef struct host_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *bytes; /* coherent */
} host_buffer;

typedef struct transfer_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkExtent2D extent;
} transfer_image;

/* After a failure, destroy what there is. */
glint_result host_buffer_create(const context *gpu, size_t size, glint_report *report, host_buffer *out);
void host_buffer_destroy(const context *gpu, host_buffer *buffer);
glint_result transfer_image_create(const context *gpu, VkFormat format, VkExtent2D extent, glint_report *report,
                                   transfer_image *out);
void transfer_image_destroy(const context *gpu, transfer_image *image);

/* Orders the transfers on an image before and after this point, and changes its layout. */
void transfer_barrier(const context *gpu, VkCommandBuffer commands, VkImage image, VkImageLayout from,
                      VkImageLayout to);

/* Replaces the image with these top rows, packed in `source`, and leaves it ready to blit from. */
void transfer_upload(const context *gpu, VkCommandBuffer commands, VkBuffer source, uint32_t rows,
                     const transfer_image *image);

void transfer_blit(const context *gpu, VkCommandBuffer commands, VkImage source, VkRect2D from, VkImage target,
                   VkRect2D to, VkFilter filter);

#endif
