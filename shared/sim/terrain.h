/* All of a map that stands still, as a body meets it: the tiles, the off-grid rectangles, and the
 * walls at its left and right edges. The top is open as far as LIMIT_EXTENT. */
#ifndef SHARED_SIM_TERRAIN_H
#define SHARED_SIM_TERRAIN_H

#include "shared/sim/grid.h"
#include "shared/sim/limits.h"
#include "shared/sim/rects.h"

/* How much of `delta` the box can move until it is flush with an edge, or with something that has
 * one of `flags`. */
static inline HoistUnits terrain_sweep(const HoistMap *map, const Bounds *box, Axis axis,
                                       HoistUnits delta, unsigned flags)
{
    if (axis == AXIS_X) {
        delta = CLAMP(delta, -box->min[AXIS_X], map->index->width - box->max[AXIS_X]);
    } else if (delta < 0) {
        delta = MAX(delta, -LIMIT_EXTENT - box->min[AXIS_Y]);
    }
    delta = grid_sweep(&map->index->grid, box, axis, delta, flags);
    return map->rect_count > 0 && delta != 0 ? rects_sweep(map, box, axis, delta, flags) : delta;
}

/* The union of the flags of all that the box overlaps. */
static inline unsigned terrain_flags(const HoistMap *map, const Bounds *box)
{
    return grid_flags(&map->index->grid, box) | (map->rect_count > 0 ? rects_flags(map, box) : 0);
}

/* Whether a body may have this size. */
bool terrain_allows_size(const HoistMap *map, HoistUnits w, HoistUnits h);

/* Whether a body may be here, solids aside. The values need not be trusted. */
bool terrain_allows_box(const HoistMap *map, HoistBox box);

/* Nudges a box of an allowed size, from anywhere, inside the edges and out of any solid that it
 * pokes into. Returns false if it is buried or does not fit; it is then only inside the edges. */
bool terrain_find_space(const HoistMap *map, HoistBox *box);

#endif
