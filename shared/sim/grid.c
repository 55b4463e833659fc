#include "shared/sim/grid.h"

enum { POSITION_BITS = 31 };

/* The factor is rounded up by less than 1 part in 2^31, which no position is large enough to show.
 */
static GridAxis axis_of(int32_t count, HoistUnits size)
{
    unsigned size_bits = 0;
    while (INT64_C(1) << size_bits < size) {
        size_bits++;
    }
    unsigned shift = POSITION_BITS + size_bits;
    uint64_t factor = ((UINT64_C(1) << shift) - 1) / (uint64_t)size + 1;
    return (GridAxis){count - 1, size, factor, shift};
}

Grid grid_of(const HoistGrid *grid)
{
    return (Grid){grid->tiles,
                  {axis_of(grid->columns, grid->tile_w), axis_of(grid->rows, grid->tile_h)}};
}
