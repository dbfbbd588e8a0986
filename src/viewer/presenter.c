#include "viewer/presenter.h"

#include "viewer/swapchain.h"
#include "viewer/transfer.h"

#include <stdlib.h>
#include <string.h>

/* Two frames in flight, each of which takes a picture and then shows it. */
enum { SUBMISSIONS = 4 };

typedef struct submission {
    VkCommandBuffer commands;
    VkFence finished;
    VkSemaphore acquired;
    host_buffer text;
} submission;

struct presenter {
    context gpu;
    swapchain chain;
    VkCommandPool pool;
    submission ring[SUBMISSIONS];
    uint32_t next;
    transfer_image picture, text;
};

static glint_result create_submission(const context *gpu, VkCommandPool pool, glint_report *report, submission *out)
{
    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkAllocateCommandBuffers, &commands, &out->commands));
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkCreateFence, &fence, NULL, &out->finished));
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkCreateSemaphore, &semaphore, NULL, &out->acquired));
    return host_buffer_create(gpu, sizeof((sheet *)NULL)->rgba, report, &out->text);
}

static glint_result create_source(presenter *screen, VkExtent2D extent, glint_report *report, transfer_image *out)
{
    return transfer_image_create(&screen->gpu, swapchain_source_format(screen->chain.format.format), extent, report,
                                 out);
}

static glint_result create_parts(presenter *screen, VkSurfaceKHR surface, glint_report *report)
{
    const context *gpu = &screen->gpu;
    TRY(swapchain_init(gpu, surface, report, &screen->chain));
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = gpu->vulkan.queue_family};
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkCreateCommandPool, &pool, NULL, &screen->pool));
    for (int i = 0; i < SUBMISSIONS; i++)
        TRY(create_submission(gpu, screen->pool, report, &screen->ring[i]));
    return create_source(screen, (VkExtent2D){SHEET_WIDTH, SHEET_HEIGHT}, report, &screen->text);
}

glint_result presenter_create(const context *gpu, VkSurfaceKHR surface, glint_report *report, presenter **out)
{
    *out = NULL;
    presenter *screen = calloc(1, sizeof *screen);
    if (!screen) {
        swapchain_destroy(gpu, &(swapchain){.surface = surface});
        return viewer_no_memory(report);
    }
    screen->gpu = *gpu;
    glint_result result = create_parts(screen, surface, report);
    if (result == GLINT_OK)
        *out = screen;
    else
        presenter_destroy(screen);
    return result;
}

void presenter_destroy(presenter *screen)
{
    if (!screen) return;
    const context *gpu = &screen->gpu;
    gpu->vk.vkDeviceWaitIdle(gpu->vulkan.device);
    transfer_image_destroy(gpu, &screen->picture);
    transfer_image_destroy(gpu, &screen->text);
    for (int i = 0; i < SUBMISSIONS; i++) {
        host_buffer_destroy(gpu, &screen->ring[i].text);
        DEVICE_CALL(gpu, vkDestroySemaphore, screen->ring[i].acquired, NULL);
        DEVICE_CALL(gpu, vkDestroyFence, screen->ring[i].finished, NULL);
    }
    DEVICE_CALL(gpu, vkDestroyCommandPool, screen->pool, NULL);
    swapchain_destroy(gpu, &screen->chain);
    free(screen);
}

/* Waits for the oldest submission, and starts recording it afresh. It may be left unsubmitted. */
static glint_result begin(presenter *screen, glint_report *report, submission **out)
{
    const context *gpu = &screen->gpu;
    submission *work = *out = &screen->ring[screen->next];
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkWaitForFences, 1, &work->finished, VK_TRUE, UINT64_MAX));
    TRY_VULKAN(report, gpu->vk.vkResetCommandBuffer(work->commands, 0));
    return context_check(gpu->vk.vkBeginCommandBuffer(work->commands, &info), report);
}

/* With `drawn`, the commands wait for the acquired image and then signal it. */
static glint_result submit(presenter *screen, submission *work, const VkSemaphore *drawn, glint_report *report)
{
    const context *gpu = &screen->gpu;
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = drawn != NULL,
        .pWaitSemaphores = &work->acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &work->commands,
        .signalSemaphoreCount = drawn != NULL,
        .pSignalSemaphores = drawn,
    };
    screen->next = (screen->next + 1) % SUBMISSIONS;
    TRY_VULKAN(report, gpu->vk.vkEndCommandBuffer(work->commands));
    /* Only here, so that a frame without an image leaves no fence that nothing will signal. */
    TRY_VULKAN(report, DEVICE_CALL(gpu, vkResetFences, 1, &work->finished));
    return context_check(gpu->vk.vkQueueSubmit(gpu->vulkan.queue, 1, &info, work->finished), report);
}

static bool same_extent(VkExtent2D a, VkExtent2D b)
{
    return a.width == b.width && a.height == b.height;
}

glint_result presenter_set_picture(presenter *screen, VkBuffer pixels, VkExtent2D extent, glint_report *report)
{
    const context *gpu = &screen->gpu;
    if (!same_extent(extent, screen->picture.extent)) {
        TRY_VULKAN(report, gpu->vk.vkQueueWaitIdle(gpu->vulkan.queue));
        transfer_image_destroy(gpu, &screen->picture);
        TRY(create_source(screen, extent, report, &screen->picture));
    }
    submission *work;
    TRY(begin(screen, report, &work));
    transfer_upload(gpu, work->commands, pixels, extent.height, &screen->picture);
    return submit(screen, work, NULL, report);
}

static void draw_picture(const presenter *screen, VkCommandBuffer commands, VkImage target)
{
    const context *gpu = &screen->gpu;
    VkRect2D from = {.extent = screen->picture.extent}, to = {.extent = screen->chain.extent};
    if (screen->picture.handle)
        transfer_blit(gpu, commands, screen->picture.handle, from, target, to,
                      same_extent(from.extent, to.extent) ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    else
        gpu->vk.vkCmdClearColorImage(commands, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                     &(VkClearColorValue){.float32 = {0, 0, 0, 1}}, 1,
                                     &(VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
}

static void draw_panels(const presenter *screen, const submission *work, const sheet *page, VkImage target)
{
    const context *gpu = &screen->gpu;
    if (page->panel_count == 0) return;
    memcpy(work->text.bytes, page->rgba, page->rows_used * sizeof page->rgba[0]);
    transfer_upload(gpu, work->commands, work->text.handle, page->rows_used, &screen->text);
    for (const panel *area = page->panels; area < page->panels + page->panel_count; area++) {
        VkRect2D from = {{0, area->row}, {area->width, area->height}};
        VkRect2D to = {{area->x, area->y}, {area->width * area->scale, area->height * area->scale}};
        /* The surface may have shrunk since the sheet was laid out. */
        if (area->x + to.extent.width > screen->chain.extent.width) continue;
        if (area->y + to.extent.height > screen->chain.extent.height) continue;
        transfer_barrier(gpu, work->commands, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        transfer_blit(gpu, work->commands, screen->text.handle, from, target, to, VK_FILTER_NEAREST);
    }
}

glint_result presenter_show(presenter *screen, const sheet *page, glint_report *report, bool *is_shown)
{
    *is_shown = false;
    const context *gpu = &screen->gpu;
    swapchain *chain = &screen->chain;
    submission *work;
    int index;
    TRY(begin(screen, report, &work));
    TRY(swapchain_acquire(gpu, chain, (VkExtent2D){page->window_width, page->window_height}, work->acquired, report,
                          &index));
    if (index < 0) return GLINT_OK;

    VkImage target = chain->images[index];
    transfer_barrier(gpu, work->commands, target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    draw_picture(screen, work->commands, target);
    draw_panels(screen, work, page, target);
    transfer_barrier(gpu, work->commands, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                     VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    TRY(submit(screen, work, &chain->drawn[index], report));
    TRY(swapchain_present(gpu, chain, index, report));
    *is_shown = !chain->is_stale;
    return GLINT_OK;
}
