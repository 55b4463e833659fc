#include "sim/area_index.h"

#include <stdlib.h>

/* An index may have this many cells, and as many entries. */
enum { BUDGET_PER_ITEM = 8, BUDGET_BASE = 4096 };

static uint64_t cell_count(AreaCells cells)
{
    return (uint64_t)(cells.last[AXIS_X] - cells.first[AXIS_X] + 1) *
           (cells.last[AXIS_Y] - cells.first[AXIS_Y] + 1);
}

/* The part of `busy` that has items in it. */
static Bounds occupied_part(const AreaIndex *index, Bounds busy)
{
    Bounds hull = index->items[0].box;
    for (uint32_t i = 1; i < index->item_count; i++) {
        hull = bounds_hull(hull, index->items[i].box);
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
    if (cell_count(area_cells_under(index, index->extent)) > budget) {
        return false;
    }
    *entries = 0;
    for (uint32_t i = 0; i < index->item_count; i++) {
        *entries += cell_count(area_cells_under(index, index->items[i].box));
    }
    return *entries <= budget;
}

/* One pass of a counting sort. It first counts each cell's entries, and later fills each cell from
 * its end, which leaves `starts` at the starts. */
static void distribute(AreaIndex *index, bool fill)
{
    for (uint32_t i = 0; i < index->item_count; i++) {
        AreaCells cells = area_cells_under(index, index->items[i].box);
        for (uint32_t y = cells.first[AXIS_Y]; y <= cells.last[AXIS_Y]; y++) {
            for (uint32_t x = cells.first[AXIS_X]; x <= cells.last[AXIS_X]; x++) {
                uint32_t *start = &index->starts[y * index->columns + x];
                if (fill) {
                    index->entries[--*start] = i;
                } else {
                    ++*start;
                }
            }
        }
    }
}

bool area_index_build(AreaIndex *index, Bounds busy, HoistUnits cell)
{
    if (index->item_count == 0) {
        return true;
    }
    uint64_t entries = 0;
    index->extent = occupied_part(index, busy);
    index->shift = 0;
    while (INT64_C(1) << index->shift < cell || !fits_budget(index, &entries)) {
        index->shift++;
    }
    AreaCells all = area_cells_under(index, index->extent);
    size_t cells = (size_t)cell_count(all);
    index->columns = all.last[AXIS_X] + 1;
    index->starts = calloc(cells + 1, sizeof *index->starts);
    index->entries = calloc((size_t)entries, sizeof *index->entries);
    if (!index->starts || !index->entries) {
        return false;
    }
    distribute(index, false);
    for (size_t i = 1; i <= cells; i++) {
        index->starts[i] += index->starts[i - 1];
    }
    distribute(index, true);
    return true;
}

void area_index_free(AreaIndex *index)
{
    free(index->items);
    free(index->starts);
    free(index->entries);
}
