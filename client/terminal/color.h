/* Colours, and the nearest that a terminal with fewer of them has. */
#ifndef CLIENT_TERMINAL_COLOR_H
#define CLIENT_TERMINAL_COLOR_H

#include <stdint.h>

#include "client/terminal/display.h"

/* 0xRRGGBB in the low 24 bits, and above them the ANSI colour to use on a 16-colour terminal. Each
 * colour names its own, since the nearest of 16 would make different things look the same. */
typedef uint32_t Color;

enum {
    ANSI_BLACK,
    ANSI_RED,
    ANSI_GREEN,
    ANSI_YELLOW,
    ANSI_BLUE,
    ANSI_MAGENTA,
    ANSI_CYAN,
    ANSI_WHITE,
    ANSI_BRIGHT /* added to any of those */
};

#define COLOR(rgb, ansi) ((Color)(ansi) << 24 | (rgb))

/* As a background: whatever is there already. */
#define COLOR_CLEAR UINT32_MAX

/* A map's own 0xRRGGBB, made light enough to see against the sky. */
Color color_from_map(uint32_t rgb);

/* `from`, moved `percent` of the way to `to`. Among 16 colours it is still `from`. */
Color color_mix(Color from, Color to, int percent);

/* The colour, made dark enough for light text to be read on. */
Color color_behind_text(Color color);

/* The terminal's code for it: 0xRRGGBB, an index below 256 or 16, or 0 with no colour. */
uint32_t color_code(Color color, ColorDepth depth);

#endif
