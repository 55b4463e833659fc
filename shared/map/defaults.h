/* The physics of a map that sets none. A compiled map may leave some of it out, so a change here
 * would change how stored maps play. */
#ifndef SHARED_MAP_DEFAULTS_H
#define SHARED_MAP_DEFAULTS_H

#include <hoist/map.h>

/* The tuning of a map with tiles of this size and no physics keys. */
HoistTuning physics_defaults(HoistUnits tile_w, HoistUnits tile_h);

#endif
