/* Makes the index of a map, whose layout is in map_index_data.h. */
#ifndef SHARED_SIM_MAP_INDEX_H
#define SHARED_SIM_MAP_INDEX_H

#include "shared/sim/map_index_data.h"

/* Indexes a map that is otherwise whole, and within the limits. NULL if memory ran out. */
MapIndex *map_index_create(const HoistMap *map);
void map_index_destroy(MapIndex *index);

#endif
