/* Results and messages. The library never prints or exits. */
#ifndef GLINT_BASE_H
#define GLINT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum glint_result {
    GLINT_OK,
    GLINT_ERROR_INPUT,  /* a bad file or argument, or input past a limit */
    GLINT_ERROR_MEMORY, /* host memory ran out */
    GLINT_ERROR_DEVICE, /* no device, a lost one, or too little memory on it */
    GLINT_ERROR_OUTPUT, /* a file could not be written */
    GLINT_CANCELLED,    /* by a callback */
} glint_result;

/* Where a call explains itself. Its texts are single lines of UTF-8 with no control codes. One thread at a time. */
typedef struct glint_report {
    void (*note)(void *user, const char *text); /* choices made and things skipped; may be NULL */
    void *user;
    char error[1024];                              /* why the last failed call failed */
    void (*opening)(void *user, const char *path); /* each input file as it is named, even if missing; may be NULL */
    /* May be NULL. A renderer asks between its short steps; a cancelled advance needs a restart. */
    bool (*should_cancel)(void *user);
} glint_report;

typedef struct glint_vec3 {
    double x, y, z;
} glint_vec3;

/* Replaces control codes and broken UTF-8 with '?', so that text from a file is safe to print. */
void glint_make_printable(char *text);

/* Finds what would stop a file from being written, short of a full disk. Changes no file. */
glint_result glint_check_writable(const char *path, glint_report *report);

/* Seconds on a steady clock. */
double glint_seconds(void);

const char *glint_version(void);

#ifdef __cplusplus
}
#endif
#endif
