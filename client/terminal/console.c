#include "client/terminal/console.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include <uv.h>

#include "client/terminal/event_loop.h"
#include "client/terminal/key_decoder.h"
#include "client/terminal/painter.h"
#include "client/terminal/tty.h"
#include "shared/base/error.h"

enum { UPDATE_MS = 4 };

static const HoistTime frame_time = SECOND / HOIST_TICK_RATE;
static const int signal_numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGTSTP, SIGCONT};

typedef struct Console {
    const ConsoleProgram *program;
    HoistError *error;
    int result;
    bool over;
    int fd;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_poll_t input;
    uv_signal_t signals[COUNT_OF(signal_numbers)];
    KeyDecoder decoder;
    bool has_releases, typing; /* the terminal's keyboard mode */
    bool stale;                /* the terminal's size and contents must be refreshed */
    Canvas canvas;
    Painter painter;
    Buffer frame;
    size_t written; /* bytes of the frame */
    HoistTime next_frame;
} Console;

HoistTime console_now(void)
{
    return (HoistTime)(uv_hrtime() / 1000);
}

static void finish(Console *console, int result)
{
    if (!console->over) {
        console->over = true;
        console->result = result;
        uv_stop(&console->loop);
    }
}

/* Returns whether the terminal has taken all of the frame. */
static bool flush_frame(Console *console)
{
    Buffer *frame = &console->frame;
    while (console->written < frame->size) {
        ssize_t size =
            write(console->fd, frame->data + console->written, frame->size - console->written);
        if (size <= 0) {
            return false;
        }
        console->written += (size_t)size;
    }
    buffer_clear(frame);
    console->written = 0;
    return true;
}

static bool reset_canvas(Console *console)
{
    int columns;
    int rows;
    tty_size(&columns, &rows);
    painter_reset(&console->painter);
    console->stale = false;
    return canvas_resize(&console->canvas, columns, rows);
}

static void draw_frame(Console *console, HoistTime now)
{
    const ConsoleProgram *program = console->program;
    bool typing = program->typing && *program->typing;
    if (console->has_releases && typing != console->typing) {
        console->typing = typing;
        buffer_printf(&console->frame, "%s", tty_typing_sequence(typing));
    }
    bool ready = !console->stale || reset_canvas(console);
    if (ready) {
        program->draw(program->user, &console->canvas, now);
        painter_paint(&console->painter, &console->canvas, &console->frame);
    }
    if (!ready || console->frame.failed) {
        finish(console, out_of_memory(console->error));
    }
    console->next_frame = MAX(console->next_frame + frame_time, now + frame_time / 2);
}

static void update(Console *console)
{
    HoistTime now = console_now();
    if (console->over || !console->program->update(console->program->user, now)) {
        finish(console, 0);
    } else if (flush_frame(console) && now >= console->next_frame) {
        draw_frame(console, now);
        flush_frame(console);
    }
}

static void take_terminal(Console *console)
{
    tty_take();
    buffer_clear(&console->frame);
    console->written = 0;
    console->typing = false;
    console->stale = true;
    console->program->key(console->program->user, &(Key){KEY_FOCUS_LOST}, console_now());
}

static void on_signal(uv_signal_t *handle, int number);

static void watch_signals(Console *console)
{
    for (size_t i = 0; i < COUNT_OF(signal_numbers); i++) {
        uv_signal_start(&console->signals[i], on_signal, signal_numbers[i]);
    }
}

/* Stops `whom` as the terminal would have: this process, or with 0 its whole job. Meanwhile every
 * signal has its usual effect, so that the shell's `kill` works on the stopped job. */
static void suspend(Console *console, pid_t whom)
{
    tty_give_back();
    for (size_t i = 0; i < COUNT_OF(signal_numbers); i++) {
        uv_signal_stop(&console->signals[i]);
    }
    kill(whom, SIGTSTP);
    tty_await_foreground();
    watch_signals(console);
    take_terminal(console);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Console *console = handle->loop->data;
    if (number == SIGWINCH) {
        console->stale = true;
    } else if (number == SIGTSTP) {
        suspend(console, getpid());
    } else if (number == SIGCONT) {
        tty_give_back(); /* after SIGSTOP, when the shell has had the terminal */
        take_terminal(console);
    } else {
        finish(console, number);
    }
}

static void handle_key(Console *console, const Key *key, HoistTime now)
{
    uint32_t control = key->control && !key->pasted && key->action == KEY_PRESS ? key->code : 0;
    console->has_releases |= key->code == KEY_HAS_RELEASES;
    if (control == 'c') {
        finish(console, 0);
    } else if (control == 'z') {
        suspend(console, 0);
    } else if (control == 'l') {
        console->stale = true;
    } else {
        console->program->key(console->program->user, key, now);
    }
}

/* Returns whether there was any input. */
static bool read_keys(Console *console)
{
    char bytes[1024];
    ssize_t size = read(console->fd, bytes, sizeof bytes);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) {
        finish(console, SIGHUP);
    }
    HoistTime now = console_now();
    for (ssize_t i = 0; i < size && !console->over; i++) {
        Key key;
        if (key_decode(&console->decoder, bytes[i], now, &key)) {
            handle_key(console, &key, now);
        }
    }
    return size > 0;
}

static void on_input(uv_poll_t *handle, int status, int events)
{
    (void)events;
    Console *console = handle->loop->data;
    if (status < 0) {
        finish(console, SIGHUP);
    } else if (read_keys(console)) {
        update(console);
    }
}

static void on_timer(uv_timer_t *handle)
{
    Console *console = handle->loop->data;
    HoistTime now = console_now();
    Key key;
    if (!read_keys(console) && key_decode_silence(&console->decoder, now, &key)) {
        handle_key(console, &key, now);
    }
    update(console);
    /* libuv counts from when it last woke. After a long update the timer would be due at once,
     * again and again, and signals would never be seen. */
    uv_update_time(handle->loop);
    uv_timer_start(handle, on_timer, UPDATE_MS, 0);
}

/* Returns a libuv status. */
static int run_loop(Console *console)
{
    uv_loop_t *loop = &console->loop;
    int status = 0;
    for (size_t i = 0; i < COUNT_OF(signal_numbers) && !status; i++) {
        status = uv_signal_init(loop, &console->signals[i]);
    }
    status = status ? status : uv_timer_init(loop, &console->timer);
    status = status ? status : uv_poll_init(loop, &console->input, console->fd);
    if (!status) {
        tty_await_foreground();
        watch_signals(console);
        uv_poll_start(&console->input, UV_READABLE, on_input);
        uv_timer_start(&console->timer, on_timer, 0, 0);
        take_terminal(console);
        uv_run(loop, UV_RUN_DEFAULT);
        uv_poll_stop(&console->input);
    }
    return status;
}

/* Returns a libuv status. */
static int run_on_terminal(Console *console)
{
    console->fd = tty_open(&console->loop);
    if (console->fd < 0) {
        return console->fd;
    }
    int status = run_loop(console);
    tty_close();
    return status;
}

int console_run(const ConsoleProgram *program, HoistError *error)
{
    Console console = {program, error, .canvas = {display_detect()}};
    int status = uv_loop_init(&console.loop);
    if (!status) {
        console.loop.data = &console;
        status = run_on_terminal(&console);
        event_loop_close(&console.loop);
    }
    canvas_free(&console.canvas);
    painter_reset(&console.painter);
    buffer_free(&console.frame);
    if (status) {
        return failure(error, HOIST_ERROR_IO, "cannot use the terminal: %s", uv_strerror(status));
    }
    return console.result;
}

void console_pass_on_signal(int result)
{
    if (result > 0) {
        fflush(stdout);
        signal(result, SIG_DFL);
        raise(result);
    }
}
