/* All that is around a box, with each tile, rectangle, platform and slope seen as one kind of
 * piece. It is slower than terrain.h, and serves where the shape or material of a piece matters. */
#ifndef SHARED_SIM_OBSTACLES_H
#define SHARED_SIM_OBSTACLES_H

#include "shared/sim/platforms.h"
#include "shared/sim/slope.h"

/* Any part may be left out. */
typedef struct Obstacles {
    const Grid *grid;
    const HoistMap *map;     /* for its shapes, its materials and its edges */
    const Nearby *platforms; /* of that map, as they are at the end of the tick */
    const HoistBox *solids;
    const HoistSlope *slopes;
    size_t solid_count, slope_count;
    int32_t max_gradient; /* of a walkable slope */
    unsigned floors;      /* the flags of the pieces that hold the box up */
} Obstacles;

static inline Obstacles obstacles_of_map(const HoistMap *map, const Nearby *platforms, bool drops)
{
    return (Obstacles){.grid = &map->index->grid,
                       .map = map,
                       .platforms = platforms,
                       .max_gradient = map->index->max_gradient,
                       .floors = grid_floor_flags(drops)};
}

typedef void PieceVisitor(void *user, const HoistSlope *piece);

/* Visits each piece with a flag of `floors` whose bounds overlap the area. No outcome may depend on
 * their order. */
void obstacles_visit(const Obstacles *obstacles, Bounds area, PieceVisitor *visit, void *user);

/* How much of `delta` the box can move. One-way pieces stop only a move down. */
HoistUnits obstacles_sweep(const Obstacles *obstacles, Bounds box, Axis axis, HoistUnits delta);

#endif
