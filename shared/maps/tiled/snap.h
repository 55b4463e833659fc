/* Tidies a tile's shape that was traced with a mouse. Such a shape misses the tile's edges by a
 * little, and a body snags on any step between two tiles. */
#ifndef SHARED_MAPS_TILED_SNAP_H
#define SHARED_MAPS_TILED_SNAP_H

#include "shared/maps/tiled/shapes.h"

/* Moves corners that are nearly on an edge of the tile onto it, and levels a side that crosses the
 * whole tile and is nearly level. What lies on whole pixels is taken to be meant. */
void snap_to_tile(Contour *contour, Vertex size);

#endif
