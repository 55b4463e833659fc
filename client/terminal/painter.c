#include "client/terminal/painter.h"

#include <string.h>

/* The terminal's state while a frame is written. */
typedef struct PaintState {
    Buffer *out;
    ColorDepth depth;
    bool begun;
    int x, y; /* of the cursor, or -1 if that is not known */
    Pen pen;
} PaintState;

static const Pen plain_pen = {COLOR_CLEAR, COLOR_CLEAR, 0};

/* Dots use the foreground colour where possible. Some terminals have fewer background colours, and
 * text copied from the screen has none. */
static Cell block_for(const Cell *dots)
{
    if (!(dots->style & STYLE_UPPER_DOT)) {
        return (Cell){dots->background, dots->foreground, 0, 1, "▄"};
    }
    if ((dots->style & STYLE_LOWER_DOT) && dots->foreground == dots->background) {
        return (Cell){dots->foreground, dots->background, 0, 1, "█"};
    }
    return (Cell){dots->foreground, dots->background, 0, 1, "▀"};
}

/* Converts a cell to the terminal's colour codes, so cells that look alike compare equal. */
static Cell reduce(const Cell *cell, ColorDepth depth)
{
    Cell shown = *cell;
    shown.foreground = color_code(cell->foreground, depth);
    shown.background = color_code(cell->background, depth);
    if (depth == DEPTH_NONE) {
        return shown;
    }
    shown.style &= (uint8_t)~STYLE_INVERSE;
    if (cell_is_dots(cell)) {
        return block_for(&shown);
    }
    return strcmp(cell->glyph, " ") == 0 ? (Cell){COLOR_CLEAR, shown.background, 0, 1, " "} : shown;
}

static bool is_same(const Cell *a, const Cell *b)
{
    return a->foreground == b->foreground && a->background == b->background &&
           a->style == b->style && a->width == b->width &&
           memcmp(a->glyph, b->glyph, GLYPH_CAPACITY) == 0;
}

/* `layer` is 30 for the foreground, and 40 for the background. */
static void set_color(PaintState *state, unsigned layer, Color *current, uint32_t code)
{
    if (state->depth == DEPTH_NONE || code == COLOR_CLEAR || code == *current) {
        return;
    }
    *current = code;
    if (state->depth == DEPTH_TRUE) {
        buffer_printf(state->out, "\x1b[%u;2;%u;%u;%um", layer + 8, code >> 16, code >> 8 & 0xff,
                      code & 0xff);
    } else if (state->depth == DEPTH_256) {
        buffer_printf(state->out, "\x1b[%u;5;%um", layer + 8, code);
    } else {
        buffer_printf(state->out, "\x1b[%um", layer + code % 8 + (code >= ANSI_BRIGHT ? 60 : 0));
    }
}

static void set_pen(PaintState *state, const Cell *cell)
{
    uint8_t style = cell->style & (STYLE_BOLD | STYLE_INVERSE);
    if (style != state->pen.style) {
        buffer_printf(state->out, "\x1b[0%s%sm", style & STYLE_BOLD ? ";1" : "",
                      style & STYLE_INVERSE ? ";7" : "");
        state->pen = plain_pen;
        state->pen.style = style;
    }
    set_color(state, 30, &state->pen.foreground, cell->foreground);
    set_color(state, 40, &state->pen.background, cell->background);
}

static void paint_cell(PaintState *state, int x, int y, const Cell *cell)
{
    if (!state->begun) {
        state->begun = true;
        buffer_printf(state->out, "\x1b[?2026h\x1b[0m");
    }
    if (x != state->x || y != state->y) {
        buffer_printf(state->out, "\x1b[%d;%dH", y + 1, x + 1);
    }
    set_pen(state, cell);
    buffer_append(state->out, cell->glyph, strlen(cell->glyph));
    state->x = cell->style & STYLE_FOREIGN ? -1 : x + cell->width;
    state->y = y;
}

void painter_paint(Painter *painter, const Canvas *canvas, Buffer *out)
{
    Canvas *shown = &painter->shown;
    bool whole = shown->columns != canvas->columns || shown->rows != canvas->rows;
    if (whole && !canvas_resize(shown, canvas->columns, canvas->rows)) {
        out->failed = true;
        return;
    }
    PaintState state = {out, canvas->display.depth, false, -1, -1, plain_pen};
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        Cell cell = reduce(&canvas->cells[i], state.depth);
        if (cell.width > 0 && (whole || !is_same(&cell, &shown->cells[i]))) {
            paint_cell(&state, i % canvas->columns, i / canvas->columns, &cell);
        }
        shown->cells[i] = cell;
    }
    if (state.begun) {
        buffer_printf(out, "\x1b[0m\x1b[?2026l");
    }
}

void painter_reset(Painter *painter)
{
    canvas_free(&painter->shown);
}
