/* Places short texts above things, without covering each other, bodies, ledges or hazards. */
#ifndef CLIENT_TERMINAL_LABELS_H
#define CLIENT_TERMINAL_LABELS_H

#include "client/terminal/renderer.h"

enum { LABELS_MAX = 512 };

/* Set `target` and `raster`, and leave the rest zero. Areas are in dots from the map's corner.
 */
typedef struct Labels {
    const DrawTarget *target;
    const Raster *raster;
    Area taken[LABELS_MAX];
    size_t count;
} Labels;

/* Keeps labels off an area, as they keep off ledges and hazards. */
void labels_avoid(Labels *labels, Area area);

/* Writes `text` above an area, or a little higher, or nowhere if there is no space. */
void labels_put(Labels *labels, Area area, Pen pen, const char *text);

#endif
