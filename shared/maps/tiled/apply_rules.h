/* Takes a meanings file through a loaded map, before the map is given its meaning. */
#ifndef SHARED_MAPS_TILED_APPLY_RULES_H
#define SHARED_MAPS_TILED_APPLY_RULES_H

#include "shared/maps/meanings/rules.h"
#include "shared/maps/tiled/loader.h"

/* Gives each layer, tile and object its ruling, and each tile the shape that a rule has for it. */
int apply_rules(Loader *loader, Rules *rules);

#endif
