#include "shared/sim/area_index.h"

#include <stdlib.h>

/* An index may have this many cells, and as many entries. */
enum { BUDGET_PER_ITEM = 16, BUDGET_BASE = 1 << 14 };

/* A block of cells, both ends included. */
typedef struct AreaCells {
    uint32_t first[2], last[2];
} AreaCells;

static AreaCells cells_under(const AreaIndex *index, Bounds box)
{
    AreaCells cells;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        cells.first[axis] = area_line_at(index, axis, box.min[axis]);
        cells.last[axis] = area_line_at(index, axis, box.max[axis]);
    }
    return cells;
}

/* The corners from which a small area could overlap an item. */
static Bounds catchment(const AreaIndex *index, const AreaItem *item)
{
    return bounds_hull(item->box, bounds_offset(item->box, -index->small, -index->small));
}

/* The cells of the corners of the small areas that make up a large one. */
static AreaCells cells_to_search(const AreaIndex *index, Bounds area)
{
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        area.max[axis] = MAX(area.min[axis], area.max[axis] - index->small);
    }
    return cells_under(index, area);
}

uint32_t area_cell_after(const AreaIndex *index, Bounds area, uint32_t cell)
{
    AreaCells cells = cells_to_search(index, area);
    uint32_t row = cell / index->columns;
    if (cell % index->columns < cells.last[AXIS_X]) {
        return cell + 1;
    }
    return row < cells.last[AXIS_Y] ? (row + 1) * index->columns + cells.first[AXIS_X] : 0;
}

bool area_cell_is_first(const AreaIndex *index, Bounds area, uint32_t cell, const AreaItem *item)
{
    Bounds listed = catchment(index, item);
    uint32_t column = area_line_at(index, AXIS_X, MAX(area.min[AXIS_X], listed.min[AXIS_X]));
    uint32_t row = area_line_at(index, AXIS_Y, MAX(area.min[AXIS_Y], listed.min[AXIS_Y]));
    return cell == row * index->columns + column;
}

static uint64_t cell_count(AreaCells cells)
{
    return (uint64_t)(cells.last[AXIS_X] - cells.first[AXIS_X] + 1) *
           (cells.last[AXIS_Y] - cells.first[AXIS_Y] + 1);
}

bool area_outnumbers_items(const AreaIndex *index, Bounds area)
{
    return cell_count(cells_to_search(index, area)) > index->item_count;
}

/* The entries of a row of cells lie end to end. */
typedef struct EntryRange {
    uint32_t first, end;
} EntryRange;

static EntryRange row_entries(const AreaIndex *index, AreaCells cells, uint32_t row)
{
    const uint32_t *starts = &index->starts[(size_t)row * index->columns];
    return (EntryRange){starts[cells.first[AXIS_X]], starts[cells.last[AXIS_X] + 1]};
}

/* Whether the cells take less reading than all of the items do. */
static bool cells_are_quicker(const AreaIndex *index, AreaCells cells)
{
    size_t work = 0;
    for (uint32_t row = cells.first[AXIS_Y]; row <= cells.last[AXIS_Y]; row++) {
        EntryRange range = row_entries(index, cells, row);
        work += 1 + range.end - range.first;
        if (work >= index->item_count) {
            return false;
        }
    }
    return true;
}

/* With no branch, since the outcome cannot be predicted. */
static inline void mark_item(const AreaIndex *index, Bounds area, uint32_t item, uint64_t *marks)
{
    const Bounds *box = &index->items[item].box;
    bool overlaps = (box->min[AXIS_X] < area.max[AXIS_X]) & (area.min[AXIS_X] < box->max[AXIS_X]) &
                    (box->min[AXIS_Y] < area.max[AXIS_Y]) & (area.min[AXIS_Y] < box->max[AXIS_Y]);
    marks[item / AREA_MARKS_PER_WORD] |= (uint64_t)overlaps << item % AREA_MARKS_PER_WORD;
}

void area_index_mark(const AreaIndex *index, Bounds area, uint64_t *marks)
{
    AreaCells cells = cells_to_search(index, area);
    if (!cells_are_quicker(index, cells)) {
        for (uint32_t item = 0; item < index->item_count; item++) {
            mark_item(index, area, item, marks);
        }
        return;
    }
    for (uint32_t row = cells.first[AXIS_Y]; row <= cells.last[AXIS_Y]; row++) {
        EntryRange range = row_entries(index, cells, row);
        for (uint32_t entry = range.first; entry < range.end; entry++) {
            mark_item(index, area, index->entries[entry], marks);
        }
    }
}

/* The part of `busy` that has items in it. */
static Bounds occupied_part(const AreaIndex *index, Bounds busy)
{
    Bounds hull = index->item_count > 0 ? index->items[0].box : (Bounds){0};
    for (uint32_t i = 0; i < index->item_count; i++) {
        hull = bounds_hull(hull, catchment(index, &index->items[i]));
    }
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        hull.min[axis] = CLAMP(hull.min[axis], busy.min[axis], busy.max[axis]);
        hull.max[axis] = CLAMP(hull.max[axis], busy.min[axis], busy.max[axis]);
    }
    return hull;
}

/* Whether the present size of cell keeps within the budget. If so, counts the entries. */
static bool fits_budget(const AreaIndex *index, uint64_t *entries)
{
    uint64_t budget = (uint64_t)index->item_count * BUDGET_PER_ITEM + BUDGET_BASE;
    if (cell_count(cells_under(index, index->extent)) > budget) {
        return false;
    }
    *entries = 0;
    for (uint32_t i = 0; i < index->item_count; i++) {
        *entries += cell_count(cells_under(index, catchment(index, &index->items[i])));
    }
    return *entries <= budget;
}

static void enter(AreaIndex *index, uint32_t cell, uint32_t item, bool fill)
{
    if (fill) {
        index->entries[--index->starts[cell]] = item;
    } else {
        index->starts[cell]++;
    }
}

/* One pass of a counting sort. It first counts each cell's entries, and later fills each cell from
 * its end, which leaves `starts` at the starts. */
static void distribute(AreaIndex *index, bool fill)
{
    for (uint32_t i = 0; i < index->item_count; i++) {
        AreaCells cells = cells_under(index, catchment(index, &index->items[i]));
        for (uint32_t y = cells.first[AXIS_Y]; y <= cells.last[AXIS_Y]; y++) {
            for (uint32_t x = cells.first[AXIS_X]; x <= cells.last[AXIS_X]; x++) {
                enter(index, y * index->columns + x, i, fill);
            }
        }
        enter(index, index->whole, i, fill);
    }
}

static bool build(AreaIndex *index, Bounds busy, HoistUnits small, HoistUnits least_cell)
{
    uint64_t entries = 0;
    index->small = small;
    index->extent = occupied_part(index, busy);
    index->shift = 0;
    while (INT64_C(1) << index->shift < least_cell || !fits_budget(index, &entries)) {
        index->shift++;
    }
    AreaCells all = cells_under(index, index->extent);
    index->whole = (uint32_t)cell_count(all);
    index->columns = all.last[AXIS_X] + 1;
    index->starts = calloc(index->whole + 2, sizeof *index->starts);
    index->entries = calloc((size_t)entries + index->item_count + 1, sizeof *index->entries);
    if (!index->starts || !index->entries) {
        return false;
    }
    distribute(index, false);
    for (size_t i = 1; i <= index->whole + 1; i++) {
        index->starts[i] += index->starts[i - 1];
    }
    distribute(index, true);
    return true;
}

bool area_index_build(AreaIndex *index, Bounds busy, HoistUnits small)
{
    return build(index, busy, small, small / 2);
}

bool area_index_build_coarse(AreaIndex *index, Bounds busy, HoistUnits cell)
{
    return build(index, busy, 0, cell);
}

void area_index_free(AreaIndex *index)
{
    free(index->items);
    free(index->starts);
    free(index->entries);
}
