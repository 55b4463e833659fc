/* Runs the map's physics to find spawns at which a body dies with no key pressed. */
#ifndef SHARED_MAPS_LEVEL_SPAWN_TRIAL_H
#define SHARED_MAPS_LEVEL_SPAWN_TRIAL_H

#include "shared/map/builder.h"
#include "shared/maps/level/remedies.h"

/* Warns of each such spawn of the finished `map`. */
void spawn_trial_run(const MapBuilder *builder, const HoistMap *map, const Remedies *remedies);

#endif
