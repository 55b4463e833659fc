/* Lays a tile that has been given a slope by its heights, and not by a collision shape. */
#ifndef SHARED_MAPS_TILED_TILE_SLOPE_H
#define SHARED_MAPS_TILED_TILE_SLOPE_H

#include "shared/maps/tiled/collision.h"

enum { TILE_SLOPE_WHOLE = 1000000 };

/* The ground's height at a tile's left and right edges, from 0 to TILE_SLOPE_WHOLE. */
typedef struct TileSlope {
    int32_t left, right;
} TileSlope;

/* Fills `cell` up to the slope, flipped as `gid` says. For a tile object, `cell` is its shape_area,
 * and is then turned and placed as `object` is. In a tile layer, `object` is NULL. */
int tile_slope_add(Compiler *compiler, TileSlope slope, uint32_t gid, Area cell,
                   const TiledObject *object, Terrain terrain);

#endif
