/* Sweeps a box through a grid of tiles. All that lies outside the grid is empty. This is the inner
 * loop of the step, and is inline so that each use is compiled for its own axis. */
#ifndef SHARED_SIM_GRID_H
#define SHARED_SIM_GRID_H

#include <hoist/motion.h>

#include "shared/sim/bounds.h"

/* The columns, or the rows. */
typedef struct GridAxis {
    int32_t last;
    HoistUnits size; /* of a tile */
    uint64_t factor; /* multiplying by this and shifting right divides exactly by `size` */
    unsigned shift;
} GridAxis;

typedef struct Grid {
    const uint8_t *tiles;
    GridAxis lines[2];
} Grid;

/* Columns or rows, both ends included. Empty if `first` is past `last`. */
typedef struct GridSpan {
    int32_t first, last;
} GridSpan;

/* The flags that stop a box which moves down. */
static inline unsigned grid_floor_flags(bool drops)
{
    return drops ? HOIST_TILE_SOLID : HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY;
}

/* The grid must be within HOIST_MOTION_RANGE. */
Grid grid_of(const HoistGrid *grid);

/* The column or row that holds a position, or -1 for all that come before the grid. */
static inline int32_t grid_line_at(const Grid *grid, Axis axis, HoistUnits position)
{
    const GridAxis *lines = &grid->lines[axis];
    return position < 0 ? -1 : (int32_t)((uint64_t)position * lines->factor >> lines->shift);
}

static inline GridSpan grid_span_under(const Grid *grid, const Bounds *box, Axis axis)
{
    int32_t last = grid_line_at(grid, axis, box->max[axis] - 1);
    return (GridSpan){grid_line_at(grid, axis, MAX(box->min[axis], 0)),
                      MIN(last, grid->lines[axis].last)};
}

/* The union of the flags in a part, which is not empty, of one column (for X) or row (for Y). */
static inline unsigned grid_line_flags(const Grid *grid, Axis axis, int32_t line, GridSpan part)
{
    size_t columns = (size_t)grid->lines[AXIS_X].last + 1;
    size_t stride = axis == AXIS_X ? columns : 1;
    const uint8_t *tiles = grid->tiles + (size_t)line * (axis == AXIS_X ? 1 : columns);
    /* Most bodies span one tile or two, and those need no loop. */
    unsigned flags = tiles[(size_t)part.first * stride] | tiles[(size_t)part.last * stride];
    for (int32_t i = part.first + 1; i < part.last; i++) {
        flags |= tiles[(size_t)i * stride];
    }
    return flags;
}

/* Whether a column (for X) or row (for Y) has one of `flags` in the way of the box. */
static inline bool grid_line_blocks(const Grid *grid, const Bounds *box, Axis axis, int32_t line,
                                    unsigned flags)
{
    GridSpan width = grid_span_under(grid, box, axis_across(axis));
    return width.first <= width.last && (grid_line_flags(grid, axis, line, width) & flags);
}

/* How much of `delta` the box can move until it is flush with a tile that has one of `flags`. Tiles
 * that its leading edge is already in do not count, which is all that makes a tile one-way. */
static inline HoistUnits grid_sweep(const Grid *grid, const Bounds *box, Axis axis,
                                    HoistUnits delta, unsigned flags)
{
    HoistUnits size = grid->lines[axis].size;
    int32_t last = grid->lines[axis].last;
    if (delta > 0) {
        int32_t line = grid_line_at(grid, axis, box->max[axis] - 1) + 1;
        for (; line <= last && line * size < box->max[axis] + delta; line++) {
            if (grid_line_blocks(grid, box, axis, line, flags)) {
                return line * size - box->max[axis];
            }
        }
    } else if (delta < 0) {
        int32_t line = MIN(grid_line_at(grid, axis, box->min[axis]) - 1, last);
        for (; line >= 0 && (line + 1) * size > box->min[axis] + delta; line--) {
            if (grid_line_blocks(grid, box, axis, line, flags)) {
                return (line + 1) * size - box->min[axis];
            }
        }
    }
    return delta;
}

/* The union of the flags of all tiles that the box overlaps. */
static inline unsigned grid_flags(const Grid *grid, const Bounds *box)
{
    GridSpan columns = grid_span_under(grid, box, AXIS_X);
    GridSpan rows = grid_span_under(grid, box, AXIS_Y);
    unsigned flags = 0;
    for (int32_t row = rows.first; row <= rows.last && columns.first <= columns.last; row++) {
        flags |= grid_line_flags(grid, AXIS_Y, row, columns);
    }
    return flags;
}

#endif
