/* Gives meaning to the objects of a layer. */
#ifndef SHARED_MAPS_TILED_OBJECT_LAYER_H
#define SHARED_MAPS_TILED_OBJECT_LAYER_H

#include "shared/maps/tiled/compiler.h"

int object_layer_compile(Compiler *compiler, const TiledLayer *layer);

/* Adds a spawn, a trigger, or an object that is only there for the game. */
int object_layer_add(Compiler *compiler, const Subject *subject, const TiledTraits *traits,
                     Meaning meaning, Area area);

#endif
