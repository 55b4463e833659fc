#include "shared/sim/rects.h"

HoistUnits rects_sweep(const HoistMap *map, const Bounds *box, Axis axis, HoistUnits delta,
                       unsigned flags)
{
    Bounds swept = bounds_hull(*box, bounds_moved(*box, axis, delta));
    AreaSearch search = area_search(&map->index->rects, swept);
    for (const AreaItem *rect; (rect = area_next(&search));) {
        if (map->rects[rect->id].flags & flags) {
            delta = bounds_sweep(*box, axis, delta, rect->box);
        }
    }
    return delta;
}

unsigned rects_flags(const HoistMap *map, const Bounds *box)
{
    unsigned flags = 0;
    AreaSearch search = area_search(&map->index->rects, *box);
    for (const AreaItem *rect; (rect = area_next(&search));) {
        flags |= map->rects[rect->id].flags;
    }
    return flags;
}
