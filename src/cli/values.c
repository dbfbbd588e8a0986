#include "cli/values.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each reader moves `*text` past what it takes. */

static bool read_whole(const char **text, double lowest, double highest, uint32_t *out)
{
    if (!isdigit((unsigned char)**text)) return false;
    char *end;
    double value = (double)strtoull(*text, &end, 10);
    if (value < lowest || value > highest) return false;
    *text = end;
    *out = (uint32_t)value;
    return true;
}

static bool read_real(const char **text, double lowest, double highest, double *out)
{
    *text += strspn(*text, " ");
    char *end;
    *out = strtod(*text, &end);
    bool is_decimal = end > *text && end <= *text + strspn(*text, "+-.0123456789eE");
    *text = end;
    return is_decimal && *out >= lowest && *out <= highest;
}

static bool read_separator(const char **text, char separator)
{
    return tolower((unsigned char)*(*text)++) == separator;
}

static void parse_whole(const cli_option *option, const char *text)
{
    const char *rest = text;
    if (!read_whole(&rest, option->lowest, option->highest, option->whole) || *rest)
        cli_refuse("error: --%s takes a whole number from %.0f to %.0f, not '%s'", option->name, option->lowest,
                   option->highest, text);
}

static void parse_real(const cli_option *option, const char *text)
{
    const char *rest = text;
    if (!read_real(&rest, option->lowest, option->highest, option->real) || *rest)
        cli_refuse("error: --%s takes a number from %g to %g, not '%s'", option->name, option->lowest, option->highest,
                   text);
}

static void parse_point(const cli_option *option, const char *text)
{
    const char *rest = text;
    glint_vec3 *point = option->point;
    if (!read_real(&rest, -FLT_MAX, FLT_MAX, &point->x) || !read_separator(&rest, ',') ||
        !read_real(&rest, -FLT_MAX, FLT_MAX, &point->y) || !read_separator(&rest, ',') ||
        !read_real(&rest, -FLT_MAX, FLT_MAX, &point->z) || *rest)
        cli_refuse("error: --%s takes three numbers, such as 0,1.5,-4, not '%s'", option->name, text);
}

static void parse_choice(const cli_option *option, const char *text)
{
    const char *word = option->value;
    for (int position = 0; *word; position++) {
        size_t length = strcspn(word, "|");
        if (length == strlen(text) && strncasecmp(word, text, length) == 0) {
            *option->choice = (int)option->lowest + position;
            return;
        }
        word += length + (word[length] == '|');
    }
    cli_refuse("error: --%s takes %s, not '%s'", option->name, option->value, text);
}

static void add_text(const cli_option *option, const char *text)
{
    if (option->texts->count == CLI_MAX_REPEATS)
        cli_refuse("error: --%s may be given at most %d times", option->name, CLI_MAX_REPEATS);
    option->texts->items[option->texts->count++] = text;
}

static bool read_size(const char **text, uint32_t *width, uint32_t *height)
{
    return read_whole(text, 1, GLINT_MAX_IMAGE_SIDE, width) && read_separator(text, 'x') &&
           read_whole(text, 1, GLINT_MAX_IMAGE_SIDE, height);
}

void cli_parse_rectangle(const cli_option *option, const char *text)
{
    glint_rectangle *area = option->custom;
    const char *rest = text;
    if (!read_size(&rest, &area->width, &area->height) || !read_separator(&rest, '+') ||
        !read_whole(&rest, 0, GLINT_MAX_IMAGE_SIDE, &area->x) || !read_separator(&rest, '+') ||
        !read_whole(&rest, 0, GLINT_MAX_IMAGE_SIDE, &area->y) || *rest)
        cli_refuse("error: --%s takes a size and its top left pixel, such as 640x360+100+50, not '%s'", option->name,
                   text);
}

void cli_parse_size(const cli_option *option, const char *text)
{
    glint_options *scene = option->custom;
    const char *rest = text;
    if (!read_size(&rest, &scene->width, &scene->height) || *rest)
        cli_refuse("error: --%s takes a width and a height from 1 to %d, such as 1920x1080, not '%s'", option->name,
                   GLINT_MAX_IMAGE_SIDE, text);
    if ((uint64_t)scene->width * scene->height > GLINT_MAX_IMAGE_PIXELS)
        cli_refuse("error: --%s %s is past the limit of %d pixels", option->name, text, GLINT_MAX_IMAGE_PIXELS);
}

void cli_parse_exposure(const cli_option *option, const char *text)
{
    glint_options *scene = option->custom;
    bool is_automatic = strcasecmp(text, "auto") == 0;
    const char *rest = text;
    double stops = 0;
    if (!is_automatic && (!read_real(&rest, option->lowest, option->highest, &stops) || *rest))
        cli_refuse("error: --%s takes 'auto' or stops from %g to %g, not '%s'", option->name, option->lowest,
                   option->highest, text);
    scene->exposure_mode = is_automatic ? GLINT_EXPOSURE_AUTO : GLINT_EXPOSURE_FIXED;
    scene->look.exposure = (float)stops;
}

void cli_set_option(const cli_option *option, const char *text)
{
    if (option->given) *option->given = true;
    if (option->flag) *option->flag = true;
    if (!option->value) return;
    if (!*text) cli_refuse("error: --%s needs a value: %s", option->name, option->value);
    if (option->text) *option->text = text;
    if (option->texts) add_text(option, text);
    if (option->whole) parse_whole(option, text);
    if (option->real) parse_real(option, text);
    if (option->point) parse_point(option, text);
    if (option->choice) parse_choice(option, text);
    if (option->parse) option->parse(option, text);
}

bool cli_read_range(const char *text, uint32_t highest, uint32_t *first, uint32_t *last)
{
    if (!read_whole(&text, 0, highest, first)) return false;
    *last = *first;
    if (strncmp(text, "..", 2) != 0) return !*text;
    text += 2;
    return read_whole(&text, *first, highest, last) && !*text;
}
