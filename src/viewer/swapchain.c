#include "viewer/swapchain.h"

#include "base/array.h"
#include "base/vector.h"

/* A hidden Wayland window may never give an image back, and events must go on. */
static const uint64_t acquire_timeout_ns = 100000000;

VkSurfaceFormatKHR swapchain_choose_format(const VkSurfaceFormatKHR *formats, uint32_t count)
{
    static const VkFormat best_first[] = {
        VK_FORMAT_B8G8R8A8_UNORM,      VK_FORMAT_R8G8B8A8_UNORM,           VK_FORMAT_B8G8R8A8_SRGB,
        VK_FORMAT_R8G8B8A8_SRGB,       VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
        VK_FORMAT_R5G6B5_UNORM_PACK16,
    };
    for (size_t rank = 0; rank < COUNT_OF(best_first); rank++)
        for (uint32_t i = 0; i < count; i++)
            if (formats[i].format == best_first[rank] && formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return formats[i];
    return (VkSurfaceFormatKHR){.format = VK_FORMAT_UNDEFINED};
}

VkFormat swapchain_source_format(VkFormat target)
{
    bool encodes = target == VK_FORMAT_B8G8R8A8_SRGB || target == VK_FORMAT_R8G8B8A8_SRGB;
    return encodes ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

VkPresentModeKHR swapchain_choose_mode(const VkPresentModeKHR *modes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) return modes[i];
    return VK_PRESENT_MODE_FIFO_KHR;
}

VkExtent2D swapchain_choose_extent(const VkSurfaceCapabilitiesKHR *capabilities, VkExtent2D framebuffer)
{
    if (framebuffer.width == 0 || framebuffer.height == 0) return framebuffer;
    if (capabilities->currentExtent.width != UINT32_MAX) return capabilities->currentExtent;
    VkExtent2D least = capabilities->minImageExtent, most = capabilities->maxImageExtent;
    return (VkExtent2D){(uint32_t)clamp(framebuffer.width, least.width, most.width),
                        (uint32_t)clamp(framebuffer.height, least.height, most.height)};
}

glint_result swapchain_init(const context *gpu, VkSurfaceKHR surface, glint_report *report, swapchain *out)
{
    *out = (swapchain){.surface = surface, .is_stale = true};
    VkPhysicalDevice physical = gpu->vulkan.physical_device;
    VkBool32 can_present;
    TRY_VULKAN(report, INSTANCE_FUNCTION(gpu, vkGetPhysicalDeviceSurfaceSupportKHR)(physical, gpu->vulkan.queue_family,
                                                                                    surface, &can_present));
    if (!can_present)
        return viewer_fail(
            report, GLINT_ERROR_DEVICE,
            "this device cannot draw on this display; choose another with --device, or use `glint render`");

    VkSurfaceFormatKHR formats[256];
    VkPresentModeKHR modes[16];
    uint32_t format_count = COUNT_OF(formats), mode_count = COUNT_OF(modes);
    TRY_VULKAN(report,
               INSTANCE_FUNCTION(gpu, vkGetPhysicalDeviceSurfaceFormatsKHR)(physical, surface, &format_count, formats));
    TRY_VULKAN(report, INSTANCE_FUNCTION(gpu, vkGetPhysicalDeviceSurfacePresentModesKHR)(physical, surface, &mode_count,
                                                                                         modes));
    out->format = swapchain_choose_format(formats, format_count);
    out->mode = swapchain_choose_mode(modes, mode_count);
    if (out->format.format == VK_FORMAT_UNDEFINED)
        return viewer_fail(report, GLINT_ERROR_DEVICE, "the display offers no sRGB format; use `glint render`");
    return GLINT_OK;
}

static void destroy_images(const context *gpu, swapchain *chain)
{
    for (uint32_t i = 0; i < chain->image_count; i++) {
        DEVICE_CALL(gpu, vkDestroySemaphore, chain->drawn[i], NULL);
        chain->drawn[i] = VK_NULL_HANDLE;
    }
    DEVICE_CALL(gpu, vkDestroySwapchainKHR, chain->handle, NULL);
    chain->handle = VK_NULL_HANDLE;
    chain->image_count = 0;
}

void swapchain_destroy(const context *gpu, swapchain *chain)
{
    destroy_images(gpu, chain);
    INSTANCE_FUNCTION(gpu, vkDestroySurfaceKHR)(gpu->vulkan.instance, chain->surface, NULL);
}

static glint_result take_images(const context *gpu, swapchain *chain, glint_report *report)
{
    uint32_t count;
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkGetSwapchainImagesKHR, chain->handle, &count, NULL));
    if (count > SWAPCHAIN_MAX_IMAGES) return context_check(VK_ERROR_TOO_MANY_OBJECTS, report);
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkGetSwapchainImagesKHR, chain->handle, &count, chain->images));
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (; chain->image_count < count; chain->image_count++)
        TRY_VULKAN(report, DEVICE_CALL(gpu, vkCreateSemaphore, &info, NULL, &chain->drawn[chain->image_count]));
    return GLINT_OK;
}

/* Leaves the swapchain stale while the window has no area. */
static glint_result remake(const context *gpu, swapchain *chain, VkExtent2D framebuffer, glint_report *report)
{
    TRY_VULKAN(report, gpu->vk.vkDeviceWaitIdle(gpu->vulkan.device));
    VkSurfaceCapabilitiesKHR offer;
    TRY_VULKAN(report, INSTANCE_FUNCTION(gpu, vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(gpu->vulkan.physical_device,
                                                                                         chain->surface, &offer));
    VkExtent2D extent = swapchain_choose_extent(&offer, framebuffer);
    if (extent.width == 0 || extent.height == 0) return GLINT_OK;
    if (!(offer.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        return viewer_fail(report, GLINT_ERROR_DEVICE, "the display's images cannot be copied to; use `glint render`");

    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = chain->surface,
        .minImageCount = offer.minImageCount + (offer.minImageCount != offer.maxImageCount),
        .imageFormat = chain->format.format,
        .imageColorSpace = chain->format.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offer.currentTransform,
        /* The lowest bit, which is opaque where that is offered. */
        .compositeAlpha = offer.supportedCompositeAlpha & -offer.supportedCompositeAlpha,
        .presentMode = chain->mode,
        .clipped = VK_TRUE,
        .oldSwapchain = chain->handle,
    };
    VkSwapchainKHR handle;
    VkResult created = DEVICE_CALL(gpu, vkCreateSwapchainKHR, &info, NULL, &handle);
    destroy_images(gpu, chain);
    if (created == VK_ERROR_OUT_OF_DATE_KHR) return GLINT_OK;
    TRY_VULKAN(report, created);
    chain->handle = handle;
    chain->extent = extent;
    chain->framebuffer = framebuffer;
    chain->is_stale = false;
    return take_images(gpu, chain, report);
}

/* A swapchain that no longer fits is no error: the next frame remakes it. */
static glint_result check_fit(swapchain *chain, VkResult result, glint_report *report)
{
    if (result != VK_SUBOPTIMAL_KHR && result != VK_ERROR_OUT_OF_DATE_KHR) return context_check(result, report);
    chain->is_stale = true;
    return GLINT_OK;
}

glint_result swapchain_acquire(const context *gpu, swapchain *chain, VkExtent2D framebuffer, VkSemaphore ready,
                               glint_report *report, int *index)
{
    *index = -1;
    /* Wayland never says that a swapchain is out of date. */
    chain->is_stale |= framebuffer.width != chain->framebuffer.width || framebuffer.height != chain->framebuffer.height;
    if (chain->is_stale) TRY(remake(gpu, chain, framebuffer, report));
    if (chain->is_stale) return GLINT_OK;

    uint32_t acquired;
    VkResult result =
        DEVICE_CALL(gpu, vkAcquireNextImageKHR, chain->handle, acquire_timeout_ns, ready, VK_NULL_HANDLE, &acquired);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) *index = (int)acquired;
    return check_fit(chain, result, report);
}

glint_result swapchain_present(const context *gpu, swapchain *chain, uint32_t index, glint_report *report)
{
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &chain->drawn[index],
        .swapchainCount = 1,
        .pSwapchains = &chain->handle,
        .pImageIndices = &index,
    };
    return check_fit(chain, gpu->vk.vkQueuePresentKHR(gpu->vulkan.queue, &info), report);
}
