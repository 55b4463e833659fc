/* Works out what a tile and its collision shapes amount to, once for each tile. */
#ifndef SHARED_MAPS_TILED_TILE_COLLIDER_H
#define SHARED_MAPS_TILED_TILE_COLLIDER_H

#include "shared/maps/tiled/collision.h"

/* A part of a tile's collision shapes, in its image: a box, or a whole shape that slopes. */
typedef struct Piece {
    Area area;                /* the box, or the one around the shape */
    const TiledObject *shape; /* NULL for a box */
    Meaning meaning;          /* its shape's own, if it has one */
} Piece;

/* What a tile is, wherever it is used. */
typedef struct TileCollider {
    Claim claim;
    const Piece *pieces; /* none, if the whole of it counts */
    size_t count;
    Area bounds;           /* of the pieces */
    Meaning piece_meaning; /* the first that a piece has of its own */
} TileCollider;

/* Works out a tile's collider, or finds it again. */
int tile_collider_find(Compiler *compiler, TileUse use, const TileCollider **found);

/* Lays a piece of a tile whose image is drawn in `frame`. For a tile object, that is its
 * shape_area, and the piece is then turned and placed as `object` is. In a tile layer, `object` is
 * NULL. */
int tile_collider_lay(Compiler *compiler, const Piece *piece, TileUse use, Area frame,
                      const TiledObject *object, Terrain terrain);

/* Whether its shapes, if it has any, come to one box. */
bool tile_collider_is_box(const TileCollider *collider);

/* The size of a tile's image, taken to be a cell's where it is not known. */
Vertex tile_collider_image_size(const Compiler *compiler, TileUse use);

/* The meaning of one piece of a tile that has `meaning` in the present layer. */
Meaning tile_collider_piece_meaning(const Compiler *compiler, const Piece *piece, Meaning meaning);

/* For such a tile, whether any piece is terrain, and what to count the tile as. */
bool tile_collider_has_terrain(const Compiler *compiler, const TileCollider *collider,
                               Meaning meaning);
Meaning tile_collider_main_meaning(const Compiler *compiler, const TileCollider *collider,
                                   Meaning meaning);

/* What a shape says of itself. A level line called a platform is one-way. */
Claim tile_collider_shape_claim(const TiledObject *shape);

#endif
