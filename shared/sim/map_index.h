/* What the simulation works out from a map once: the platforms' routes, and what lies where. */
#ifndef SHARED_SIM_MAP_INDEX_H
#define SHARED_SIM_MAP_INDEX_H

#include "shared/sim/area_index.h"
#include "shared/sim/grid.h"
#include "shared/sim/route.h"

/* The id of a touchable that is no object, but an area with hazards in it. */
#define TOUCHABLE_HAZARD UINT32_MAX

/* The most parts that a tick is cut into, to avoid a crush. Each may round a push up by a unit. */
enum { FINEST_SLICES = 256 };

struct MapIndex {
    Grid grid;
    HoistUnits width, height; /* of the grid */
    HoistUnits max_carry;     /* the farthest that platforms move a body in a tick, on each axis */
    HoistUnits search_margin; /* how far around itself a body normally looks for platforms */
    HoistUnits run_acceleration; /* the speed that one tick of running adds */
    HoistUnits tick_gravity;     /* the speed that one tick of gravity adds */
    Route *routes;               /* one for each platform */
    Leg *legs;                   /* of all the routes */
    uint32_t *spawns;            /* indexes of objects, in the order of the file */
    uint32_t spawn_count;
    AreaIndex platforms;        /* by the area that their routes cover */
    AreaIndex platforms_coarse; /* the same, for large areas */
    AreaIndex rects;            /* those that stop or kill a body */
    AreaIndex touchables;       /* the objects that are triggers, and the hazards */
};

/* Indexes a map that is otherwise whole, and within the limits. NULL if memory ran out. */
MapIndex *map_index_create(const HoistMap *map);
void map_index_destroy(MapIndex *index);

#endif
