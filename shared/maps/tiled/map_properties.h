/* Reads the map's own properties: its title and its physics. */
#ifndef SHARED_MAPS_TILED_MAP_PROPERTIES_H
#define SHARED_MAPS_TILED_MAP_PROPERTIES_H

#include "shared/maps/tiled/compiler.h"

int map_properties_read(Compiler *compiler);

#endif
