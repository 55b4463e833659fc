/* Gives meaning to the objects of a layer. */
#ifndef SHARED_MAPS_TILED_OBJECT_LAYER_H
#define SHARED_MAPS_TILED_OBJECT_LAYER_H

#include "shared/maps/tiled/compiler.h"

int object_layer_compile(Compiler *compiler, const TiledLayer *layer);

#endif
