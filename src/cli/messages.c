#include "cli/cli.h"
#include "cli/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments)
{
    char text[2048];
    vsnprintf(text, sizeof text, format, arguments);
    glint_make_printable(text);
    flockfile(stderr);
    cli_progress_clear();
    fprintf(stderr, "glint: %s\n", text);
    funlockfile(stderr);
}

void cli_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void cli_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(CLI_BAD_INPUT);
}

static void print_note(void *user, const char *text)
{
    (void)user;
    cli_say("%s", text);
}

glint_report cli_report(void)
{
    return (glint_report){.note = print_note};
}

int cli_status(glint_result result, const glint_report *report)
{
    if (result == GLINT_OK) return CLI_DONE;
    cli_say("error: %s", report->error);
    return result == GLINT_ERROR_INPUT ? CLI_BAD_INPUT : CLI_FAILED;
}
