/* What the simulation works out from a map once: the platforms' routes, and what lies where. */
#ifndef SIM_MAP_INDEX_H
#define SIM_MAP_INDEX_H

#include "sim/area_index.h"
#include "sim/route.h"

struct MapIndex {
    HoistUnits width, height; /* of the grid */
    HoistUnits reach;         /* no platform moves farther in a tick, along either axis */
    Route *routes;            /* one for each platform */
    Leg *legs;                /* of all the routes */
    uint32_t *spawns;         /* indexes of objects, in the order of the file */
    uint32_t spawn_count;
    AreaIndex platforms; /* by the area that their routes cover */
    AreaIndex rects;     /* those that stop or kill a body */
    AreaIndex triggers;  /* the objects that a body can touch */
};

#endif
