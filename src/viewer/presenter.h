/* Puts a picture and its panels on a surface. Everything is blitted, so any swapchain format will do. */
#ifndef GLINT_VIEWER_PRESENTER_H
#define GLINT_VIEWER_PRESENTER_H

#include "viewer/context.h"
#include "viewer/sheet.h"

typedef struct presenter presenter;

/* Takes over the surface, even when it fails. */
glint_result presenter_create(const context *gpu, VkSurfaceKHR surface, glint_report *report, presenter **out);
void presenter_destroy(presenter *screen);

/* Copies what glint_renderer_display gave, to be shown from now on. Until then the window is black. */
glint_result presenter_set_picture(presenter *screen, VkBuffer pixels, VkExtent2D extent, glint_report *report);

/* Stretches the picture over the window that the sheet was begun for, under the sheet's panels. Unless `is_shown`
   comes back true, the window could not take the frame as it was, and wants another. */
glint_result presenter_show(presenter *screen, const sheet *page, glint_report *report, bool *is_shown);

#endif
