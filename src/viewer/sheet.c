#include "viewer/sheet.h"

#include "base/array.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>

/* In the font's pixels. */
enum { LINE_HEIGHT = 12, PADDING = 5, MARGIN = 4, SECOND_COLUMN = 112, WRAP_SLACK = 60 };
enum { ROOMY_WIDTH = 900, ROOMY_HEIGHT = 660 }; /* a window where the help page fits at twice the size */

static const uint8_t paper[][4] = {[PANEL_PLAIN] = {24, 26, 30, 255}, [PANEL_ERROR] = {140, 24, 24, 255}};
static const uint8_t ink[4] = {235, 235, 235, 255};

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

void sheet_begin(sheet *page, uint32_t window_width, uint32_t window_height, float density)
{
    page->window_width = (int)window_width;
    page->window_height = (int)window_height;
    int room = smaller(2 * page->window_width / ROOMY_WIDTH, 2 * page->window_height / ROOMY_HEIGHT);
    page->scale = smaller((int)lroundf(2 * density), room);
    if (page->scale < 1) page->scale = 1;
    page->rows_used = page->panel_count = 0;
}

/* Fills the part of a rectangle that lies on the panel. */
static void fill(sheet *page, const panel *area, int left, int top, int right, int bottom, const uint8_t colour[4])
{
    for (int y = top; y < smaller(bottom, area->height); y++)
        for (int x = left; x < smaller(right, area->width); x++)
            memcpy(page->rgba[area->row + y][x], colour, 4);
}

static void draw_glyph(sheet *page, const panel *area, int x, int y, char *glyph)
{
    struct {
        float x, y, z;
        uint8_t colour[4];
    } quads[32][4];
    int count = stb_easy_font_print((float)x, (float)y, glyph, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++)
        fill(page, area, (int)quads[i][0].x, (int)quads[i][0].y, (int)quads[i][2].x, (int)quads[i][2].y, ink);
}

/* Sets text in lines of at most `limit` pixels and gives its size. Draws it too, if there is an `area`. */
static panel set_text(sheet *page, const panel *area, const char *text, int limit)
{
    int x = 0, y = 0, widest = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if ((*c & 0xc0) == 0x80) continue; /* the rest of a UTF-8 character */
        char glyph[2] = {*c >= ' ' && *c <= '~' ? (char)*c : '?'};
        int advance = stb_easy_font_width(glyph);
        bool ends_line = *c == '\n' || (*c == ' ' && x > limit - WRAP_SLACK);
        if (ends_line || x + advance > limit) x = 0, y += LINE_HEIGHT;
        if (*c == '\t') x = x < SECOND_COLUMN ? SECOND_COLUMN : x + advance;
        if (ends_line || *c == '\t') continue;
        if (area) draw_glyph(page, area, PADDING + x, PADDING + 1 + y, glyph);
        x += advance;
        if (x > widest) widest = x;
    }
    return (panel){.width = widest + 2 * PADDING, .height = y + LINE_HEIGHT - 2 + 2 * PADDING};
}

void sheet_add(sheet *page, panel_place place, panel_style style, const char *text)
{
    int scale = page->scale;
    int most_width = smaller(page->window_width / scale - 2 * MARGIN, SHEET_WIDTH);
    int most_height = smaller(page->window_height / scale - 2 * MARGIN, SHEET_HEIGHT - page->rows_used);
    if (most_width <= 0 || most_height <= 0 || page->panel_count == COUNT_OF(page->panels)) return;

    panel area = set_text(page, NULL, text, most_width - 2 * PADDING);
    area.width = smaller(area.width, most_width);
    area.height = smaller(area.height, most_height);
    area.row = page->rows_used;
    area.scale = scale;
    area.x = area.y = MARGIN * scale;
    if (place == PANEL_BOTTOM_LEFT) area.y = page->window_height - (area.height + MARGIN) * scale;
    if (place == PANEL_MIDDLE) {
        area.x = (page->window_width - area.width * scale) / 2;
        area.y = (page->window_height - area.height * scale) / 2;
    }
    fill(page, &area, 0, 0, area.width, area.height, paper[style]);
    set_text(page, &area, text, most_width - 2 * PADDING);
    page->panels[page->panel_count++] = area;
    page->rows_used += area.height;
}
