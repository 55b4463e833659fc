/* A grid of character cells to draw on. Drawing is clipped, and no text can put anything but
 * printable characters in it. */
#ifndef CLIENT_TERMINAL_CANVAS_H
#define CLIENT_TERMINAL_CANVAS_H

#include <stddef.h>

#include "client/terminal/color.h"
#include "shared/base/macros.h"

enum {
    STYLE_BOLD = 1,
    STYLE_INVERSE = 2,    /* applies only where there is no colour to set the text apart */
    STYLE_FOREIGN = 4,    /* set by the canvas: terminals may disagree on this character's width */
    STYLE_UPPER_DOT = 8,  /* set by the canvas: the upper half is a dot, in the foreground */
    STYLE_LOWER_DOT = 16, /* likewise the lower half, in the background */
    GLYPH_CAPACITY = 14
};

typedef struct Pen {
    Color foreground, background;
    uint8_t style;
} Pen;

typedef struct Cell {
    Color foreground, background;
    uint8_t style;
    uint8_t width;              /* 1, 2, or 0 for the right half of a wide character */
    char glyph[GLYPH_CAPACITY]; /* a character and its combining marks, padded with NULs */
} Cell;

typedef struct Canvas {
    Display display;
    int columns, rows;
    Cell *cells;
} Canvas;

/* A rectangle of cells or of dots. */
typedef struct Area {
    int x, y, w, h;
} Area;

Area area_intersect(Area a, Area b);

/* Gives the canvas this size, and leaves it blank. False if memory ran out. */
bool canvas_resize(Canvas *canvas, int columns, int rows);
void canvas_free(Canvas *canvas);

/* A canvas that is these rows of another, and shares its cells. */
Canvas canvas_rows(const Canvas *canvas, int first, int count);

/* Puts one narrow character in every cell of `area`. */
void canvas_fill(Canvas *canvas, Area area, Pen pen, const char *glyph);

/* Colours the upper or lower half of a cell: `y` counts half rows. */
void canvas_dot(Canvas *canvas, int x, int y, Color color);

/* Writes what fits in `limit` columns, with an ellipsis if that is not all. Returns the columns
 * that it took. */
int canvas_text(Canvas *canvas, int x, int y, int limit, Pen pen, const char *text);

/* The columns that `text` takes. */
int canvas_measure(const Canvas *canvas, const char *text);

/* Copies the first line of `text` when wrapped at `limit` columns and at newlines, and returns the
 * rest. */
const char *canvas_wrap(const Canvas *canvas, const char *text, int limit, char *line,
                        size_t capacity);

/* Whether the cell has two coloured halves in place of a character: foreground above background. */
static inline bool cell_is_dots(const Cell *cell)
{
    return cell->style & (STYLE_UPPER_DOT | STYLE_LOWER_DOT);
}

#endif
