#include "viewer/window.h"

#include "base/array.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GESTURES = 1024, NO_BUTTON = -1 };
static const double click_slack = 4; /* screen units that a click may wander */
static const double double_click_seconds = 0.4;
static const double hurry_factor = 4;

/* By their place on the keyboard, in pairs of forwards and backwards along x, y and z. */
static const int flight_keys[] = {GLFW_KEY_D, GLFW_KEY_A, GLFW_KEY_E, GLFW_KEY_Q, GLFW_KEY_W, GLFW_KEY_S};

struct window {
    GLFWwindow *handle;
    char title[512];
    bool is_damaged;
    gesture queue[MAX_GESTURES]; /* a ring */
    size_t first, count;
    bool was_pressed[COUNT_OF(flight_keys)]; /* so that a tap between two frames counts */

    int button; /* the one held */
    gesture_kind drag;
    bool is_dragging;
    double cursor_x, cursor_y; /* now */
    double anchor_x, anchor_y; /* at the press, and then where the drag has been followed to */
    double click_x, click_y, click_time;
};

static glint_result fail_with_cause(glint_report *report, const char *what)
{
    const char *cause;
    glfwGetError(&cause);
    return viewer_fail(report, GLINT_ERROR_DEVICE, "%s (%s); `glint render SCENE -o OUT.png` needs no display", what,
                       cause ? cause : "no reason given");
}

glint_result window_system_open(glint_device_desc *device, glint_report *report)
{
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (!glfwInit()) return fail_with_cause(report, "there is no display to open a window on");
    device->surface_extensions = glfwGetRequiredInstanceExtensions(&device->surface_extension_count);
    return device->surface_extensions ? GLINT_OK : fail_with_cause(report, "no Vulkan driver can draw on this display");
}

void window_system_close(void)
{
    glfwTerminate();
}

void window_system_wake(void)
{
    glfwPostEmptyEvent();
}

static void push(window *frame, gesture next)
{
    gesture *last = &frame->queue[(frame->first + frame->count + MAX_GESTURES - 1) % MAX_GESTURES];
    if (frame->count > 0 && last->kind == next.kind && next.kind <= GESTURE_ZOOM)
        last->x += next.x, last->y += next.y;
    else if (frame->count < MAX_GESTURES)
        frame->queue[(frame->first + frame->count++) % MAX_GESTURES] = next;
    else
        free(next.path);
}

const gesture *window_peek_gesture(const window *frame)
{
    return frame->count > 0 ? &frame->queue[frame->first] : NULL;
}

bool window_take_gesture(window *frame, gesture *out)
{
    if (frame->count == 0) return false;
    *out = frame->queue[frame->first];
    frame->first = (frame->first + 1) % MAX_GESTURES;
    frame->count--;
    return true;
}

static void on_cursor(GLFWwindow *handle, double x, double y)
{
    window *frame = glfwGetWindowUserPointer(handle);
    frame->cursor_x = x, frame->cursor_y = y;
    if (frame->button == NO_BUTTON) return;
    double right = x - frame->anchor_x, up = frame->anchor_y - y;
    if (!frame->is_dragging && hypot(right, up) <= click_slack) return;
    int height;
    glfwGetWindowSize(handle, NULL, &height);
    if (height > 0) push(frame, (gesture){.kind = frame->drag, .x = right / height, .y = up / height});
    frame->is_dragging = true;
    frame->anchor_x = x, frame->anchor_y = y;
}

static void push_click(window *frame)
{
    double x = frame->anchor_x, y = frame->anchor_y, now = glint_seconds();
    bool is_double =
        now - frame->click_time < double_click_seconds && hypot(x - frame->click_x, y - frame->click_y) <= click_slack;
    frame->click_x = x, frame->click_y = y, frame->click_time = is_double ? 0 : now;
    int width, height;
    glfwGetWindowSize(frame->handle, &width, &height);
    if (width > 0 && height > 0)
        push(frame,
             (gesture){.kind = is_double ? GESTURE_DOUBLE_CLICK : GESTURE_CLICK, .x = x / width, .y = y / height});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    window *frame = glfwGetWindowUserPointer(handle);
    if (action == GLFW_PRESS && frame->button == NO_BUTTON) {
        bool pans = button != GLFW_MOUSE_BUTTON_LEFT || modifiers & GLFW_MOD_SHIFT;
        frame->drag = pans ? GESTURE_PAN : modifiers & GLFW_MOD_CONTROL ? GESTURE_LOOK_AROUND : GESTURE_ORBIT;
        frame->button = button;
        frame->is_dragging = false;
        frame->anchor_x = frame->cursor_x, frame->anchor_y = frame->cursor_y;
    } else if (action == GLFW_RELEASE && button == frame->button) {
        frame->button = NO_BUTTON;
        if (button == GLFW_MOUSE_BUTTON_LEFT && !frame->is_dragging) push_click(frame);
    }
}

static void on_scroll(GLFWwindow *handle, double x, double y)
{
    (void)x;
    if (y != 0) push(glfwGetWindowUserPointer(handle), (gesture){.kind = GESTURE_ZOOM, .y = y});
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    static const int named[][2] = {{GLFW_KEY_TAB, KEY_TAB}, {GLFW_KEY_ESCAPE, KEY_ESCAPE}, {GLFW_KEY_F1, KEY_F1},
                                   {GLFW_KEY_F5, KEY_F5},   {GLFW_KEY_LEFT, KEY_LEFT},     {GLFW_KEY_RIGHT, KEY_RIGHT}};
    (void)scancode;
    window *frame = glfwGetWindowUserPointer(handle);
    bool is_scrubbing = action == GLFW_REPEAT && (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT);
    if ((action != GLFW_PRESS && !is_scrubbing) || modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) return;
    for (size_t i = 0; i < COUNT_OF(flight_keys); i++)
        frame->was_pressed[i] |= key == flight_keys[i];
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (key == named[i][0]) push(frame, (gesture){.kind = GESTURE_KEY, .key = named[i][1]});
}

static void on_character(GLFWwindow *handle, unsigned character)
{
    push(glfwGetWindowUserPointer(handle), (gesture){.kind = GESTURE_KEY, .key = (int)character});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    for (int i = 0; i < count; i++) {
        char *path = strdup(paths[i]);
        if (path) push(glfwGetWindowUserPointer(handle), (gesture){.kind = GESTURE_DROP, .path = path});
    }
}

static void on_refresh(GLFWwindow *handle)
{
    window *frame = glfwGetWindowUserPointer(handle);
    frame->is_damaged = true;
}

/* On Wayland and macOS a screen unit may be several pixels. */
static void set_size(window *frame, VkExtent2D size, bool is_exact)
{
    int units, pixels, room_width = 0, room_height = 0;
    glfwGetWindowSize(frame->handle, &units, NULL);
    glfwGetFramebufferSize(frame->handle, &pixels, NULL);
    double scale = pixels > 0 ? (double)units / pixels : 1;
    GLFWmonitor *monitor = is_exact ? NULL : glfwGetPrimaryMonitor();
    if (monitor) glfwGetMonitorWorkarea(monitor, NULL, NULL, &room_width, &room_height);
    if (room_width > 0 && room_height > 0) {
        double fitting = fmin((double)room_width / size.width, (double)room_height / size.height);
        if (fitting < scale) scale = 0.9 * fitting;
    }
    glfwSetWindowSize(frame->handle, (int)fmax(1, round(size.width * scale)), (int)fmax(1, round(size.height * scale)));
}

void window_resize(window *frame, VkExtent2D size)
{
    set_size(frame, size, false);
}

glint_result window_create(VkExtent2D size, bool is_exact, glint_report *report, window **out)
{
    *out = NULL;
    window *frame = calloc(1, sizeof *frame);
    if (!frame) return viewer_no_memory(report);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Glint");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "glint");
    GLFWwindow *handle = frame->handle = glfwCreateWindow((int)size.width, (int)size.height, "Glint", NULL, NULL);
    if (!handle) {
        free(frame);
        return fail_with_cause(report, "cannot open a window");
    }
    frame->button = NO_BUTTON;
    glfwSetWindowUserPointer(handle, frame);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowRefreshCallback(handle, on_refresh);
    set_size(frame, size, is_exact);
    glfwShowWindow(handle);
    glfwGetCursorPos(handle, &frame->cursor_x, &frame->cursor_y);
    *out = frame;
    return GLINT_OK;
}

void window_destroy(window *frame)
{
    if (!frame) return;
    for (gesture left; window_take_gesture(frame, &left);)
        free(left.path);
    glfwDestroyWindow(frame->handle);
    free(frame);
}

glint_result window_create_surface(window *frame, VkInstance instance, glint_report *report, VkSurfaceKHR *out)
{
    if (glfwCreateWindowSurface(instance, frame->handle, NULL, out) == VK_SUCCESS) return GLINT_OK;
    return fail_with_cause(report, "Vulkan cannot draw in the window");
}

void window_set_title(window *frame, const char *title)
{
    if (strcmp(title, frame->title) == 0) return;
    snprintf(frame->title, sizeof frame->title, "%s", title);
    glfwSetWindowTitle(frame->handle, frame->title);
}

void window_system_wait(double seconds)
{
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
}

static bool is_held(const window *frame, int key)
{
    return glfwGetKey(frame->handle, key) == GLFW_PRESS;
}

glint_vec3 window_take_flight(window *frame)
{
    double pace = is_held(frame, GLFW_KEY_LEFT_SHIFT) || is_held(frame, GLFW_KEY_RIGHT_SHIFT) ? hurry_factor : 1;
    double along[3] = {0};
    for (size_t i = 0; i < COUNT_OF(flight_keys); i++) {
        if (frame->was_pressed[i] || is_held(frame, flight_keys[i])) along[i / 2] += i % 2 ? -pace : pace;
        frame->was_pressed[i] = false;
    }
    return (glint_vec3){along[0], along[1], along[2]};
}

bool window_take_damage(window *frame)
{
    bool was_damaged = frame->is_damaged;
    frame->is_damaged = false;
    return was_damaged;
}

window_state window_describe(const window *frame)
{
    int width, height;
    window_state state = {.is_closing = glfwWindowShouldClose(frame->handle)};
    glfwGetFramebufferSize(frame->handle, &width, &height);
    glfwGetWindowContentScale(frame->handle, &state.density, NULL);
    state.size = (VkExtent2D){width, height};
    state.is_hidden = width == 0 || height == 0 || glfwGetWindowAttrib(frame->handle, GLFW_ICONIFIED);
    return state;
}
