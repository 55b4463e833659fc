/* A bounding volume hierarchy over a map's rectangles. A search stays quick however large its area
 * is, and however the rectangles are bunched. */
#ifndef SHARED_MAPS_LEVEL_RECT_TREE_H
#define SHARED_MAPS_LEVEL_RECT_TREE_H

#include <hoist/map.h>

#include "shared/sim/bounds.h"

/* Node 1 is the root, node i holds nodes 2i and 2i + 1, and the last `count` are the rectangles. */
typedef struct RectTree {
    struct RectNode *nodes;
    size_t count;
} RectTree;

/* Returns false if memory ran out. */
bool rect_tree_build(RectTree *tree, const HoistRect *rects, size_t count);
void rect_tree_free(RectTree *tree);

/* Whether `area` overlaps a rectangle with any of `flags`. `found`, unless NULL, gets one. */
bool rect_tree_finds(const RectTree *tree, Bounds area, unsigned flags, HoistBox *found);

#endif
