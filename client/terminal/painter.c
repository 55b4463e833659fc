#include "client/terminal/painter.h"

#include <string.h>

/* Where the terminal is in a frame. */
typedef struct Brush {
    Buffer *out;
    ColorDepth depth;
    bool begun;
    int x, y; /* of the cursor, or -1 if that is not known */
    Pen pen;
} Brush;

static const Pen plain_pen = {COLOR_CLEAR, COLOR_CLEAR, 0};

/* Dots are put in ink wherever they can be. Some terminals have fewer colours for the paper, and a
 * copy of the screen as text has none. */
static Cell block_for(const Cell *dots)
{
    if (!(dots->style & STYLE_UPPER_DOT)) {
        return (Cell){dots->paper, dots->ink, 0, 1, "▄"};
    }
    if ((dots->style & STYLE_LOWER_DOT) && dots->ink == dots->paper) {
        return (Cell){dots->ink, dots->paper, 0, 1, "█"};
    }
    return (Cell){dots->ink, dots->paper, 0, 1, "▀"};
}

/* The cell as the terminal has it, so that cells that look the same are the same. */
static Cell reduce(const Cell *cell, ColorDepth depth)
{
    Cell shown = *cell;
    shown.ink = color_code(cell->ink, depth);
    shown.paper = color_code(cell->paper, depth);
    if (depth == DEPTH_NONE) {
        return shown;
    }
    shown.style &= (uint8_t)~STYLE_INVERSE;
    if (cell_is_dots(cell)) {
        return block_for(&shown);
    }
    return strcmp(cell->glyph, " ") == 0 ? (Cell){COLOR_CLEAR, shown.paper, 0, 1, " "} : shown;
}

static bool is_same(const Cell *a, const Cell *b)
{
    return a->ink == b->ink && a->paper == b->paper && a->style == b->style &&
           a->width == b->width && memcmp(a->glyph, b->glyph, GLYPH_CAPACITY) == 0;
}

/* `layer` is 30 for the ink, and 40 for the paper. */
static void set_color(Brush *brush, unsigned layer, Color *current, uint32_t code)
{
    if (brush->depth == DEPTH_NONE || code == COLOR_CLEAR || code == *current) {
        return;
    }
    *current = code;
    if (brush->depth == DEPTH_TRUE) {
        buffer_printf(brush->out, "\x1b[%u;2;%u;%u;%um", layer + 8, code >> 16, code >> 8 & 0xff,
                      code & 0xff);
    } else if (brush->depth == DEPTH_256) {
        buffer_printf(brush->out, "\x1b[%u;5;%um", layer + 8, code);
    } else {
        buffer_printf(brush->out, "\x1b[%um", layer + code % 8 + (code >= ANSI_BRIGHT ? 60 : 0));
    }
}

static void set_pen(Brush *brush, const Cell *cell)
{
    uint8_t style = cell->style & (STYLE_BOLD | STYLE_INVERSE);
    if (style != brush->pen.style) {
        buffer_printf(brush->out, "\x1b[0%s%sm", style & STYLE_BOLD ? ";1" : "",
                      style & STYLE_INVERSE ? ";7" : "");
        brush->pen = plain_pen;
        brush->pen.style = style;
    }
    set_color(brush, 30, &brush->pen.ink, cell->ink);
    set_color(brush, 40, &brush->pen.paper, cell->paper);
}

static void paint_cell(Brush *brush, int x, int y, const Cell *cell)
{
    if (!brush->begun) {
        brush->begun = true;
        buffer_printf(brush->out, "\x1b[?2026h\x1b[0m");
    }
    if (x != brush->x || y != brush->y) {
        buffer_printf(brush->out, "\x1b[%d;%dH", y + 1, x + 1);
    }
    set_pen(brush, cell);
    buffer_append(brush->out, cell->glyph, strlen(cell->glyph));
    brush->x = cell->style & STYLE_FOREIGN ? -1 : x + cell->width;
    brush->y = y;
}

void painter_paint(Painter *painter, const Canvas *canvas, Buffer *out)
{
    Canvas *shown = &painter->shown;
    bool whole = shown->columns != canvas->columns || shown->rows != canvas->rows;
    if (whole && !canvas_resize(shown, canvas->columns, canvas->rows)) {
        out->failed = true;
        return;
    }
    Brush brush = {out, canvas->display.depth, false, -1, -1, plain_pen};
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        Cell cell = reduce(&canvas->cells[i], brush.depth);
        if (cell.width > 0 && (whole || !is_same(&cell, &shown->cells[i]))) {
            paint_cell(&brush, i % canvas->columns, i / canvas->columns, &cell);
        }
        shown->cells[i] = cell;
    }
    if (brush.begun) {
        buffer_printf(out, "\x1b[0m\x1b[?2026l");
    }
}

void painter_reset(Painter *painter)
{
    canvas_free(&painter->shown);
}
