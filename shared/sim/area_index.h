/* Finds which of many fixed boxes overlap an area, through a grid of cells that each list the boxes
 * in them. The cells are as small as they can be while memory stays linear in the boxes. */
#ifndef SIM_AREA_INDEX_H
#define SIM_AREA_INDEX_H

#include "sim/bounds.h"

typedef struct AreaItem {
    Bounds box;
    uint32_t id; /* the caller's own */
} AreaItem;

/* All zeros is an empty index. */
typedef struct AreaIndex {
    AreaItem *items;
    uint32_t item_count;
    Bounds extent;     /* what the cells cover. The outer ones also take all that lies beyond */
    unsigned shift;    /* a cell is 1 << shift units each way */
    uint32_t columns;  /* of cells */
    uint32_t *starts;  /* where each cell's entries start; one more marks the end */
    uint32_t *entries; /* positions in `items` */
} AreaIndex;

/* Indexes the items that the caller has put in `index`. Searches are quick within `busy`, and best
 * for areas of about `cell` units. Returns false if memory ran out. */
bool area_index_build(AreaIndex *index, Bounds busy, HoistUnits cell);

/* Frees the index and its items. */
void area_index_free(AreaIndex *index);

/* A block of cells, both ends included. */
typedef struct AreaCells {
    uint32_t first[2], last[2];
} AreaCells;

/* A search in progress. */
typedef struct AreaSearch {
    const AreaIndex *index;
    Bounds area;
    AreaCells cells;
    uint32_t column, row; /* the cell that it is in */
    uint32_t next, end;   /* the entries that are left there */
} AreaSearch;

static inline uint32_t area_cell_at(const AreaIndex *index, Axis axis, HoistUnits position)
{
    HoistUnits low = index->extent.min[axis];
    return (uint32_t)(CLAMP(position, low, index->extent.max[axis]) - low) >> index->shift;
}

static inline AreaCells area_cells_under(const AreaIndex *index, Bounds box)
{
    return (AreaCells){{area_cell_at(index, AXIS_X, box.min[AXIS_X]),
                        area_cell_at(index, AXIS_Y, box.min[AXIS_Y])},
                       {area_cell_at(index, AXIS_X, box.max[AXIS_X]),
                        area_cell_at(index, AXIS_Y, box.max[AXIS_Y])}};
}

static inline void area_enter_cell(AreaSearch *search, uint32_t column, uint32_t row)
{
    const uint32_t *start = &search->index->starts[row * search->index->columns + column];
    search->column = column;
    search->row = row;
    search->next = start[0];
    search->end = start[1];
}

static inline AreaSearch area_search(const AreaIndex *index, Bounds area)
{
    AreaSearch search = {.index = index, .area = area};
    if (index->item_count > 0) {
        search.cells = area_cells_under(index, area);
        area_enter_cell(&search, search.cells.first[AXIS_X], search.cells.first[AXIS_Y]);
    }
    return search;
}

/* An item may be in many cells, and is reported from the first of them that the search enters. */
static inline bool area_first_meets(const AreaSearch *search, Bounds box)
{
    return (search->column == search->cells.first[AXIS_X] ||
            search->column == area_cell_at(search->index, AXIS_X, box.min[AXIS_X])) &&
           (search->row == search->cells.first[AXIS_Y] ||
            search->row == area_cell_at(search->index, AXIS_Y, box.min[AXIS_Y]));
}

/* The next item that overlaps the area, or NULL. No outcome may depend on their order. */
static inline const AreaItem *area_next(AreaSearch *search)
{
    for (;;) {
        while (search->next < search->end) {
            const AreaItem *item = &search->index->items[search->index->entries[search->next++]];
            if (bounds_overlap(item->box, search->area) && area_first_meets(search, item->box)) {
                return item;
            }
        }
        if (search->column < search->cells.last[AXIS_X]) {
            area_enter_cell(search, search->column + 1, search->row);
        } else if (search->row < search->cells.last[AXIS_Y]) {
            area_enter_cell(search, search->cells.first[AXIS_X], search->row + 1);
        } else {
            return NULL;
        }
    }
}

#endif
