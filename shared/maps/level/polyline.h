/* Turns a line through several points into terrain: a slope for each segment that slopes, and a
 * rectangle for each that is level. */
#ifndef SHARED_MAPS_LEVEL_POLYLINE_H
#define SHARED_MAPS_LEVEL_POLYLINE_H

#include "shared/maps/level/piece.h"
#include "shared/maps/level/surface_keys.h"

/* Which side of the line is terrain. */
typedef enum PolylineFill {
    FILL_BELOW, /* down to its lowest point: a floor */
    FILL_ABOVE, /* up to its highest point: a ceiling */
    FILL_NONE   /* only the line itself */
} PolylineFill;

/* The terrain of one line, which can be placed many times. */
typedef struct Polyline {
    Surface surface;
    Piece *pieces;
    size_t piece_count; /* 0 if the line makes no terrain */
} Polyline;

/* Cuts a line into its pieces. Its points, which may go either way, are within LIMIT_EXTENT.
 * Returns false if memory ran out. */
bool polyline_create(Polyline *line, const Point *points, size_t count, PolylineFill fill,
                     Surface surface);
void polyline_free(Polyline *line);

/* Adds its pieces to the map, with its points measured from `origin`. */
int polyline_place(MapBuilder *builder, const Polyline *line, Place place, Point origin);

#endif
