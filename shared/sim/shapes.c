#include "shared/sim/shapes.h"

#include "shared/sim/slope.h"

OUT_OF_LINE static HoistUnits sweep_shapes_in(const HoistMap *map, const Bounds *box, Axis axis,
                                              HoistUnits delta, unsigned flags)
{
    Bounds swept = bounds_swept(*box, axis, delta);
    AreaSearch search = area_search(&map->index->shapes, swept);
    for (const AreaItem *shape; (shape = area_next(&search));) {
        const HoistSlope *slope = shape_slope(map, shape);
        if (slope && (slope->flags & flags)) {
            delta = slope_sweep(slope, *box, axis, delta);
        } else if (!slope && (shape_rect_flags(shape) & flags)) {
            delta = bounds_sweep(*box, axis, delta, shape->box);
        }
    }
    return delta;
}

HoistUnits shapes_sweep(const HoistMap *map, const Bounds *box, Axis axis, HoistUnits delta,
                        unsigned flags)
{
    return area_is_known_empty(&map->index->shapes, bounds_swept(*box, axis, delta))
               ? delta
               : sweep_shapes_in(map, box, axis, delta, flags);
}

unsigned shapes_flags(const HoistMap *map, const Bounds *box)
{
    unsigned flags = 0;
    AreaSearch search = area_search(&map->index->shapes, *box);
    for (const AreaItem *shape; (shape = area_next(&search));) {
        const HoistSlope *slope = shape_slope(map, shape);
        flags |= !slope ? shape_rect_flags(shape) : slope_overlaps(slope, *box) ? slope->flags : 0;
    }
    return flags;
}

bool shapes_have_slope(const HoistMap *map, Bounds area)
{
    AreaSearch search = area_search(&map->index->shapes, area);
    for (const AreaItem *shape; (shape = area_next(&search));) {
        if (shape_slope(map, shape)) {
            return true;
        }
    }
    return false;
}
