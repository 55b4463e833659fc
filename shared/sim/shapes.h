/* Sweeps a box through the terrain that is off the grid, as grid.h does through the tiles. The
 * shapes are the map's rectangles, its slopes, and the tops of its ladders. */
#ifndef SHARED_SIM_SHAPES_H
#define SHARED_SIM_SHAPES_H

#include "shared/sim/map_index.h"

/* How much of `delta` the box can move until it is flush with one that has any of `flags`. */
HoistUnits shapes_sweep(const HoistMap *map, const Bounds *box, Axis axis, HoistUnits delta,
                        unsigned flags);

/* The union of the flags of all that the box overlaps. */
unsigned shapes_flags(const HoistMap *map, const Bounds *box);

/* Whether the bounds of any slope overlap the area. */
bool shapes_have_slope(const HoistMap *map, Bounds area);

#endif
