/* Warns of platforms that go through walls. */
#ifndef SHARED_MAPS_LEVEL_ROUTE_WARNINGS_H
#define SHARED_MAPS_LEVEL_ROUTE_WARNINGS_H

#include "shared/map/builder.h"
#include "shared/maps/level/terrain_query.h"

void route_warnings_give(const MapBuilder *builder, TerrainQuery *query);

#endif
