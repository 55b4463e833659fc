/* Turns canvases into the bytes that take a terminal from one to the next. */
#ifndef CLIENT_TERMINAL_PAINTER_H
#define CLIENT_TERMINAL_PAINTER_H

#include "client/terminal/canvas.h"
#include "shared/base/buffer.h"

/* All zeros is ready, and paints the first frame whole. */
typedef struct Painter {
    Canvas shown; /* its colours are the terminal's own codes */
} Painter;

/* Appends one frame, of only the cells that changed; nothing if none did. */
void painter_paint(Painter *painter, const Canvas *canvas, Buffer *out);

/* Frees its memory. The next frame is painted whole. */
void painter_reset(Painter *painter);

#endif
