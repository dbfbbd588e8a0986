/* Choosing a device, and using several at once. */
#include "pictures.h"

#include "render/pack/pack.h"

#include <ctype.h>
#include <stdio.h>

static void assert_selects(const char *selector, const char *name)
{
    glint_device *device;
    assert_ok(glint_device_open(&(glint_device_desc){.selector = selector}, &test_report, &device));
    glint_device_info info = glint_device_describe(device);
    assert_string_equal(info.name, name);
    assert_ok(glint_device_close(device, &test_report));
}

TEST(a_device_is_chosen_by_default_by_index_or_by_part_of_its_name)
{
    glint_device_info devices[16];
    uint32_t count, defaults = 0;
    assert_ok(glint_device_list(devices, COUNT_OF(devices), &test_report, &count));
    for (uint32_t i = 0; i < count; i++) {
        if (devices[i].unusable) continue;
        char selector[sizeof devices->name];
        snprintf(selector, sizeof selector, "%u", i);
        assert_selects(selector, devices[i].name);
        if (!devices[i].is_default) continue;
        defaults++;
        assert_selects(NULL, devices[i].name);
        for (size_t k = 0; (selector[k] = (char)toupper((unsigned char)devices[i].name[k + 1])); k++)
            continue;
        assert_selects(selector, devices[i].name);
    }
    assert_int_equal(defaults, 1);
    assert_selects("CPU", "the CPU reference");
    assert_ok(glint_device_list(NULL, 0, &test_report, &count));
    assert_int_equal(count, 0);
}

TEST(a_device_that_is_not_there_is_named_in_the_error)
{
    static const char *const selectors[][2] = {{"99", "\"99\""},
                                               {"no such card", "\"no such card\""},
                                               {"4294967296", "\"4294967296\""},
                                               {"a\033[2J", "a?[2J"}};
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        glint_device *device = test_cpu();
        glint_result result =
            glint_device_open(&(glint_device_desc){.selector = selectors[i][0]}, &test_report, &device);
        assert_int_equal(result, GLINT_ERROR_INPUT);
        assert_null(device);
        assert_contains(test_report.error, selectors[i][1]);
    }
}

TEST(two_devices_and_two_renderers_on_one_do_not_disturb_each_other)
{
    glint_device *second;
    assert_ok(glint_device_open(&(glint_device_desc){.debug = true}, &test_report, &second));
    test_scene life = still_life();
    glint_image alone = test_scene_render(&life, &life.settings);
    assert_ok(glint_renderer_restart(life.renderer, &life.settings, &test_report));
    glint_settings other = life.settings;
    other.seed++, other.width = 50;
    glint_renderer *renderers[] = {life.renderer, new_renderer(second, life.scene, &life.settings),
                                   new_renderer(test_gpu(), life.scene, &other)};
    for (size_t turn = 0; turn < 3 * (size_t)(life.settings.samples - 1); turn++)
        assert_ok(glint_renderer_advance(renderers[turn % 3], 1, 0, &test_report));

    /* The device that was opened last goes first. */
    assert_ok(glint_renderer_advance(renderers[1], 1, 0, &test_report));
    assert_same_bits(picture_of(renderers[1]), &alone);
    glint_renderer_destroy(renderers[1]);
    glint_renderer_destroy(renderers[2]);
    assert_ok(glint_device_close(second, &test_report));
    assert_ok(glint_renderer_advance(life.renderer, 1, 0, &test_report));
    assert_same_bits(picture_of(life.renderer), &alone);
    assert_same_bits(test_render(test_gpu(), life.scene, &life.settings), &alone);
    glint_image_destroy(&alone);
    test_scene_destroy(&life);
}

TEST(devices_work_in_threads_side_by_side)
{
    test_scene life = still_life();
    glint_image alone = test_scene_render(&life, &life.settings), pictures[2] = {0};
    glint_report reports[2] = {0};
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 2; i++) {
        glint_device *device;
        glint_renderer *renderer = NULL;
        if (glint_device_open(&(glint_device_desc){0}, &reports[i], &device) == GLINT_OK &&
            glint_renderer_create(device, life.scene, &life.settings, &reports[i], &renderer) == GLINT_OK &&
            glint_renderer_advance(renderer, life.settings.samples, INFINITY, &reports[i]) == GLINT_OK)
            glint_renderer_read(renderer, &reports[i], &pictures[i]);
        glint_renderer_destroy(renderer);
        glint_device_close(device, &reports[i]);
    }
    for (int i = 0; i < 2; i++) {
        assert_string_equal(reports[i].error, "");
        assert_same_bits(pictures[i], &alone);
    }
    glint_image_destroy(&alone);
    test_scene_destroy(&life);
}

TEST(a_scene_too_large_for_the_drivers_structures_is_left_to_the_software_tree)
{
    const uint64_t gibibyte = 1 << 30;
    const gpu small = {.info.memory = 4 * gibibyte, .largest_buffer = UINT32_MAX};
    const gpu large = {.info.memory = 80 * gibibyte, .largest_buffer = UINT32_MAX};
    assert_true(hardware_has_room_for(&small, 5000000, gibibyte));
    assert_false(hardware_has_room_for(&small, 5000000, 3 * gibibyte));
    assert_false(hardware_has_room_for(&small, 20000000, gibibyte));
    assert_true(hardware_has_room_for(&large, 20000000, gibibyte));
    assert_false(hardware_has_room_for(&large, 100000000, gibibyte));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_is_chosen_by_default_by_index_or_by_part_of_its_name),
        cmocka_unit_test(a_device_that_is_not_there_is_named_in_the_error),
        cmocka_unit_test(two_devices_and_two_renderers_on_one_do_not_disturb_each_other),
        cmocka_unit_test(devices_work_in_threads_side_by_side),
        cmocka_unit_test(a_scene_too_large_for_the_drivers_structures_is_left_to_the_software_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
