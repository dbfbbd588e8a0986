/* Every Vulkan call of a renderer's life that can run out of memory does so, in turn. */
#include "layer/faults.h"
#include "support/render.h"

#include "base/report.h"
#include "glint/vulkan.h"

#include <stdio.h>
#include <stdlib.h>

/* Empty kernels never finish a sample. */
static bool has_submitted_enough(void *user)
{
    return --*(int *)user < 0;
}

static glint_result use_renderer(glint_renderer *renderer, glint_settings settings)
{
    const char *checkpoint = test_scratch_path("checkpoint.exr");
    TRY(glint_renderer_save(renderer, checkpoint, &test_report));
    TRY(glint_renderer_resume(renderer, checkpoint, &test_report));
    settings.width *= 4; /* replaces the buffers */
    TRY(glint_renderer_restart(renderer, &settings, &test_report));
    VkBuffer pixels;
    TRY(glint_renderer_display(renderer, settings.look, &test_report, &pixels));
    test_report.should_cancel = has_submitted_enough, test_report.user = &(int){2};
    glint_result result = glint_renderer_run(renderer, NULL, NULL, &test_report);
    test_report.should_cancel = NULL, test_report.user = NULL;
    return result == GLINT_CANCELLED ? GLINT_OK : result;
}

static glint_result live_one_life(const test_scene *loaded)
{
    glint_device *device;
    glint_renderer *renderer;
    TRY(glint_device_open(&(glint_device_desc){.debug = true}, &test_report, &device));
    glint_result result = glint_renderer_create(device, loaded->scene, &loaded->settings, &test_report, &renderer);
    if (result == GLINT_OK) result = use_renderer(renderer, loaded->settings);
    faults.countdown = 0;
    glint_renderer_destroy(renderer);
    glint_report closing = {0};
    if (glint_device_close(device, &closing) != GLINT_OK) test_stop("after %s: %s", faults.failed, closing.error);
    return result;
}

TEST(each_failure_is_an_error_and_leaks_nothing)
{
    test_scene loaded =
        test_scene_from_json("'render': {'size': [4, 4], 'spp': 1, 'max_depth': 1}, 'environment': {'type': 'none'},"
                             "'objects': [{'type': 'box', 'material': {'specular': 0, 'emission': 1}}]");
    faults.empties_kernels = true;
    setenv("XDG_CACHE_HOME", test_scratch_path("cache"), 1);
    char names[1024] = "";
    int call = 1;
    for (;; call++) {
        faults.countdown = call;
        faults.failed = NULL;
        glint_result result = live_one_life(&loaded);
        const char *name = faults.failed;
        if (faults.objects) test_stop("%d objects are left after call %d, %s", faults.objects, call, name);
        if (!name) {
            assert_ok(result);
            break;
        }
        if (result != GLINT_ERROR_DEVICE) test_stop("call %d, %s, failed, and the result is %d", call, name, result);
        assert_contains(test_report.error, "out of memory");
        if (!strstr(names, name)) snprintf(names + strlen(names), sizeof names - strlen(names), "%s ", name);
    }
    print_message("%d calls failed in turn: %s\n", call - 1, names);
    assert_contains(names, "vkAllocateMemory");
    assert_contains(names, "vkCreateComputePipelines");
    assert_contains(names, "vkQueueSubmit");
    test_scene_destroy(&loaded);
}

int main(void)
{
    setenv("VK_ADD_LAYER_PATH", FAULT_LAYER_FOLDER, 1);
    setenv("VK_INSTANCE_LAYERS", FAULT_LAYER, 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_failure_is_an_error_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
