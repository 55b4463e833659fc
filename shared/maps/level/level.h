/* The last steps of reading a level, which are the same for every format. */
#ifndef SHARED_MAPS_LEVEL_LEVEL_H
#define SHARED_MAPS_LEVEL_LEVEL_H

#include "shared/map/builder.h"

/* The most bytes in a map's file. */
enum { LEVEL_MAX_FILE = 256 * 1024 * 1024 };

typedef enum SpawnRule {
    SPAWN_AS_DRAWN, /* spawns move only to stand on a slope, and there must be one */
    SPAWN_SETTLED   /* spawns leave walls and settle onto ground. With none, one is chosen */
} SpawnRule;

/* Applies the `spawn` option and the rule, refuses a spawn or crate inside a wall, warns of what
 * may not play well (a path through a wall, for one), and hands over the map, or NULL. */
HoistMap *level_finish(MapBuilder *builder, SpawnRule rule);

#endif
