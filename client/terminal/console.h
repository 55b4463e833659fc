/* The loop of a full-screen program: keys in, frames out, resizes and signals. A terminal that
 * cannot keep up gets fewer frames, and never holds up the program. */
#ifndef CLIENT_TERMINAL_CONSOLE_H
#define CLIENT_TERMINAL_CONSOLE_H

#include "client/terminal/canvas.h"
#include "client/terminal/key.h"

typedef struct ConsoleProgram {
    void *user;
    /* Gets every key but Ctrl-C, Ctrl-Z and Ctrl-L. */
    void (*key)(void *user, const Key *key, HoistTime now);
    /* Runs after keys, and at least twice a frame. Returns false to end. */
    bool (*update)(void *user, HoistTime now);
    /* Draws every cell. */
    void (*draw)(void *user, Canvas *canvas, HoistTime now);
    const bool *typing; /* if not NULL: whether the program wants text, and not key releases */
} ConsoleProgram;

/* Runs the program, and gives the terminal back. Returns 0, the number of the signal that ended
 * it, or a negative HoistStatus. */
int console_run(const ConsoleProgram *program, HoistError *error);

/* Call it with what console_run returned, after cleaning up: if that is a signal, the process
 * ends by it, as its parent expects. */
void console_pass_on_signal(int result);

/* The time, on the clock that programs are given. */
HoistTime console_now(void);

#endif
