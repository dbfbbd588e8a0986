/* The viewer's parts that need neither a window nor a device. */
#include "support/program.h"

#include "viewer/command.h"
#include "viewer/pacing.h"
#include "viewer/sheet.h"
#include "viewer/watch.h"

#include <stdlib.h>
#include <unistd.h>

/* Moves the view for a while on a device that takes `cost` seconds for a sample of the whole 1920x1080 window. */
static frame_plan settle(pacing *pace, double cost)
{
    frame_plan plan;
    for (int frame = 0; frame < 40; frame++) {
        pacing_note_move(pace, 100);
        plan = pacing_plan(pace, 1920, 1080, 100);
        double pixels = (double)plan.width * plan.height;
        pacing_note_work(pace, pixels, cost * pixels / (1920 * 1080));
    }
    return plan;
}

TEST(resolution_gives_way_only_on_a_slow_device_and_only_while_moving)
{
    pacing pace = {0};
    assert_int_equal(settle(&pace, 0.005).width, 1920);
    frame_plan slow = settle(&pace, 2);
    double seconds = 2.0 * slow.width * slow.height / (1920 * 1080);
    assert_true(seconds <= 1.0 / 25 && seconds > 1.0 / 60);
    assert_int_equal(pacing_plan(&pace, 1920, 1080, 101).width, 1920);
    assert_in_range(settle(&pace, 1e4).height, 48, 50);
    assert_int_equal(pacing_plan(&pace, 1, 1, 100).width, 1);
    assert_int_equal(settle(&pace, 0.005).width, 1920);
}

TEST(resolution_does_not_flicker_at_the_limit)
{
    pacing pace = {0};
    assert_int_equal(settle(&pace, 0.042).width, 960);
    assert_int_equal(settle(&pace, 0.038).width, 960);
    assert_int_equal(settle(&pace, 0.02).width, 1920);
    assert_int_equal(settle(&pace, 0.038).width, 1920);
}

static void assert_one_change(watch *files)
{
    assert_false(watch_poll(files));
    assert_true(watch_poll(files));
    assert_false(watch_poll(files));
}

TEST(every_way_of_saving_is_noticed_once_it_is_over)
{
    watch files = {0};
    const char *path = test_scratch_path("watched");
    assert_true(watch_add(&files, path));
    assert_false(watch_poll(&files) || watch_poll(&files));
    test_write_text("watched", "created");
    assert_one_change(&files);
    test_write_text("watched", "renamed");
    assert_one_change(&files);
    for (int size = 1; size < 4; size++) {
        assert_int_equal(truncate(path, size), 0);
        assert_false(watch_poll(&files));
    }
    assert_true(watch_poll(&files));
    unlink(path);
    assert_one_change(&files);
    watch_clear(&files);
}

TEST(merged_watches_hold_each_file_once)
{
    watch files = {0}, newer = {0};
    assert_true(watch_add(&files, test_scratch_path("old")) && watch_add(&files, test_scratch_path("both")));
    assert_true(watch_add(&newer, test_write_text("both", "x")) && watch_add(&newer, test_scratch_path("new")));
    watch_take(&files, &newer);
    assert_int_equal(files.count, 3);
    assert_false(watch_poll(&files) || watch_poll(&files));
    test_write_text("old", "x");
    assert_one_change(&files);
    watch_clear(&files);
}

TEST(panels_stay_inside_any_window_whatever_their_text)
{
    static sheet page;
    char text[3000] = "\xe2\x9d\xa4\t\x7f\xff\n";
    memset(text + strlen(text), 'W', 2900);
    for (int size = 1; size < 5000; size += 1 + size / 3) {
        sheet_begin(&page, size, size / 2 + 1, 2);
        for (int i = 0; i < 6; i++)
            sheet_add(&page, i % 3, PANEL_ERROR, text);
        assert_true(page.rows_used <= SHEET_HEIGHT && (size < 100 || page.panel_count > 0));
        for (const panel *area = page.panels; area < page.panels + page.panel_count; area++) {
            assert_in_range(area->x, 0, page.window_width - area->width * area->scale);
            assert_in_range(area->y, 0, page.window_height - area->height * area->scale);
        }
    }
}

TEST(text_grows_with_the_density_of_the_screen)
{
    static sheet page;
    sheet_begin(&page, 2560, 1440, 1);
    assert_int_equal(page.scale, 2);
    sheet_begin(&page, 2560, 1440, 2);
    assert_int_equal(page.scale, 4);
}

TEST(a_shell_reads_any_name_back_from_the_command)
{
    static const char *const names[] = {"plain.glb", "it's a $HOME `b` \"c\" \\ *;!.glb", "\xe2\x9d\xa4 ~#.obj",
                                        "two\nlines\x1b[1m'\\7\xff.obj", "-o.glb"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *line, expected[256];
        size_t size;
        FILE *stream = open_memstream(&line, &size);
        fputs("glint() { printf '<%s>' \"$@\"; }; ", stream);
        command_print(stream, names[i], &(glint_options){.variant = names[i]},
                      &(glint_settings){.camera.eye = {0.1, 1.0 / 3, -2e-9},
                                        .integrator = GLINT_INTEGRATOR_PATH,
                                        .fresnel = GLINT_FRESNEL_SCHLICK},
                      &(glint_device_desc){0}, "out.png", 0);
        fclose(stream);
        program_result result = run_program("bash", "-c", line);
        snprintf(expected, sizeof expected, "<render><%s%s><-o>", names[i][0] == '-' ? "./" : "", names[i]);
        assert_contains(result.out, expected);
        snprintf(expected, sizeof expected, "<--variant><%s>", names[i]);
        assert_contains(result.out, expected);
        assert_contains(result.out, "<--eye><0.1,0.3333333333333333,-2e-09>");
        assert_int_equal(strcspn(line, "\n\x1b\xff"), size - 1);
        free(line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resolution_gives_way_only_on_a_slow_device_and_only_while_moving),
        cmocka_unit_test(resolution_does_not_flicker_at_the_limit),
        cmocka_unit_test(every_way_of_saving_is_noticed_once_it_is_over),
        cmocka_unit_test(merged_watches_hold_each_file_once),
        cmocka_unit_test(panels_stay_inside_any_window_whatever_their_text),
        cmocka_unit_test(text_grows_with_the_density_of_the_screen),
        cmocka_unit_test(a_shell_reads_any_name_back_from_the_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
