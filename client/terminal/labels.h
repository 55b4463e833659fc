/* Puts short texts above things, clear of each other and of all that a player must see. */
#ifndef CLIENT_TERMINAL_LABELS_H
#define CLIENT_TERMINAL_LABELS_H

#include "client/terminal/skin.h"

enum { LABELS_MAX = 512 };

/* Set `easel` and `relief`, and leave the rest zero. Areas are dots from the map's corner. */
typedef struct Labels {
    const Easel *easel;
    const Relief *relief;
    Area taken[LABELS_MAX];
    size_t count;
} Labels;

/* Keeps labels off an area, as they keep off ledges and hazards. */
void labels_avoid(Labels *labels, Area area);

/* Writes `text` above an area, or a little higher, or nowhere if there is no room. */
void labels_put(Labels *labels, Area area, Pen pen, const char *text);

#endif
