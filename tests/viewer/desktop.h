/* Driving the real window on an X server of the test's own. There is one viewer at a time. */
#ifndef GLINT_TESTS_DESKTOP_H
#define GLINT_TESTS_DESKTOP_H

#include "support/program.h"

#include <X11/Xlib.h>

extern Display *desktop;
extern Window viewer_window;
extern program viewer_process;

/* cmocka's group fixtures. Programs run in the scratch folder, under the validation layer. */
int desktop_start(void **state);
int desktop_stop(void **state);

/* A test's teardown, for a viewer that a failure has left running. */
int kill_viewer(void **state);
#define window_test(name) cmocka_unit_test_teardown(name, kill_viewer)

/* Starts `glint view` and points at its window. */
#define open_viewer(...) attach_viewer(start_glint("view", __VA_ARGS__))
void attach_viewer(program started);

/* As a window manager asks; checks the exit status, which covers the validation layer. */
void close_viewer(void);
program_result finish_viewer(void);

/* Words are split at spaces, and each % stands for the window. */
void xdotool(const char *words);
void resize_window(int width, int height);

/* As a file manager does it, by XDND. */
void drop_file(const char *path);

/* Retries until the condition holds, and fails if the viewer has ended or two minutes pass. */
#define wait_until(condition)                            \
    for (double since_ = glint_seconds(); !(condition);) \
    keep_waiting(since_, #condition)
void keep_waiting(double since, const char *what);

bool title_has(const char *text);
int times_said(const char *text); /* on standard error */
const char *last_line_printed(void);

/* Colours are 0xRRGGBB, and match within one level. */
enum { PANEL_COLOUR = 0x181a1e, ERROR_COLOUR = 0x8c1818, INK_COLOUR = 0xebebeb };
bool pixel_is(int x, int y, uint32_t colour);
int pixels_of(uint32_t colour);
bool window_matches(const char *png);

/* Three unlit shapes on a background, seen head-on in 160x120: `ball` in the middle at 80,60, a green one above it on
   the right at 110,30, and a blue one lower left at 50,90. The camera "behind" mirrors them. */
enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, YELLOW = 0xffff00, BACKGROUND = 0x7c7c7c };
const char *write_flat_scene(const char *name, const char *ball);
#define RED_BALL "\"base_color\": [1, 0, 0]"
#define YELLOW_BALL "\"base_color\": [1, 1, 0]"

#endif
