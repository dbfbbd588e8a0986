/* A window's swapchain, remade whenever it stops fitting. */
#ifndef GLINT_VIEWER_SWAPCHAIN_H
#define GLINT_VIEWER_SWAPCHAIN_H

#include "viewer/context.h"

enum { SWAPCHAIN_MAX_IMAGES = 32 };

typedef struct swapchain {
    VkSurfaceKHR surface; /* owned */
    VkSurfaceFormatKHR format;
    VkPresentModeKHR mode;
    VkSwapchainKHR handle;
    VkExtent2D extent, framebuffer; /* its own size, and the window's when it was made */
    bool is_stale;
    uint32_t image_count;
    VkImage images[SWAPCHAIN_MAX_IMAGES];
    /* Fences do not cover presentation, so such a semaphore is free again only when its image is next acquired. */
    VkSemaphore drawn[SWAPCHAIN_MAX_IMAGES];
} swapchain;

/* Takes over the surface, even when it fails. */
glint_result swapchain_init(const context *gpu, VkSurfaceKHR surface, glint_report *report, swapchain *out);

/* The device must be idle. */
void swapchain_destroy(const context *gpu, swapchain *chain);

/* Gets an image to draw in once `ready` signals. Gives the index -1, and leaves `ready` alone, if there is none now. */
glint_result swapchain_acquire(const context *gpu, swapchain *chain, VkExtent2D framebuffer, VkSemaphore ready,
                               glint_report *report, int *index);

/* Shows an image once its `drawn` semaphore signals. */
glint_result swapchain_present(const context *gpu, swapchain *chain, uint32_t index, glint_report *report);

/* The best format for sRGB pixels; VK_FORMAT_UNDEFINED if none will do. */
VkSurfaceFormatKHR swapchain_choose_format(const VkSurfaceFormatKHR *formats, uint32_t count);

/* The format to keep sRGB-encoded RGBA bytes in, so that a blit to `target` leaves them encoded once. */
VkFormat swapchain_source_format(VkFormat target);

VkPresentModeKHR swapchain_choose_mode(const VkPresentModeKHR *modes, uint32_t count);

/* May have no area, when there can be no swapchain. */
VkExtent2D swapchain_choose_extent(const VkSurfaceCapabilitiesKHR *capabilities, VkExtent2D framebuffer);

#endif
