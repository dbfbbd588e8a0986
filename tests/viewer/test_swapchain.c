/* What displays other than Xvfb do to a swapchain, played by a scripted driver. */
#include "support/test.h"

#include "viewer/swapchain.h"

static VkFormat choose(VkFormat first, VkColorSpaceKHR first_space, VkFormat second)
{
    VkSurfaceFormatKHR offered[] = {{first, first_space}, {second, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}};
    return swapchain_choose_format(offered, 2).format;
}

TEST(pixels_are_encoded_once_in_any_format)
{
    VkColorSpaceKHR srgb = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
    assert_int_equal(choose(VK_FORMAT_B8G8R8A8_SRGB, srgb, VK_FORMAT_B8G8R8A8_UNORM), VK_FORMAT_B8G8R8A8_UNORM);
    assert_int_equal(choose(VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT, VK_FORMAT_R8G8B8A8_SRGB),
                     VK_FORMAT_R8G8B8A8_SRGB);
    assert_int_equal(choose(VK_FORMAT_R16G16B16A16_SFLOAT, srgb, VK_FORMAT_R8_UNORM), VK_FORMAT_UNDEFINED);
    assert_int_equal(swapchain_source_format(VK_FORMAT_B8G8R8A8_SRGB), VK_FORMAT_R8G8B8A8_SRGB);
    assert_int_equal(swapchain_source_format(VK_FORMAT_A2R10G10B10_UNORM_PACK32), VK_FORMAT_R8G8B8A8_UNORM);
}

TEST(mailbox_is_preferred)
{
    VkPresentModeKHR modes[] = {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_MAILBOX_KHR};
    assert_int_equal(swapchain_choose_mode(modes, 3), VK_PRESENT_MODE_MAILBOX_KHR);
    assert_int_equal(swapchain_choose_mode(modes, 2), VK_PRESENT_MODE_FIFO_KHR);
}

static struct {
    VkExtent2D current_extent;
    VkResult acquired, presented;
    int swapchains_made;
    uintptr_t semaphores_made;
    VkSemaphore awaited;
} driver;

static VkResult get_capabilities(VkPhysicalDevice device, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR *out)
{
    (void)device, (void)surface;
    *out = (VkSurfaceCapabilitiesKHR){
        2, 0, driver.current_extent, {16, 16}, {4096, 4096}, .supportedUsageFlags = VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return VK_SUCCESS;
}

static PFN_vkVoidFunction get_function(VkInstance instance, const char *name)
{
    (void)instance;
    assert_string_equal(name, "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
    return (PFN_vkVoidFunction)get_capabilities;
}

static VkResult wait_idle(VkDevice device)
{
    (void)device;
    return VK_SUCCESS;
}

static VkResult create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator, VkSwapchainKHR *out)
{
    (void)device, (void)allocator;
    assert_true(info->imageExtent.width > 0 && info->imageExtent.height > 0);
    *out = VK_NULL_HANDLE;
    driver.swapchains_made++;
    return VK_SUCCESS;
}

static void destroy_swapchain(VkDevice device, VkSwapchainKHR chain, const VkAllocationCallbacks *allocator)
{
    (void)device, (void)chain, (void)allocator;
}

static VkResult get_images(VkDevice device, VkSwapchainKHR chain, uint32_t *count, VkImage *images)
{
    (void)device, (void)chain, (void)images;
    *count = 3;
    return VK_SUCCESS;
}

static VkResult create_semaphore(VkDevice device, const VkSemaphoreCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkSemaphore *out)
{
    static char objects[64];
    (void)device, (void)info, (void)allocator;
    *out = (VkSemaphore)&objects[driver.semaphores_made++];
    return VK_SUCCESS;
}

static void destroy_semaphore(VkDevice device, VkSemaphore semaphore, const VkAllocationCallbacks *allocator)
{
    (void)device, (void)semaphore, (void)allocator;
}

static VkResult acquire_image(VkDevice device, VkSwapchainKHR chain, uint64_t timeout, VkSemaphore ready, VkFence fence,
                              uint32_t *index)
{
    (void)device, (void)chain, (void)ready, (void)fence;
    assert_true(timeout <= 1000000000);
    *index = 2;
    return driver.acquired;
}

static VkResult present_image(VkQueue queue, const VkPresentInfoKHR *info)
{
    (void)queue;
    driver.awaited = info->pWaitSemaphores[0];
    return driver.presented;
}

static const context gpu = {
    .vulkan.get_instance_proc_addr = get_function,
    .vk = {.vkDeviceWaitIdle = wait_idle,
           .vkCreateSwapchainKHR = create_swapchain,
           .vkDestroySwapchainKHR = destroy_swapchain,
           .vkGetSwapchainImagesKHR = get_images,
           .vkCreateSemaphore = create_semaphore,
           .vkDestroySemaphore = destroy_semaphore,
           .vkAcquireNextImageKHR = acquire_image,
           .vkQueuePresentKHR = present_image},
};

static swapchain start(uint32_t current_side)
{
    memset(&driver, 0, sizeof driver);
    driver.current_extent = (VkExtent2D){current_side, current_side};
    return (swapchain){.is_stale = true};
}

static int acquire(swapchain *chain, uint32_t width, VkResult answer)
{
    int index;
    driver.acquired = answer;
    assert_ok(swapchain_acquire(&gpu, chain, (VkExtent2D){width, 100}, VK_NULL_HANDLE, &test_report, &index));
    return index;
}

TEST(a_window_without_area_gets_no_swapchain)
{
    swapchain chain = start(0);
    assert_int_equal(acquire(&chain, 100, VK_SUCCESS), -1);
    driver.current_extent = (VkExtent2D){UINT32_MAX, UINT32_MAX};
    assert_int_equal(acquire(&chain, 0, VK_SUCCESS), -1);
    assert_int_equal(driver.swapchains_made, 0);
    assert_int_equal(acquire(&chain, 100, VK_SUCCESS), 2);
}

TEST(a_surface_that_leaves_the_size_open_follows_the_framebuffer)
{
    swapchain chain = start(UINT32_MAX);
    static const uint32_t wanted_and_given[][2] = {{300, 300}, {5000, 4096}, {5000, 4096}, {3, 16}};
    for (size_t i = 0; i < COUNT_OF(wanted_and_given); i++) {
        acquire(&chain, wanted_and_given[i][0], VK_SUCCESS);
        assert_int_equal(chain.extent.width, wanted_and_given[i][1]);
    }
    assert_int_equal(driver.swapchains_made, 3);
}

TEST(only_success_and_suboptimal_give_an_image)
{
    swapchain chain = start(100);
    assert_int_equal(acquire(&chain, 100, VK_TIMEOUT), -1);
    assert_int_equal(acquire(&chain, 100, VK_SUBOPTIMAL_KHR), 2);
    assert_int_equal(driver.swapchains_made, 1);
    assert_int_equal(acquire(&chain, 100, VK_ERROR_OUT_OF_DATE_KHR), -1);
    assert_int_equal(acquire(&chain, 100, VK_SUCCESS), 2);
    assert_int_equal(driver.swapchains_made, 3);
}

TEST(presenting_waits_on_the_semaphore_of_its_image)
{
    swapchain chain = start(100);
    int index = acquire(&chain, 100, VK_SUCCESS);
    driver.presented = VK_ERROR_OUT_OF_DATE_KHR;
    assert_ok(swapchain_present(&gpu, &chain, index, &test_report));
    assert_int_equal(driver.semaphores_made, 3);
    assert_ptr_equal(driver.awaited, chain.drawn[2]);
    assert_true(chain.is_stale);
    driver.presented = VK_ERROR_DEVICE_LOST;
    assert_int_equal(swapchain_present(&gpu, &chain, index, &test_report), GLINT_ERROR_DEVICE);
    assert_contains(test_report.error, "the device was lost");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_encoded_once_in_any_format),
        cmocka_unit_test(mailbox_is_preferred),
        cmocka_unit_test(a_window_without_area_gets_no_swapchain),
        cmocka_unit_test(a_surface_that_leaves_the_size_open_follows_the_framebuffer),
        cmocka_unit_test(only_success_and_suboptimal_give_an_image),
        cmocka_unit_test(presenting_waits_on_the_semaphore_of_its_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
