/* The map's terrain at each dot in and around the camera's window. Tiles, off-grid rectangles and
 * slopes are merged here, so they are drawn alike. */
#ifndef CLIENT_TERMINAL_RASTER_H
#define CLIENT_TERMINAL_RASTER_H

#include "client/terminal/camera.h"
#include "client/terminal/surface.h"

/* Where two meet, the later one is drawn. */
typedef enum DotKind {
    DOT_AIR,
    DOT_RUNG,  /* of a ladder */
    DOT_RAIL,  /* likewise */
    DOT_LEDGE, /* only the top edge of what is one-way */
    DOT_SOLID,
    DOT_HAZARD,
    DOT_BEYOND /* past the walls at the map's sides */
} DotKind;

typedef struct Dot {
    uint8_t kind;    /* a DotKind */
    uint8_t surface; /* a Surface */
    int8_t tilt;     /* on the edge of a slope, -1 if that rises to the right and 1 if it falls */
} Dot;

enum { RASTER_MARGIN = 12 /* dots around the window that can be asked about */ };

typedef struct Raster {
    Area area;
    Dot *dots;
    size_t capacity;
} Raster;

/* False if memory ran out. */
bool raster_fill(Raster *raster, const HoistMap *map, const Camera *camera);
void raster_free(Raster *raster);

/* `x` and `y` are dots from the map's corner. */
Dot raster_dot(const Raster *raster, int x, int y);

static inline DotKind raster_kind(const Raster *raster, int x, int y)
{
    return raster_dot(raster, x, y).kind;
}

/* How many dots of the same kind lie next to this one, upward (-1) or downward (1), counting no
 * farther than `limit`. */
int raster_run(const Raster *raster, int x, int y, int direction, int limit);

#endif
