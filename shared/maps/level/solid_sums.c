#include "shared/maps/level/solid_sums.h"

#include <stdlib.h>

/* Where the table counts the tiles above and to the left of a corner. */
static size_t corner(const HoistGrid *grid, int32_t column, int32_t row)
{
    return (size_t)row * ((size_t)grid->columns + 1) + (size_t)column;
}

uint32_t *solid_sums_create(const HoistGrid *grid)
{
    uint32_t *sums = calloc(corner(grid, 0, grid->rows + 1), sizeof *sums);
    const uint8_t *tile = grid->tiles;
    for (int32_t row = 1; sums && row <= grid->rows; row++) {
        uint32_t in_row = 0;
        for (int32_t column = 1; column <= grid->columns; column++) {
            in_row += (*tile++ & HOIST_TILE_SOLID) != 0;
            sums[corner(grid, column, row)] = sums[corner(grid, column, row - 1)] + in_row;
        }
    }
    return sums;
}

uint32_t solid_sums_count(const uint32_t *sums, const HoistGrid *grid, TileBlock block)
{
    return sums[corner(grid, block.right, block.bottom)] -
           sums[corner(grid, block.left, block.bottom)] -
           sums[corner(grid, block.right, block.top)] + sums[corner(grid, block.left, block.top)];
}
