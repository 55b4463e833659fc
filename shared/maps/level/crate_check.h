/* Finds a crate that starts inside something. */
#ifndef SHARED_MAPS_LEVEL_CRATE_CHECK_H
#define SHARED_MAPS_LEVEL_CRATE_CHECK_H

#include "shared/map/builder.h"
#include "shared/maps/level/terrain_query.h"

/* Checks each of the builder's crates against solid terrain, solid platforms as they are at tick 0,
 * and the other crates. */
int crate_check_all(const MapBuilder *builder, TerrainQuery *query);

/* As crate_check_all, but a crate that is a little way into a wall is moved out of it, and one that
 * still does not fit is left out with a warning. */
int crate_check_loosely(MapBuilder *builder, TerrainQuery *query);

#endif
