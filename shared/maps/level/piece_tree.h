/* A bounding volume hierarchy over a map's rectangles and slopes. A search stays quick however
 * large its area is, and however the pieces are bunched. */
#ifndef SHARED_MAPS_LEVEL_PIECE_TREE_H
#define SHARED_MAPS_LEVEL_PIECE_TREE_H

#include "shared/maps/level/piece.h"

/* Node 1 is the root, node i holds nodes 2i and 2i + 1, and the last `count` are the pieces. */
typedef struct PieceTree {
    struct PieceNode *nodes;
    size_t count;
} PieceTree;

/* Returns false if memory ran out. */
bool piece_tree_build(PieceTree *tree, const Piece *pieces, size_t count);
void piece_tree_free(PieceTree *tree);

/* A search for the pieces that have any of `flags`, and whose bounds overlap `area`. */
typedef struct PieceSearch {
    const PieceTree *tree;
    Bounds area;
    unsigned flags;
    size_t node; /* the next to look at, or 0 at the end */
} PieceSearch;

static inline PieceSearch piece_tree_search(const PieceTree *tree, Bounds area, unsigned flags)
{
    return (PieceSearch){tree, area, flags, 1};
}

/* Finds the index of the next piece. Returns false after the last. */
bool piece_tree_next(PieceSearch *search, size_t *index);

#endif
