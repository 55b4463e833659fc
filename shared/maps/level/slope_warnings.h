/* Warns of slopes that are buried in walls. */
#ifndef SHARED_MAPS_LEVEL_SLOPE_WARNINGS_H
#define SHARED_MAPS_LEVEL_SLOPE_WARNINGS_H

#include "shared/map/builder.h"
#include "shared/maps/level/terrain_query.h"

void slope_warnings_give(const MapBuilder *builder, TerrainQuery *query);

#endif
