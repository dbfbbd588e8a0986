#include "support/program.h"

#include "base/file.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 300, POLL_MICROSECONDS = 2000, CANNOT_RUN = 127 };

static const char *new_capture_file(void)
{
    static int count;
    char name[32];
    snprintf(name, sizeof name, "captured-%d.txt", count++);
    return test_write_bytes(name, "", 0);
}

static const char *read_capture_file(const char *path)
{
    static ARRAY_OF(char *) texts;
    file_bytes file;
    assert_ok(file_read(path, &test_report, &file));
    if (!array_push(&texts, (char *)file.data)) test_stop("out of memory");
    return (char *)file.data;
}

program program_start(const char *const *arguments)
{
    program started = {.out_path = new_capture_file(), .err_path = new_capture_file()};
    fflush(NULL);
    started.pid = fork();
    if (started.pid < 0) test_stop("cannot start %s", arguments[0]);
    if (started.pid > 0) return started;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL); /* a shell makes its background jobs ignore it */
    if (freopen("/dev/null", "r", stdin) && freopen(started.out_path, "w", stdout) &&
        freopen(started.err_path, "w", stderr))
        execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    fflush(stderr);
    _exit(CANNOT_RUN);
}

static void pause_or_give_up(const program *running, double start)
{
    usleep(POLL_MICROSECONDS);
    if (glint_seconds() - start < PATIENCE_SECONDS) return;
    kill(running->pid, SIGKILL);
    waitpid(running->pid, NULL, 0);
    test_stop("the program hangs:\n%s", read_capture_file(running->err_path));
}

/* Leaves the status for program_finish to collect. */
static bool has_ended(const program *running)
{
    siginfo_t ending = {0};
    assert_int_equal(waitid(P_PID, (id_t)running->pid, &ending, WEXITED | WNOHANG | WNOWAIT), 0);
    return ending.si_pid != 0;
}

void program_wait_for_message(const program *running, const char *text)
{
    for (double start = glint_seconds();; pause_or_give_up(running, start)) {
        bool ended = has_ended(running);
        const char *messages = read_capture_file(running->err_path);
        if (strstr(messages, text)) return;
        if (ended) test_stop("the program ended without saying \"%s\":\n%s", text, messages);
    }
}

void program_wait_for_file(const program *running, const char *path)
{
    for (double start = glint_seconds(); access(path, F_OK) != 0; pause_or_give_up(running, start))
        if (has_ended(running)) test_stop("the program ended without writing %s", path);
}

program_result program_finish(program running)
{
    for (double start = glint_seconds(); !has_ended(&running);)
        pause_or_give_up(&running, start);
    int status;
    assert_int_equal(waitpid(running.pid, &status, 0), running.pid);
    return (program_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_capture_file(running.out_path), read_capture_file(running.err_path)};
}
