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
    HoistUnits reach;         /* platforms move a body no farther in a tick, along either axis */
    HoistUnits sight;         /* how far around itself a body looks for platforms, as a rule */
    HoistUnits grip, pull;    /* the speed that a tick of running gives, and a tick of gravity */
    Route *routes;            /* one for each platform */
    Leg *legs;                /* of all the routes */
    uint32_t *spawns;         /* indexes of objects, in the order of the file */
    uint32_t spawn_count;
    AreaIndex platforms;        /* by the area that their routes cover */
    AreaIndex platforms_coarse; /* the same, for large areas */
    AreaIndex rects;            /* those that stop or kill a body */
    AreaIndex touchables;       /* the objects that are triggers, and the hazards */
};

#endif
