/* Gathers the properties of one owner as their elements close. */
#ifndef SHARED_MAPS_TILED_FILL_PROPERTIES_H
#define SHARED_MAPS_TILED_FILL_PROPERTIES_H

#include "shared/maps/tiled/filler.h"

/* Adds the property that has just closed. */
void fill_properties_add(Filler *filler, const OpenElement *closed);

/* Gives an owner those that have been added, and starts afresh. */
void fill_properties_keep(Filler *filler, TiledTraits *owner);

#endif
