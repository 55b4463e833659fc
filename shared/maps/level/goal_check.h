/* Finds goals that are walled in: those that no body could reach, even if it could fly, and those
 * that it could reach only through a hazard. */
#ifndef SHARED_MAPS_LEVEL_GOAL_CHECK_H
#define SHARED_MAPS_LEVEL_GOAL_CHECK_H

#include "shared/map/builder.h"
#include "shared/maps/level/remedies.h"

/* Warns of the first such goal of the finished `map`, and counts the rest. */
void goal_check_run(const MapBuilder *builder, const HoistMap *map, const Remedies *remedies);

#endif
