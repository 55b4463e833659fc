/* A terminal in memory (libvterm), to read a screen as a person would see it. */
#ifndef TESTS_TERMINAL_EMULATOR_H
#define TESTS_TERMINAL_EMULATOR_H

#include <vterm.h>

#include "shared/base/buffer.h"

typedef struct Emulator {
    VTerm *vterm;
    VTermScreen *screen;
    bool alternate, cursor_hidden;
    Buffer fed;  /* every byte so far */
    Buffer text; /* what emulator_text last returned */
} Emulator;

void emulator_open(Emulator *emulator, int columns, int rows);
void emulator_close(Emulator *emulator);

void emulator_feed(Emulator *emulator, const void *bytes, size_t size);

/* The screen, a line for each row. It lasts until the next call. */
const char *emulator_text(Emulator *emulator);

VTermScreenCell emulator_cell(const Emulator *emulator, int column, int row);

/* Where an ASCII text first is on the screen, or a column of -1. */
VTermPos emulator_find(const Emulator *emulator, const char *text);

#endif
