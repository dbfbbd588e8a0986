#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The length of the printable UTF-8 character at `text`, or 0. */
static int printable_length(const unsigned char *text)
{
    if (text[0] < 0x80) return text[0] >= 0x20 && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fu);
    }
    static const uint32_t first_printable[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    bool reorders_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code >= first_printable[length] && code <= 0x10ffff && !is_surrogate && !reorders_text ? length : 0;
}

void glint_make_printable(char *text)
{
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length == 0) *text++ = '?';
        text += length;
    }
}

void report_set_error(glint_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
    glint_make_printable(report->error);
}

void report_add_place(glint_report *report, const char *format, ...)
{
    char place[sizeof report->error / 2], cause[sizeof report->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(cause, report->error, sizeof cause);
    report_set_error(report, "%s: %s", place, cause);
}

void report_note(glint_report *report, const char *format, ...)
{
    if (!report->note) return;
    char text[sizeof report->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    glint_make_printable(text);
    report->note(report->user, text);
}
