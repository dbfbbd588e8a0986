/* Moving a camera. The world's up is +Y. Places and drags are in view heights, x to the right and y up. */
#ifndef GLINT_VIEWER_NAVIGATION_H
#define GLINT_VIEWER_NAVIGATION_H

#include "glint/scene.h"

typedef struct navigation {
    glint_camera camera;
    glint_vec3 pivot;        /* what orbiting turns about and zooming closes in on; it need not be in the middle */
    glint_vec3 lower, upper; /* the scene's bounds, without a vast ground */
} navigation;

/* Takes over a camera unchanged, and finds it a pivot. `surface` is what the middle of the view shows, or NULL. */
void navigation_adopt(navigation *view, glint_camera camera, const glint_vec3 *surface);

/* The scene follows the drag. */
void navigation_orbit(navigation *view, double x, double y);
void navigation_pan(navigation *view, double x, double y);
void navigation_look_around(navigation *view, double x, double y);

/* Positive steps go closer. */
void navigation_zoom(navigation *view, double steps);

/* `direction` is rightwards, up the world and forwards. */
void navigation_fly(navigation *view, glint_vec3 direction, double seconds);

/* Fits the bounds in a view of this width over height, keeping the direction. */
void navigation_frame_all(navigation *view, double aspect);

/* Makes a point the pivot, and brings it into focus. */
void navigation_focus(navigation *view, glint_vec3 point);

/* Opens the lens for positive steps, and closes it, finally to a pinhole, for negative ones. */
void navigation_change_aperture(navigation *view, int steps);

#endif
