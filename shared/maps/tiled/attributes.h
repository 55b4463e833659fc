/* Stores an element's attributes in the model. Both syntaxes give them the same names. */
#ifndef SHARED_MAPS_TILED_ATTRIBUTES_H
#define SHARED_MAPS_TILED_ATTRIBUTES_H

#include "shared/maps/tiled/fill.h"

/* Gives an attribute to the element that filler_open has just opened. */
void attribute_set(Filler *filler, const char *key, const char *value);

#endif
