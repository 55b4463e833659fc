/* Makes the grid. An infinite map's is just large enough for what is drawn on it, and for the
 * routes of its platforms. */
#ifndef SHARED_MAPS_TILED_EXTENT_H
#define SHARED_MAPS_TILED_EXTENT_H

#include "shared/maps/tiled/compiler.h"

/* Makes the grid, which for an infinite map is as large as what is drawn. */
int extent_make_grid(Compiler *compiler);

#endif
