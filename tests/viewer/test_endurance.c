/* Long runs of resizes and reloads. The validation layer reports leaked Vulkan objects when the viewer closes. */
#include "viewer/desktop.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP = 40, ROUNDS = 200 };

/* Less than one film of the window's size a round. */
static const double allowed_growth = ROUNDS * 160.0 * 120 * 3 * sizeof(float);

typedef struct usage {
    double resident_bytes;
    int descriptors, threads;
} usage;

static int count_entries(const char *folder)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", viewer_process.pid, folder);
    DIR *entries = opendir(path);
    if (!entries) test_stop("cannot list %s", path);
    int count = 0;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}

static usage measure(void)
{
    char path[64];
    wait_until(title_has("(done)"));
    snprintf(path, sizeof path, "/proc/%d/status", viewer_process.pid);
    const char *resident = strstr(run_program("cat", path).out, "VmRSS:");
    if (!resident) test_stop("%s gives no VmRSS", path);
    return (usage){1024 * strtod(resident + strlen("VmRSS:"), NULL), count_entries("fd"), count_entries("task")};
}

static void repeat_without_leaks(void (*act)(int round))
{
    open_viewer(write_flat_scene("flat.json", RED_BALL));
    xdotool("key Tab");
    wait_until(pixel_is(80, 60, RED));
    for (int round = 0; round < WARM_UP; round++)
        act(round);
    usage before = measure();
    for (int round = 0; round < ROUNDS; round++)
        act(round);
    usage after = measure();
    print_message("resident memory went from %.1f to %.1f MB\n", before.resident_bytes / 1e6,
                  after.resident_bytes / 1e6);
    assert_true(after.resident_bytes - before.resident_bytes < allowed_growth);
    assert_true(after.descriptors <= before.descriptors && after.threads <= before.threads);
    close_viewer();
}

/* Wide and tall in turn, so that the ball is in the middle only once the new size is drawn. */
static void resize(int round)
{
    int width = (round % 2 ? 100 : 300) + round % WARM_UP, height = (round % 2 ? 200 : 90) + round % WARM_UP;
    resize_window(width, height);
    wait_until(pixel_is(width / 2, height / 2, RED) && pixel_is(width - 1, height - 1, BACKGROUND));
}

static void reload(int round)
{
    write_flat_scene("flat.json", round % 2 ? RED_BALL : YELLOW_BALL);
    wait_until(pixel_is(80, 60, round % 2 ? RED : YELLOW));
}

TEST(resizes_leak_nothing)
{
    repeat_without_leaks(resize);
}

TEST(reloads_leak_nothing)
{
    repeat_without_leaks(reload);
}

int main(void)
{
    const struct CMUnitTest tests[] = {window_test(resizes_leak_nothing), window_test(reloads_leak_nothing)};
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
