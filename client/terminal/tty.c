#include "client/terminal/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

#include "shared/base/macros.h"

enum { LARGEST_SIDE = 1000 /* cells */, WRITE_TIMEOUT_MS = 500 };

static const char take_sequence[] = "\x1b[?1049h" /* the alternate screen */
                                    "\x1b[?25l"   /* no cursor */
                                    "\x1b[?7l"    /* no wrapping */
                                    "\x1b[?1004h" /* report focus */
                                    "\x1b[?2004h" /* mark pasted text */
                                    "\x1b[>15u" /* kitty: every press and release, and its US key */
                                    "\x1b[?u"   /* kitty: say whether that worked */
                                    "\x1b[2J";

/* A frame may have been cut off anywhere. The first escape ends whatever sequence was open. */
static const char give_back_sequence[] = "\x1b[0m\x1b[?2026l\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?7h"
                                         "\x1b[?25h\x1b[?1049l";

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGQUIT};

/* Global, since a signal handler can reach nothing else. */
static struct {
    uv_tty_t handle;
    int fd;
    volatile sig_atomic_t taken;
    struct sigaction handlers[COUNT_OF(fatal_signals)];
    char crash_stack[64 * 1024]; /* the handler must run when the stack has overflowed, too */
} tty;

/* If the terminal is not reading, its pending output is discarded so that these bytes fit. */
static void write_all(const char *bytes, size_t size)
{
    for (bool dropped = false; size > 0;) {
        ssize_t written = write(tty.fd, bytes, size);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EAGAIN && errno != EINTR) {
            return;
        } else if (poll(&(struct pollfd){tty.fd, POLLOUT}, 1, WRITE_TIMEOUT_MS) == 0) {
            if (dropped) {
                return;
            }
            dropped = true;
            tcflush(tty.fd, TCOFLUSH);
        }
    }
}

void tty_await_foreground(void)
{
    tcdrain(tty.fd); /* in the background, this stops the process with SIGTTOU */
}

void tty_take(void)
{
    tty.taken = true;
    uv_tty_set_mode(&tty.handle, UV_TTY_MODE_IO);
    write_all(take_sequence, sizeof take_sequence - 1);
}

static void leave_screen(void)
{
    write_all(give_back_sequence, sizeof give_back_sequence - 1);
    tcflush(tty.fd, TCIFLUSH); /* keys meant for the game must not reach the shell */
}

void tty_give_back(void)
{
    if (tty.taken) {
        leave_screen();
        uv_tty_set_mode(&tty.handle, UV_TTY_MODE_NORMAL);
        tty.taken = false;
    }
}

static void restore_handlers(void)
{
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &tty.handlers[i], NULL);
    }
}

static void on_fatal_signal(int number)
{
    if (tty.taken) {
        leave_screen();
        uv_tty_reset_mode(); /* unlike uv_tty_set_mode, this is safe in a signal handler */
        tty.taken = false;
    }
    restore_handlers();
    raise(number);
}

static void catch_fatal_signals(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = tty.crash_stack, .ss_size = sizeof tty.crash_stack}, NULL);
    }
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &action, &tty.handlers[i]);
    }
}

/* Opens the terminal again, since making standard output non-blocking would affect the shell too.
 * After `su`, only /dev/tty may be opened. Returns a descriptor, or a libuv error. */
static int open_device(void)
{
    int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const char *name = ttyname(STDOUT_FILENO);
    int fd = name ? open(name, flags) : -1;
    fd = fd >= 0 ? fd : open("/dev/tty", flags);
    return fd >= 0 ? fd : uv_translate_sys_error(errno);
}

int tty_open(uv_loop_t *loop)
{
    int fd = open_device();
    if (fd < 0) {
        return fd;
    }
    tty.fd = -1;
    int status = uv_tty_init(loop, &tty.handle, fd, 0);
    status = status ? status : uv_fileno((uv_handle_t *)&tty.handle, &tty.fd);
    if (tty.fd != fd) {
        close(fd); /* libuv has failed, or has opened a descriptor of its own */
    }
    if (status) {
        return status;
    }
    catch_fatal_signals();
    return tty.fd;
}

void tty_close(void)
{
    tty_give_back();
    restore_handlers();
    uv_close((uv_handle_t *)&tty.handle, NULL);
}

void tty_size(int *columns, int *rows)
{
    bool known = uv_tty_get_winsize(&tty.handle, columns, rows) == 0 && *columns > 0 && *rows > 0;
    *columns = known ? MIN(*columns, LARGEST_SIDE) : 80;
    *rows = known ? MIN(*rows, LARGEST_SIDE) : 24;
}

const char *tty_typing_sequence(bool typing)
{
    return typing ? "\x1b[=0u" : "\x1b[=15u";
}
