/* Turns ellipses and capsules into polygons. */
#ifndef SHARED_MAPS_TILED_CURVES_H
#define SHARED_MAPS_TILED_CURVES_H

#include "shared/maps/tiled/shapes.h"

/* Whether an object is an ellipse or a capsule, with both a width and a height. */
bool curves_is_round(const TiledObject *object);

/* As contour_of_object, for a round object. The corners lie on the curve, and include its four
 * extremes. */
void curves_trace(Contour *contour, const TiledObject *object, Vertex offset);

#endif
