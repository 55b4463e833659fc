/* Finds which of many fixed boxes overlap an area, through a grid of cells. A cell lists the boxes
 * that could overlap a small area whose top-left corner is in it, so that most searches read one
 * list. The cells are as small as they can be while memory stays linear in the boxes. */
#ifndef SHARED_SIM_AREA_INDEX_H
#define SHARED_SIM_AREA_INDEX_H

#include "shared/sim/bounds.h"
#include "shared/sim/hints.h"

typedef struct AreaItem {
    Bounds box;
    uint32_t id; /* the caller's own */
} AreaItem;

typedef struct AreaIndex {
    AreaItem *items;
    uint32_t item_count;
    HoistUnits small;  /* the size of a small area, each way */
    Bounds extent;     /* what the cells cover. The outer ones also take all that lies beyond */
    unsigned shift;    /* a cell is 1 << shift units each way */
    uint32_t columns;  /* of cells */
    uint32_t whole;    /* an extra cell after all the others, which lists every item */
    uint32_t *starts;  /* where each cell's entries start; one more marks the end */
    uint32_t *entries; /* positions in `items` */
} AreaIndex;

/* Indexes the items that the caller has put in `index`. Searches are quick within `busy`, and
 * quickest for areas up to `small` units each way. Returns false if memory ran out. */
bool area_index_build(AreaIndex *index, Bounds busy, HoistUnits small);

/* The same for large areas, with cells of at least this size, in few of which each item lies. */
bool area_index_build_coarse(AreaIndex *index, Bounds busy, HoistUnits cell);

/* Frees the index and its items. */
void area_index_free(AreaIndex *index);

enum { AREA_MARKS_PER_WORD = 64 };

/* Sets the bit of each item that overlaps the area, by its position in `items`. It suits large
 * areas, since it never costs more than a look at each item. */
void area_index_mark(const AreaIndex *index, Bounds area, uint64_t *marks);

/* A search in progress. */
typedef struct AreaSearch {
    const AreaIndex *index;
    Bounds area;
    bool one_cell;      /* lists all that it could find */
    uint32_t cell;      /* the one that it is in */
    uint32_t next, end; /* the entries that are left there */
} AreaSearch;

/* The column or row of cells that holds a position. */
static inline uint32_t area_line_at(const AreaIndex *index, Axis axis, HoistUnits position)
{
    HoistUnits low = index->extent.min[axis];
    HoistUnits inside = MIN(MAX(position, low), index->extent.max[axis]);
    return (uint32_t)(inside - low) >> index->shift;
}

/* The cell of an area's top-left corner. */
static inline uint32_t area_first_cell(const AreaIndex *index, Bounds area)
{
    return area_line_at(index, AXIS_Y, area.min[AXIS_Y]) * index->columns +
           area_line_at(index, AXIS_X, area.min[AXIS_X]);
}

static inline bool area_is_small(const AreaIndex *index, Bounds area)
{
    return bounds_size(area, AXIS_X) <= index->small && bounds_size(area, AXIS_Y) <= index->small;
}

/* Whether one glance shows that a search would find nothing. */
static inline bool area_is_known_empty(const AreaIndex *index, Bounds area)
{
    const uint32_t *starts = &index->starts[area_first_cell(index, area)];
    return starts[0] == starts[1] && area_is_small(index, area);
}

/* For a large area: whether it has more cells than there are items. */
SELDOM bool area_outnumbers_items(const AreaIndex *index, Bounds area);

static inline AreaSearch area_search(const AreaIndex *index, Bounds area)
{
    uint32_t cell = area_first_cell(index, area);
    bool one_cell = area_is_small(index, area);
    if (!one_cell && area_outnumbers_items(index, area)) {
        one_cell = true;
        cell = index->whole;
    }
    return (AreaSearch){index, area, one_cell, cell, index->starts[cell], index->starts[cell + 1]};
}

/* For a large area: the cell to search after this one, or 0 after the last. */
SELDOM uint32_t area_cell_after(const AreaIndex *index, Bounds area, uint32_t cell);

/* For a large area: whether this is the first of its cells to list an item. */
SELDOM bool area_cell_is_first(const AreaIndex *index, Bounds area, uint32_t cell,
                               const AreaItem *item);

/* The next item that overlaps the area, or NULL. No outcome may depend on their order. */
static inline const AreaItem *area_next(AreaSearch *search)
{
    const AreaIndex *index = search->index;
    for (;;) {
        while (search->next < search->end) {
            const AreaItem *item = &index->items[index->entries[search->next++]];
            if (bounds_overlap(item->box, search->area) &&
                (search->one_cell || area_cell_is_first(index, search->area, search->cell, item))) {
                return item;
            }
        }
        uint32_t cell = search->one_cell ? 0 : area_cell_after(index, search->area, search->cell);
        if (cell == 0) {
            return NULL;
        }
        search->cell = cell;
        search->next = index->starts[cell];
        search->end = index->starts[cell + 1];
    }
}

#endif
