/* Panels of text, drawn one below another on a sheet of pixels, each with its place in the window. */
#ifndef GLINT_VIEWER_SHEET_H
#define GLINT_VIEWER_SHEET_H

#include <stdint.h>

enum { SHEET_WIDTH = 512, SHEET_HEIGHT = 768, SHEET_MAX_PANELS = 4 };

typedef enum panel_place { PANEL_TOP_LEFT, PANEL_MIDDLE, PANEL_BOTTOM_LEFT } panel_place;
typedef enum panel_style { PANEL_PLAIN, PANEL_ERROR } panel_style;

typedef struct panel {
    int row, width, height; /* on the sheet, from its left edge */
    int x, y, scale;        /* in the window, which holds all of it, magnified */
} panel;

typedef struct sheet {
    int window_width, window_height, scale;
    int rows_used, panel_count;
    panel panels[SHEET_MAX_PANELS];
    uint8_t rgba[SHEET_HEIGHT][SHEET_WIDTH][4]; /* sRGB */
} sheet;

/* Empties the sheet. `density` is the screen's content scale, 1 at 96 dots an inch. */
void sheet_begin(sheet *page, uint32_t window_width, uint32_t window_height, float density);

/* Long lines wrap, a tab starts a second column, characters beyond ASCII show as '?', and what cannot fit is cut. */
void sheet_add(sheet *page, panel_place place, panel_style style, const char *text);

#endif
