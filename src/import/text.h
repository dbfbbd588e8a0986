/* Lines, words and numbers of a file in memory, whatever the locale. Control codes count as blanks. */
#ifndef GLINT_IMPORT_TEXT_H
#define GLINT_IMPORT_TEXT_H

#include "base/array.h"
#include "base/file.h"

#include <string.h>

/* What is left to read. The byte at `end` exists. */
typedef struct text {
    char *at, *end;
} text;

typedef ARRAY_OF(text) text_list;

/* For "%.*s" in messages. */
#define TEXT_QUOTED(word) (int)(text_length(word) < 60 ? text_length(word) : 60), (word).at

bool text_is_utf16(file_bytes bytes);

/* The file past any byte-order mark. Refuses UTF-16, and mends lines that end in a lone carriage return. */
glint_result text_open(file_bytes bytes, glint_report *report, text *out);

/* Pieces of about a megabyte, for threads. Each but the last ends with a line that holds `marker`, which may be "". */
glint_result text_split(text whole, const char *marker, glint_report *report, text_list *out);

/* Puts "line N: " before the error if `result` is one, and gives `result`. A vertical tab ends a line too. */
glint_result text_blame(const char *start, const char *at, glint_result result, glint_report *report);

static inline size_t text_length(text span)
{
    return (size_t)(span.end - span.at);
}

static inline bool text_is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

/* Gives whether anything is left. */
static inline bool text_skip_blanks(text *rest)
{
    while (rest->at < rest->end && text_is_blank(*rest->at))
        rest->at++;
    return rest->at < rest->end;
}

static inline text text_line(text *rest)
{
    char *end = memchr(rest->at, '\n', text_length(*rest));
    text line = {rest->at, end ? end : rest->end};
    rest->at = end ? end + 1 : rest->end;
    return line;
}

/* Empty at the end. */
static inline text text_word(text *rest)
{
    text_skip_blanks(rest);
    char *start = rest->at;
    while (rest->at < rest->end && !text_is_blank(*rest->at))
        rest->at++;
    return (text){start, rest->at};
}

/* In any letter case; `keyword` is in lower case. */
static inline bool text_is(text word, const char *keyword)
{
    if (text_length(word) != strlen(keyword)) return false;
    for (; *keyword; keyword++, word.at++)
        if (*keyword != (*word.at >= 'A' && *word.at <= 'Z' ? *word.at + ('a' - 'A') : *word.at)) return false;
    return true;
}

/* Gives whether anything but a comment, which starts with '#', is left. */
static inline bool text_has_more(text *line)
{
    return text_skip_blanks(line) && *line->at != '#';
}

/* Without the blanks at either end. */
text text_trim(text span);

typedef struct text_string {
    char chars[1024];
} text_string;

/* The rest of the line, without the blanks or quotes around it, and cut to fit. */
text_string text_name(text line);

/* Takes the next word if it is a decimal number, with a point or a comma, or a spelling of NaN or infinity. */
bool text_number(text *rest, double *out);

/* The same, with an error for anything but a finite number. */
glint_result text_finite_number(text *rest, glint_report *report, double *out);

#endif
