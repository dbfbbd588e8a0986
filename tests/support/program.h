/* Running programs as a user would, with no shell between. */
#ifndef GLINT_TESTS_PROGRAM_H
#define GLINT_TESTS_PROGRAM_H

#include "support/test.h"

#include <sys/types.h>

typedef struct program_result {
    int status;            /* the exit status, or 128 plus the signal that ended it */
    const char *out, *err; /* standard output and error; they last until the test program ends */
} program_result;

typedef struct program {
    pid_t pid;
    const char *out_path, *err_path;
} program;

/* `arguments` starts with the program's path or name, and ends with NULL. The program is killed if the test dies. */
program program_start(const char *const *arguments);

/* These kill the program and fail the test if they have waited for five minutes. */
void program_wait_for_message(const program *running, const char *text); /* on standard error */
void program_wait_for_file(const program *running, const char *path);
program_result program_finish(program running);

#define start_program(...) program_start((const char *const[]){__VA_ARGS__, NULL})
#define run_program(...) program_finish(start_program(__VA_ARGS__))
#define start_glint(...) start_program(GLINT_PROGRAM, __VA_ARGS__)
#define run_glint(...) run_program(GLINT_PROGRAM, __VA_ARGS__)

/* Shows the program's output if its status is another. */
#define assert_status(result, expected)                                                               \
    do {                                                                                              \
        program_result result_ = (result);                                                            \
        if (result_.status != (expected))                                                             \
            test_stop("status %d, not %d\n%s%s", result_.status, expected, result_.out, result_.err); \
    } while (0)

#endif
