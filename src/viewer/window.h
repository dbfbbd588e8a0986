/* The GLFW window, and its input as a queue of gestures. All of it belongs to the main thread. */
#ifndef GLINT_VIEWER_WINDOW_H
#define GLINT_VIEWER_WINDOW_H

#include "viewer/context.h"

typedef enum gesture_kind {
    /* x and y are the drag in view heights, y up. */
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_LOOK_AROUND,
    /* y is the wheel's steps. */
    GESTURE_ZOOM,
    /* x and y are fractions of the window from its top left. */
    GESTURE_CLICK,
    GESTURE_DOUBLE_CLICK,
    GESTURE_KEY,
    GESTURE_DROP,
} gesture_kind;

enum { KEY_TAB = '\t', KEY_ESCAPE = 27, KEY_F1 = -1, KEY_F5 = -5, KEY_LEFT = -20, KEY_RIGHT = -21 };

typedef struct gesture {
    gesture_kind kind;
    double x, y;
    int key;    /* a character as typed, or one of the above */
    char *path; /* a dropped file, for the taker to free */
} gesture;

typedef struct window window;

/* Connects to the display, and fills in what a device needs to draw there. */
glint_result window_system_open(glint_device_desc *device, glint_report *report);
void window_system_close(void);

/* Gathers input, waiting at most this long for some. */
void window_system_wait(double seconds);

/* Ends a wait from any thread. */
void window_system_wake(void);

/* Sizes are in pixels. Unless `is_exact`, one too large for the screen shrinks to fit. */
glint_result window_create(VkExtent2D size, bool is_exact, glint_report *report, window **out);
void window_resize(window *frame, VkExtent2D size);
void window_destroy(window *frame);

glint_result window_create_surface(window *frame, VkInstance instance, glint_report *report, VkSurfaceKHR *out);
void window_set_title(window *frame, const char *title);

/* The oldest, which stays queued; NULL if there is none. */
const gesture *window_peek_gesture(const window *frame);
bool window_take_gesture(window *frame, gesture *out);

/* Where the flight keys have pointed since the last call: rightwards, up and forwards, and longer with Shift. */
glint_vec3 window_take_flight(window *frame);

/* Whether the window has lost its contents since the last call. */
bool window_take_damage(window *frame);

typedef struct window_state {
    VkExtent2D size; /* pixels */
    float density;   /* the screen's content scale */
    bool is_hidden;  /* minimised, or without area */
    bool is_closing;
} window_state;

window_state window_describe(const window *frame);

#endif
