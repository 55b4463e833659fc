/* Builds the parts of a map's index that say what lies where. */
#ifndef SHARED_SIM_MAP_AREAS_H
#define SHARED_SIM_MAP_AREAS_H

#include "shared/sim/map_index_data.h"

/* The rest of the index must be filled. Returns false if memory ran out. */
bool map_areas_build(MapIndex *index, const HoistMap *map);

void map_areas_free(MapIndex *index);

#endif
