#include "sim/grid.h"

/* Columns or rows, both ends included. Empty if `first` is past `last`. */
typedef struct Span {
    int32_t first, last;
} Span;

static inline HoistUnits tile_size(const HoistGrid *grid, Axis axis)
{
    return axis == AXIS_X ? grid->tile_w : grid->tile_h;
}

static inline int32_t line_count(const HoistGrid *grid, Axis axis)
{
    return axis == AXIS_X ? grid->columns : grid->rows;
}

/* The column or row that holds a position, or -1 for all that come before the grid. */
static inline int32_t line_at(const HoistGrid *grid, Axis axis, HoistUnits position)
{
    return position < 0 ? -1 : position / tile_size(grid, axis);
}

static inline Span span_in_grid(const HoistGrid *grid, Axis axis, int32_t first, int32_t last)
{
    return (Span){MAX(first, 0), MIN(last, line_count(grid, axis) - 1)};
}

static inline Span span_under(const HoistGrid *grid, const Bounds *box, Axis axis)
{
    return span_in_grid(grid, axis, line_at(grid, axis, box->min[axis]),
                        line_at(grid, axis, box->max[axis] - 1));
}

/* The columns or rows that the box's leading edge would enter. */
static inline Span span_ahead(const HoistGrid *grid, const Bounds *box, Axis axis, HoistUnits delta)
{
    HoistUnits edge = delta > 0 ? box->max[axis] - 1 : box->min[axis];
    int32_t from = line_at(grid, axis, edge);
    int32_t to = line_at(grid, axis, edge + delta);
    return delta > 0 ? span_in_grid(grid, axis, from + 1, to)
                     : span_in_grid(grid, axis, to, from - 1);
}

/* The union of the flags in a part of one column (for X) or one row (for Y). */
static inline unsigned line_flags(const HoistGrid *grid, Axis axis, int32_t line, Span part)
{
    size_t columns = (size_t)grid->columns;
    size_t start = (size_t)line * (axis == AXIS_X ? 1 : columns);
    size_t stride = axis == AXIS_X ? columns : 1;
    unsigned flags = 0;
    for (int32_t i = part.first; i <= part.last; i++) {
        flags |= grid->tiles[start + (size_t)i * stride];
    }
    return flags;
}

HoistUnits grid_sweep(const HoistGrid *grid, const Bounds *box, Axis axis, HoistUnits delta,
                      unsigned flags)
{
    Span ahead = span_ahead(grid, box, axis, delta);
    if (ahead.first > ahead.last) {
        return delta;
    }
    Span width = span_under(grid, box, axis_across(axis));
    HoistUnits size = tile_size(grid, axis);
    for (int32_t i = 0; i <= ahead.last - ahead.first; i++) {
        int32_t line = delta > 0 ? ahead.first + i : ahead.last - i;
        if (line_flags(grid, axis, line, width) & flags) {
            return delta > 0 ? line * size - box->max[axis] : (line + 1) * size - box->min[axis];
        }
    }
    return delta;
}

unsigned grid_flags(const HoistGrid *grid, const Bounds *box)
{
    Span columns = span_under(grid, box, AXIS_X);
    Span rows = span_under(grid, box, AXIS_Y);
    unsigned flags = 0;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        flags |= line_flags(grid, AXIS_Y, row, columns);
    }
    return flags;
}
