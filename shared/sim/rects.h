/* Sweeps a box through a map's off-grid rectangles, as grid.h does through its tiles. */
#ifndef SHARED_SIM_RECTS_H
#define SHARED_SIM_RECTS_H

#include "shared/sim/map_index.h"

/* How much of `delta` the box can move until it is flush with one that has any of `flags`. */
HoistUnits rects_sweep(const HoistMap *map, const Bounds *box, Axis axis, HoistUnits delta,
                       unsigned flags);

/* The union of the flags of all that the box overlaps. */
unsigned rects_flags(const HoistMap *map, const Bounds *box);

#endif
