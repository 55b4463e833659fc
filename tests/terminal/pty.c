#include "tests/terminal/pty.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { VARIABLES_MAX = 1024 };

static bool has_variable(const char *const *list, const char *entry)
{
    while (*list && strncmp(*list, entry, strcspn(entry, "=") + 1) != 0) {
        list++;
    }
    return *list;
}

static void add_variables(const char **list, const char *const *more, const char *const *except)
{
    size_t count = 0;
    while (list[count]) {
        count++;
    }
    for (; more && *more; more++) {
        if (!has_variable(list, *more) && !(except && has_variable(except, *more))) {
            assert_true(count + 1 < VARIABLES_MAX);
            list[count++] = *more;
        }
    }
}

/* It is made before the fork. A child may not allocate, since another of the test's threads may
 * have held the allocator's lock. */
static void make_environment(const char *list[VARIABLES_MAX], const char *const *variables)
{
    static char state[PATH_MAX];
    static unsigned count;
    snprintf(state, sizeof state, "XDG_STATE_HOME=%s-%u", scratch_path("pty-state"), count++);
    add_variables(list, variables, NULL);
    add_variables(list, ARGS("TERM=xterm-256color", "LC_ALL=C.UTF-8", "USER=ada", state), NULL);
    add_variables(list, (const char *const *)environ, ARGS("NO_COLOR=", "COLORTERM="));
}

static void run_job(const char *const *environment, const char *const *argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(STDIN_FILENO, getpid());
    signal(SIGTTOU, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    execve(argv[0], (char *const *)argv, (char *const *)environment);
    _exit(127);
}

/* A job can only be stopped if it has a parent in its session, as a shell is. */
static void run_shell(const Pty *pty, int report, const char *const *environment,
                      const char *const *argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        dup2(pty->slave, fd);
    }
    close(pty->master);
    pid_t job = fork();
    if (job < 0) {
        _exit(126); /* the test then fails, since it reads no process id */
    }
    if (job == 0) {
        run_job(environment, argv);
    }
    signal(SIGHUP, SIG_IGN);
    int status = 0;
    if (write(report, &job, sizeof job) < 0 || waitpid(job, &status, 0) < 0) {
        _exit(126);
    }
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

void pty_start(Pty *pty, const char *const *variables, const char *const *argv)
{
    int report[2];
    const char *environment[VARIABLES_MAX] = {0};
    make_environment(environment, variables);
    *pty = (Pty){posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)};
    assert_true(pty->master >= 0 && unlockpt(pty->master) == 0 && pipe2(report, O_CLOEXEC) == 0);
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(tcgetattr(pty->slave, &pty->original), 0);
    emulator_open(&pty->emulator, 80, 24);
    pty_resize(pty, 80, 24);
    pty->shell = fork();
    assert_true(pty->shell >= 0);
    if (pty->shell == 0) {
        run_shell(pty, report[1], environment, argv);
    }
    close(report[1]);
    assert_int_equal(read(report[0], &pty->job, sizeof pty->job), sizeof pty->job);
    close(report[0]);
}

void pty_close(Pty *pty)
{
    if (pty->shell > 0) {
        kill(pty->shell, SIGKILL);
        waitpid(pty->shell, NULL, 0);
    }
    if (pty->emulator.vterm) {
        close(pty->master);
        close(pty->slave);
        emulator_close(&pty->emulator);
    }
    *pty = (Pty){0};
}

void pty_type(Pty *pty, const char *keys)
{
    pty->next_tap = 0;
    assert_int_equal(write(pty->master, keys, strlen(keys)), strlen(keys));
}

bool pty_tap(Pty *pty, const char *keys)
{
    if (clock_now() >= pty->next_tap || strcmp(keys, pty->tapped) != 0) {
        pty_type(pty, keys);
        pty->tapped = keys;
        pty->next_tap = clock_now() + 5 * SECOND;
    }
    return true;
}

void pty_resize(Pty *pty, int columns, int rows)
{
    vterm_set_size(pty->emulator.vterm, rows, columns);
    struct winsize size = {(unsigned short)rows, (unsigned short)columns};
    assert_int_equal(ioctl(pty->master, TIOCSWINSZ, &size), 0);
}

static bool read_some(Pty *pty, int patience_ms)
{
    char bytes[16384];
    bool ready = poll(&(struct pollfd){pty->master, POLLIN}, 1, patience_ms) > 0;
    ssize_t size = ready ? read(pty->master, bytes, sizeof bytes) : 0;
    if (size > 0) {
        emulator_feed(&pty->emulator, bytes, (size_t)size);
    }
    return size > 0;
}

/* Whether `last` was sent more recently than `first`, or neither ever was. */
static bool ends_with_last(const Pty *pty, const char *first, const char *last)
{
    const char *fed = buffer_text(&pty->emulator.fed);
    for (size_t at = pty->emulator.fed.size; at-- > 0;) {
        if (fed[at] == '\x1b' && strncmp(fed + at, last, strlen(last)) == 0) {
            return true;
        }
        if (fed[at] == '\x1b' && strncmp(fed + at, first, strlen(first)) == 0) {
            return false;
        }
    }
    return true;
}

void pty_pump(Pty *pty, HoistTime deadline, const char *awaited)
{
    do {
        if (clock_now() > deadline) {
            fputs(emulator_text(&pty->emulator), stderr); /* cmocka would cut it short */
            fail_msg("waited in vain for %s", awaited);
        }
        read_some(pty, 20);
    } while (!ends_with_last(pty, "\x1b[?2026h", "\x1b[?2026l") && process_state(pty->job) != 'X');
}

bool pty_shows(Pty *pty, const char *text)
{
    return strstr(emulator_text(&pty->emulator), text);
}

bool pty_was_sent(const Pty *pty, const char *bytes)
{
    return strstr(buffer_text(&pty->emulator.fed), bytes);
}

bool pty_is_restored(Pty *pty)
{
    struct termios now;
    assert_int_equal(tcgetattr(pty->slave, &now), 0);
    return now.c_lflag == pty->original.c_lflag && now.c_iflag == pty->original.c_iflag &&
           now.c_oflag == pty->original.c_oflag && !(fcntl(pty->slave, F_GETFL) & O_NONBLOCK) &&
           !pty->emulator.alternate && !pty->emulator.cursor_hidden &&
           ends_with_last(pty, "\x1b[>15u", "\x1b[<u") &&
           ends_with_last(pty, "\x1b[?7l", "\x1b[?7h") &&
           ends_with_last(pty, "\x1b[?1004h", "\x1b[?1004l") &&
           ends_with_last(pty, "\x1b[?2004h", "\x1b[?2004l");
}

void pty_drain(Pty *pty)
{
    while (process_state(pty->job) == 'X' && read_some(pty, 0)) {
    }
}

int pty_wait(Pty *pty)
{
    int status = 0;
    pty_await(pty, waitpid(pty->shell, &status, WNOHANG) == pty->shell);
    pty->shell = 0;
    pty_drain(pty);
    return WEXITSTATUS(status);
}
