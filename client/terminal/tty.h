/* The terminal device: takes it over, writes to it without waiting, and always gives it back, even
 * from a crash. A process has one. */
#ifndef CLIENT_TERMINAL_TTY_H
#define CLIENT_TERMINAL_TTY_H

#include <stdbool.h>
#include <uv.h>

/* Returns a descriptor for the terminal that does not block, or a libuv error. */
int tty_open(uv_loop_t *loop);

/* Gives the terminal back if it is taken, and closes the descriptor. */
void tty_close(void);

/* Stops the process for as long as it is a job in the background. */
void tty_await_foreground(void);

/* Switches to raw input and the alternate screen, and asks for key releases. */
void tty_take(void);

/* Undoes all that tty_take did. */
void tty_give_back(void);

/* The terminal's size, or 80 by 24 if it does not say. */
void tty_size(int *columns, int *rows);

/* The sequence that makes the terminal send typed text, or else key presses and releases. */
const char *tty_typing_sequence(bool typing);

#endif
