/* The last steps of reading a level, which are the same for every format. */
#ifndef SHARED_MAPS_LEVEL_LEVEL_H
#define SHARED_MAPS_LEVEL_LEVEL_H

#include "shared/map/builder.h"
#include "shared/maps/level/remedies.h"

/* The most bytes in a map's file. */
enum { LEVEL_MAX_FILE = 256 * 1024 * 1024 };

typedef enum Placement {
    /* Spawns move only to stand on a slope, and there must be one. Each crate must fit. */
    PLACED_AS_DRAWN,
    /* Spawns leave walls and settle onto ground, and with none, one is chosen. A crate leaves
     * a wall that it is just inside, and one that does not fit is left out. */
    PLACED_LOOSELY,
    /* The same, but a spawn that does not fit is only an object, after a warning. If there is no
     * ground for another, players start above the map. */
    PLACED_TENTATIVELY
} Placement;

/* Applies the `spawn` option and the placement, refuses a spawn inside a wall, warns of what may
 * not play well (a path through a wall, for one), and hands over the map, or NULL. `remedies` may
 * be NULL. */
HoistMap *level_finish(MapBuilder *builder, Placement placement, const Remedies *remedies);

#endif
