/* Lays lines and polygons as terrain: what is level as tiles and rectangles, and the rest as
 * slopes. */
#ifndef SHARED_MAPS_TILED_CONTOUR_TERRAIN_H
#define SHARED_MAPS_TILED_CONTOUR_TERRAIN_H

#include "shared/maps/tiled/collision.h"

/* Lays the compiler's contour. */
int contour_terrain_add(Compiler *compiler, Terrain terrain);

/* Lays the outline of an object that is not a tile. */
int contour_terrain_add_object(Compiler *compiler, const TiledObject *object, Terrain terrain);

/* False once the map has all the slopes that it may have. What slopes after that is laid as the box
 * around it, and the first such gets a warning. */
bool contour_terrain_can_slope(Compiler *compiler);

/* Merges the slopes that continue one another, and hands them to the builder. */
int contour_terrain_finish(Compiler *compiler);

#endif
