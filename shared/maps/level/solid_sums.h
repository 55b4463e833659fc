/* A summed-area table of a grid's solid tiles, which counts those of any block at once. */
#ifndef SHARED_MAPS_LEVEL_SOLID_SUMS_H
#define SHARED_MAPS_LEVEL_SOLID_SUMS_H

#include <hoist/map.h>

/* Columns and rows of a grid. `right` and `bottom` are the first past it. */
typedef struct TileBlock {
    int32_t left, top, right, bottom;
} TileBlock;

/* Returns the table, for the caller to free, or NULL if memory ran out. */
uint32_t *solid_sums_create(const HoistGrid *grid);

/* The block must lie within the grid. */
uint32_t solid_sums_count(const uint32_t *sums, const HoistGrid *grid, TileBlock block);

#endif
