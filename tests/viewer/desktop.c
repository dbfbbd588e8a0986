#include "viewer/desktop.h"

#include "base/file.h"
#include "film/tone.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

Display *desktop;
Window viewer_window;
program viewer_process;
static program server;

/* Lasts until the next call. */
static char *text_of(const char *path)
{
    static file_bytes file;
    free(file.data);
    assert_ok(file_read(path, &test_report, &file));
    return (char *)file.data;
}

void keep_waiting(double since, const char *what)
{
    siginfo_t ending = {0};
    const program *awaited = viewer_process.pid ? &viewer_process : &server;
    waitid(P_PID, (id_t)awaited->pid, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (ending.si_pid || glint_seconds() - since > 120)
        test_stop("waited in vain for %s\n%s", what, text_of(awaited->err_path));
    usleep(20000);
}

/* A window may be resized or unmapped between two requests, which then just fail. */
static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display, (void)error;
    return 0;
}

int desktop_start(void **state)
{
    (void)state;
    server = start_program("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset");
    wait_until(strchr(text_of(server.out_path), '\n'));
    char name[32];
    snprintf(name, sizeof name, ":%ld", strtol(text_of(server.out_path), NULL, 10));
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    setenv("GLINT_DEBUG", "1", 1);
    XSetErrorHandler(ignore_error);
    desktop = XOpenDisplay(name);
    return desktop ? chdir(test_scratch_path("")) : -1;
}

int desktop_stop(void **state)
{
    (void)state;
    if (desktop) XCloseDisplay(desktop);
    kill(server.pid, SIGTERM);
    program_finish(server);
    return 0;
}

static Window find_window(void)
{
    char pid[16];
    snprintf(pid, sizeof pid, "%d", viewer_process.pid);
    return strtoul(run_program("xdotool", "search", "--all", "--onlyvisible", "--pid", pid, "--name", "Glint").out,
                   NULL, 10);
}

void attach_viewer(program started)
{
    viewer_process = started;
    wait_until((viewer_window = find_window()) != None);
    xdotool("mousemove --window % 2 2");
}

program_result finish_viewer(void)
{
    program ending = viewer_process;
    viewer_process.pid = 0;
    return program_finish(ending);
}

int kill_viewer(void **state)
{
    (void)state;
    if (!viewer_process.pid) return 0;
    kill(viewer_process.pid, SIGKILL);
    finish_viewer();
    return 0;
}

static Atom atom(const char *name)
{
    return XInternAtom(desktop, name, False);
}

static void send_message(const char *type, const long data[5])
{
    XEvent event = {
        .xclient = {.type = ClientMessage, .window = viewer_window, .message_type = atom(type), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(desktop, viewer_window, False, NoEventMask, &event);
    XFlush(desktop);
}

void close_viewer(void)
{
    send_message("WM_PROTOCOLS", (long[5]){(long)atom("WM_DELETE_WINDOW")});
    assert_status(finish_viewer(), 0);
}

void xdotool(const char *words)
{
    char copy[512], window[32], *rest = copy;
    const char *arguments[64] = {"xdotool"};
    snprintf(copy, sizeof copy, "%s", words);
    snprintf(window, sizeof window, "%lu", viewer_window);
    for (size_t count = 1; rest && count + 1 < COUNT_OF(arguments); count++) {
        const char *word = strsep(&rest, " ");
        arguments[count] = strcmp(word, "%") == 0 ? window : word;
    }
    assert_status(program_finish(program_start(arguments)), 0);
}

void resize_window(int width, int height)
{
    XResizeWindow(desktop, viewer_window, width, height);
    XSync(desktop, False);
}

void drop_file(const char *path)
{
    Window source = XCreateSimpleWindow(desktop, DefaultRootWindow(desktop), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(desktop, atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", (long[5]){(long)source, 5L << 24, (long)atom("text/uri-list")});
    send_message("XdndDrop", (long[5]){(long)source});
    XEvent event;
    wait_until(XCheckTypedEvent(desktop, SelectionRequest, &event));

    XSelectionRequestEvent asked = event.xselectionrequest;
    char list[1024];
    int length = snprintf(list, sizeof list, "file://%s\r\n", path);
    XChangeProperty(desktop, asked.requestor, asked.property, asked.target, 8, PropModeReplace, (uint8_t *)list,
                    length);
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property};
    XSendEvent(desktop, asked.requestor, False, NoEventMask, &event);
    wait_until(XCheckTypedWindowEvent(desktop, source, ClientMessage, &event));
    XDestroyWindow(desktop, source);
}

bool title_has(const char *text)
{
    XTextProperty title;
    if (!XGetTextProperty(desktop, viewer_window, &title, atom("_NET_WM_NAME"))) return false;
    bool has_text = strstr((char *)title.value, text);
    XFree(title.value);
    return has_text;
}

int times_said(const char *text)
{
    int count = 0;
    for (const char *at = text_of(viewer_process.err_path); (at = strstr(at, text)); at++)
        count++;
    return count;
}

const char *last_line_printed(void)
{
    char *text = text_of(viewer_process.out_path), *end = strrchr(text, '\n');
    if (!end) return "";
    *end = 0;
    return strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text;
}

/* Lasts until the next call. Has no pixels if the window cannot be read now. */
static XImage *capture(void)
{
    static XImage *image, nothing;
    if (image) XDestroyImage(image);
    XWindowAttributes window = {0};
    XGetWindowAttributes(desktop, viewer_window, &window);
    image = XGetImage(desktop, viewer_window, 0, 0, window.width, window.height, AllPlanes, ZPixmap);
    return image ? image : &nothing;
}

static bool has_colour(XImage *image, int x, int y, uint32_t colour)
{
    if (x >= image->width || y >= image->height) return false;
    unsigned long pixel = XGetPixel(image, x, y);
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(pixel >> shift & 0xff) - (int)(colour >> shift & 0xff)) > 1) return false;
    return true;
}

bool pixel_is(int x, int y, uint32_t colour)
{
    return has_colour(capture(), x, y, colour);
}

int pixels_of(uint32_t colour)
{
    XImage *image = capture();
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++)
        count += has_colour(image, i % image->width, i / image->width, colour);
    return count;
}

bool window_matches(const char *png)
{
    glint_image expected;
    assert_ok(glint_image_read(png, &test_report, &expected));
    XImage *image = capture();
    bool matches = image->width == (int)expected.width && image->height == (int)expected.height;
    for (int i = 0; matches && i < image->width * image->height; i++) {
        const float *rgb = expected.rgb + 3 * i;
        uint32_t colour = tone_srgb_byte(rgb[0]) << 16 | tone_srgb_byte(rgb[1]) << 8 | tone_srgb_byte(rgb[2]);
        matches = has_colour(image, i % image->width, i / image->width, colour);
    }
    glint_image_destroy(&expected);
    return matches;
}

const char *write_flat_scene(const char *name, const char *ball)
{
    return test_write_text(
        name,
        "{\"version\": 1, \"environment\": {\"type\": \"color\", \"color\": 0.2},\n"
        " \"cameras\": [{\"eye\": [0, 0, 10], \"target\": [0, 0, 0], \"fov\": 43.6},\n"
        "  {\"name\": \"behind\", \"eye\": [0, 0, -10], \"target\": [0, 0, 0], \"orthographic_height\": 8}],\n"
        " \"materials\": {\"paint\": {\"unlit\": true, %s}, \"green\": {\"unlit\": true, \"base_color\": [0, 1, 0]},\n"
        "  \"blue\": {\"unlit\": true, \"base_color\": [0, 0, 1]}},\n"
        " \"objects\": [{\"type\": \"sphere\", \"name\": \"ball\", \"material\": \"paint\"},\n"
        "  {\"type\": \"sphere\", \"position\": [2, 2, 0], \"radius\": 0.5, \"material\": \"green\"},\n"
        "  {\"type\": \"box\", \"name\": \"crate\", \"position\": [-2, -2, 0], \"material\": \"blue\"}],\n"
        " \"render\": {\"size\": [160, 120], \"spp\": 2, \"exposure\": 0, \"tone\": \"none\"}}",
        ball);
}
