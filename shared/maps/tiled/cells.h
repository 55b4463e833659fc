/* Decodes a tile layer's data as a stream, so that no layer is ever held whole, and data that
 * decompresses to too much is refused at the first tile too many. */
#ifndef SHARED_MAPS_TILED_CELLS_H
#define SHARED_MAPS_TILED_CELLS_H

#include "shared/maps/tiled/loader.h"
#include "shared/maps/tiled/shapes.h"

/* Is given each cell that is not empty. Any result but 0 ends the visit. */
typedef int CellVisitor(void *user, int64_t column, int64_t row, uint32_t gid);

/* Visits the cells of one of the map's layers, block by block and row by row. */
int cells_visit(const Loader *loader, const TiledLayer *layer, CellVisitor *visit, void *user);

/* Where a cell is, in a layer with that offset. */
Area cells_area(const TiledFile *map, int64_t column, int64_t row, Vertex offset);

#endif
