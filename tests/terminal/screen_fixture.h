/* A local world, drawn by the terminal client into an emulated terminal. */
#ifndef TESTS_TERMINAL_SCREEN_FIXTURE_H
#define TESTS_TERMINAL_SCREEN_FIXTURE_H

#include "client/terminal/display.h"
#include "client/terminal/painter.h"
#include "client/terminal/ui.h"
#include "tests/terminal/emulator.h"
#include "tests/terminal/local_world.h"

static const Display monochrome = {DEPTH_NONE, true};
static const Display full_color = {DEPTH_TRUE, true};

typedef struct ScreenFixture {
    Emulator emulator;
    Canvas canvas;
    Painter painter;
    Ui ui;
    LocalWorld local;
} ScreenFixture;

extern ScreenFixture screen;

void screen_open(Display display, int columns, int rows);

/* Frees it all. It serves as a test's teardown. */
int screen_close(void **state);

/* Draws the world on the canvas. */
void screen_draw(void);

/* Sends the canvas to the terminal. Returns the number of bytes that the frame took. */
size_t screen_paint(void);

/* Does both, and returns the terminal's text. */
const char *screen_show(void);

/* The first dot of this colour, row by row. */
VTermPos screen_find_dot(Color color);

#endif
