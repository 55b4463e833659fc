/* Works out what a tile and its collision shapes amount to, once for each tile. */
#ifndef SHARED_MAPS_TILED_TILE_COLLIDER_H
#define SHARED_MAPS_TILED_TILE_COLLIDER_H

#include "shared/maps/tiled/compiler.h"

/* A box of a tile's collision shapes, in its image. */
typedef struct Piece {
    Area area;
    Meaning meaning; /* its shape's own, if it has one */
} Piece;

/* What a tile is, wherever it is used. */
typedef struct TileCollider {
    Claim claim;
    const Piece *pieces; /* none, if the whole of it counts */
    size_t count;
    Area bounds;           /* of the pieces */
    Meaning piece_meaning; /* the first that a piece has of its own */
    unsigned warnings;     /* a bit for each Warning in its shapes */
} TileCollider;

/* Works out a tile's collider, or finds it again. */
int tile_collider_find(Compiler *compiler, TileUse use, const TileCollider **found);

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
