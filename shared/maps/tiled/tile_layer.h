/* Gives meaning to the cells of a tile layer. */
#ifndef SHARED_MAPS_TILED_TILE_LAYER_H
#define SHARED_MAPS_TILED_TILE_LAYER_H

#include "shared/maps/tiled/compiler.h"

int tile_layer_compile(Compiler *compiler, const TiledLayer *layer);

/* Where a tile's image of this size is drawn, from its cell's top-left corner. */
Area frame_in_cell(const Compiler *compiler, TileUse use, Vertex image);

#endif
