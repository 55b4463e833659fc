/* Gives meaning to the cells of a tile layer. */
#ifndef SHARED_MAPS_TILED_TILE_LAYER_H
#define SHARED_MAPS_TILED_TILE_LAYER_H

#include "shared/maps/tiled/compiler.h"

int tile_layer_compile(Compiler *compiler, const TiledLayer *layer);

#endif
