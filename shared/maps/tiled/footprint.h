/* Works out what a tile and its collision shapes amount to, once for each tile. */
#ifndef SHARED_MAPS_TILED_FOOTPRINT_H
#define SHARED_MAPS_TILED_FOOTPRINT_H

#include "shared/maps/tiled/compiler.h"

/* A box of a tile's collision shapes, in its image. */
typedef struct Piece {
    Area area;
    Meaning meaning; /* its shape's own, if it has one */
} Piece;

/* What a tile is, wherever it is used. */
typedef struct Footprint {
    Claim claim;
    const Piece *pieces; /* none, if the whole of it counts */
    size_t count;
    Area bounds;           /* of the pieces */
    Meaning piece_meaning; /* the first that a piece has of its own */
    unsigned troubles;     /* a bit for each Trouble in its shapes */
} Footprint;

/* Works out a tile's footprint, or finds it again. */
int footprint_find(Compiler *compiler, TileUse use, const Footprint **found);

/* The size of a tile's image, taken to be a cell's where it is not known. */
Vertex footprint_image_size(const Compiler *compiler, TileUse use);

/* The meaning of one piece of a tile that has `meaning` in the present layer. */
Meaning footprint_piece_meaning(const Compiler *compiler, const Piece *piece, Meaning meaning);

/* For such a tile, whether any piece is terrain, and what to count the tile as. */
bool footprint_has_terrain(const Compiler *compiler, const Footprint *footprint, Meaning meaning);
Meaning footprint_main_meaning(const Compiler *compiler, const Footprint *footprint,
                               Meaning meaning);

/* What a shape says of itself. A level line called a platform is one-way. */
Claim footprint_shape_claim(const TiledObject *shape);

#endif
