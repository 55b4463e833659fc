/* Decides which objects and tiles are the spawns, where a level has several things that could be.
 */
#ifndef SHARED_MAPS_TILED_SPAWNS_H
#define SHARED_MAPS_TILED_SPAWNS_H

#include "shared/maps/tiled/compiler.h"

/* Changes the rulings of the objects that are passed over or taken instead, warns of any doubt, and
 * notes where the first spawn is. It comes before the layers are compiled. */
int spawns_choose(Compiler *compiler);

#endif
