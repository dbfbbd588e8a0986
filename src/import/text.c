#include "import/text.h"

#include "base/report.h"

#include <math.h>

enum { PIECE_BYTES = 1 << 20 };

bool text_is_utf16(file_bytes bytes)
{
    return bytes.size >= 2 && (memcmp(bytes.data, "\xff\xfe", 2) == 0 || memcmp(bytes.data, "\xfe\xff", 2) == 0);
}

glint_result text_open(file_bytes bytes, glint_report *report, text *out)
{
    *out = (text){(char *)bytes.data, (char *)bytes.data + bytes.size};
    if (text_is_utf16(bytes)) return report_bad_input(report, "the text is UTF-16; save it as UTF-8");
    while (strncmp(out->at, "\xef\xbb\xbf", 3) == 0)
        out->at += 3;
    if (memchr(out->at, '\n', text_length(*out))) return GLINT_OK;
    for (char *at = out->at; at < out->end; at++)
        if (*at == '\r') *at = '\n';
    return GLINT_OK;
}

glint_result text_split(text whole, const char *marker, glint_report *report, text_list *out)
{
    while (whole.at < whole.end) {
        char *start = whole.at, *found = NULL;
        if (text_length(whole) > PIECE_BYTES)
            found = memmem(start + PIECE_BYTES, text_length(whole) - PIECE_BYTES, marker, strlen(marker));
        whole.at = found ? found : whole.end;
        text_line(&whole);
        if (!array_push(out, (text){start, whole.at})) return report_no_memory(report);
    }
    return GLINT_OK;
}

glint_result text_blame(const char *start, const char *at, glint_result result, glint_report *report)
{
    if (result != GLINT_ERROR_INPUT) return result;
    size_t line = 1;
    for (; start < at; start++)
        line += *start == '\n' || *start == '\v';
    report_add_place(report, "line %zu", line);
    return result;
}

text text_trim(text span)
{
    text_skip_blanks(&span);
    while (span.end > span.at && text_is_blank(span.end[-1]))
        span.end--;
    return span;
}

text_string text_name(text line)
{
    line = text_trim(line);
    if (text_length(line) > sizeof(text_string)) line.end = line.at + sizeof(text_string);
    if (text_length(line) >= 2 && *line.at == '"' && memchr(line.at + 1, '"', text_length(line) - 1) == line.end - 1)
        line.at++, line.end--;
    text_string name;
    size_t length = text_length(line) < sizeof name.chars ? text_length(line) : sizeof name.chars - 1;
    memcpy(name.chars, line.at, length);
    name.chars[length] = 0;
    return name;
}

static bool is_digit(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

/* Digits past the eighteenth are too small to matter, and only move the exponent. */
static inline char *read_digits(char *at, const char *end, bool is_fraction, uint64_t *digits, int64_t *exponent)
{
    for (; is_digit(at, end); at++) {
        bool fits = *digits < UINT64_C(100000000000000000);
        if (fits) *digits = *digits * 10 + (uint64_t)(*at - '0');
        *exponent += !fits - is_fraction;
    }
    return at;
}

static char *read_exponent(char *at, const char *end, int64_t *exponent)
{
    char *digit = at + 1;
    bool is_negative = digit < end && *digit == '-';
    if (digit < end && (*digit == '-' || *digit == '+')) digit++;
    if (!is_digit(digit, end)) return at;
    int64_t value = 0;
    for (; is_digit(digit, end); digit++)
        if (value < INT32_MAX) value = value * 10 + (*digit - '0');
    *exponent += is_negative ? -value : value;
    return digit;
}

static double times_power_of_ten(uint64_t digits, int64_t exponent)
{
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double value = (double)(int64_t)digits;
    if (exponent <= 0 && -exponent < (int64_t)COUNT_OF(exact)) return value / exact[-exponent];
    return digits ? value * pow(10, (double)exponent) : 0;
}

/* As C libraries print them: nan, -nan(ind), inf, infinity, and the older 1.#QNAN, -1.#IND00 and 1.#INF. */
static bool is_non_finite(text word)
{
    if (word.at < word.end && (*word.at == '-' || *word.at == '+')) word.at++;
    if (text_length(word) < 3) return false;
    text start = {word.at, word.at + 3};
    return text_is(word, "nan") || text_is(word, "nan(ind)") || text_is(word, "inf") || text_is(word, "infinity") ||
           text_is(start, "1.#");
}

bool text_number(text *rest, double *out)
{
    if (!text_skip_blanks(rest)) return false;
    char *at = rest->at, *end = rest->end;
    bool is_negative = *at == '-';
    if (*at == '-' || *at == '+') at++;
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool has_digits = is_digit(at, end);
    at = read_digits(at, end, false, &digits, &exponent);
    if (at < end && (*at == '.' || (*at == ',' && has_digits && is_digit(at + 1, end)))) {
        has_digits |= is_digit(++at, end);
        at = read_digits(at, end, true, &digits, &exponent);
    }
    if (at < end && (*at == 'e' || *at == 'E')) at = read_exponent(at, end, &exponent);
    if (has_digits && (at == end || text_is_blank(*at))) {
        double size = times_power_of_ten(digits, exponent);
        *out = is_negative ? -size : size;
        rest->at = at;
        return true;
    }
    text after = *rest;
    if (!is_non_finite(text_word(&after))) return false;
    *out = NAN;
    *rest = after;
    return true;
}

glint_result text_finite_number(text *rest, glint_report *report, double *out)
{
    text before = *rest;
    bool is_number = text_number(rest, out);
    if (is_number && isfinite(*out)) return GLINT_OK;
    text word = text_word(&before);
    if (word.at == word.end) return report_bad_input(report, "a number is missing");
    return report_bad_input(report, "\"%.*s\" is not a %snumber", TEXT_QUOTED(word), is_number ? "finite " : "");
}
