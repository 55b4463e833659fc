/* Sweeps a box through a grid of tiles. All that lies outside the grid is empty. */
#ifndef SIM_GRID_H
#define SIM_GRID_H

#include <hoist/motion.h>

#include "sim/bounds.h"

/* The flags that stop a box which moves down. */
static inline unsigned grid_floor_flags(bool drops)
{
    return drops ? HOIST_TILE_SOLID : HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY;
}

/* How much of `delta` the box can move until it is flush with a tile that has one of `flags`. Tiles
 * that its leading edge is already in do not count, which is all that makes a tile one-way. */
HoistUnits grid_sweep(const HoistGrid *grid, const Bounds *box, Axis axis, HoistUnits delta,
                      unsigned flags);

/* The union of the flags of all tiles that the box overlaps. */
unsigned grid_flags(const HoistGrid *grid, const Bounds *box);

#endif
