/* Warns of what in a finished map may not play well: triggers, switches and slopes that are buried
 * or out of reach, and platforms that go through walls. */
#ifndef SHARED_MAPS_LEVEL_WARNINGS_H
#define SHARED_MAPS_LEVEL_WARNINGS_H

#include "shared/map/builder.h"
#include "shared/maps/level/terrain_query.h"

/* Checks the query's map. The builder has finished that map, and still knows where in the source
 * each item came from. */
void warnings_give(const MapBuilder *builder, TerrainQuery *query);

/* Tells `on_unplayable` that a spawn kills, or that a goal cannot be reached. */
void warnings_mark_unplayable(const MapBuilder *builder);

#endif
