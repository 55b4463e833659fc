/* The geometry of one slope. It is exact: a box overlaps a slope here if and only if it does on
 * paper, so a mirrored slope gives mirrored results. */
#ifndef SHARED_SIM_SLOPE_H
#define SHARED_SIM_SLOPE_H

#include <hoist/motion.h>

#include "shared/sim/bounds.h"
#include "shared/sim/integer_math.h"

/* The steepest that is walkable, unless a map or a caller says otherwise. */
enum { DEFAULT_MAX_SLOPE = 50 * HOIST_DEGREE };

/* Whether it is well formed, within HOIST_MOTION_RANGE, and no larger than HOIST_MAX_SLOPE_SIZE.
 * The values need not be trusted. The other functions need a valid slope, or a level one. */
bool slope_is_valid(const HoistSlope *slope);

/* The smallest box that holds it. */
static inline Bounds slope_bounds(const HoistSlope *slope)
{
    return (Bounds){{slope->left, MIN(slope->top[0], slope->top[1])},
                    {slope->right, MAX(slope->bottom[0], slope->bottom[1])}};
}

static inline bool slope_is_level(const HoistSlope *slope)
{
    return slope->top[0] == slope->top[1] && slope->bottom[0] == slope->bottom[1];
}

/* The slope in a mirror at x = 0. */
static inline HoistSlope slope_mirrored(const HoistSlope *slope)
{
    return (HoistSlope){-slope->right,
                        -slope->left,
                        {slope->top[1], slope->top[0]},
                        {slope->bottom[1], slope->bottom[0]},
                        slope->flags,
                        slope->material};
}

/* The gradient of its top, rounded toward 0. It is positive if the top rises to the right. */
static inline int64_t slope_gradient(const HoistSlope *slope)
{
    return ((int64_t)slope->top[0] - slope->top[1]) * GRADIENT_ONE / (slope->right - slope->left);
}

/* Whether its top rises or falls by more than this gradient. */
static inline bool slope_is_steeper(const HoistSlope *slope, int32_t gradient)
{
    int64_t rise = MAX(slope->top[0], slope->top[1]) - MIN(slope->top[0], slope->top[1]);
    return rise * GRADIENT_ONE > (int64_t)(slope->right - slope->left) * gradient;
}

/* The most that ground of this gradient rises over a distance, with its rounding. */
static inline HoistUnits gradient_rise(int32_t gradient, HoistUnits distance)
{
    int64_t rise = ((int64_t)gradient * distance + GRADIENT_ONE - 1) / GRADIENT_ONE;
    return (HoistUnits)MIN(rise, HOIST_MOTION_RANGE / 4);
}

/* How far an edge goes down from the slope's left side to `x`, rounded up the map. */
static inline HoistUnits slope_drop(const HoistSlope *slope, HoistUnits drop, HoistUnits x)
{
    if (drop == 0 || x <= slope->left || x >= slope->right) {
        return x <= slope->left ? 0 : drop;
    }
    int64_t run = slope->right - slope->left;
    int64_t product = (int64_t)drop * (x - slope->left);
    return (HoistUnits)((product < 0 ? product - (run - 1) : product) / run);
}

/* The lowest that feet can be above it, if they span from `left` to `right`. */
static inline HoistUnits slope_top(const HoistSlope *slope, HoistUnits left, HoistUnits right)
{
    HoistUnits drop = slope->top[1] - slope->top[0];
    return slope->top[0] + slope_drop(slope, drop, drop < 0 ? right : left);
}

/* The highest that a head can be below it, if it spans from `left` to `right`. */
static inline HoistUnits slope_bottom(const HoistSlope *slope, HoistUnits left, HoistUnits right)
{
    HoistUnits rise = slope->bottom[0] - slope->bottom[1];
    return slope->bottom[0] - slope_drop(slope, rise, rise < 0 ? right : left);
}

bool slope_overlaps(const HoistSlope *slope, Bounds box);

/* The bounds of the part of it that lies in the way of a box moving along `axis`, in either
 * direction. Returns false if there is no such part. */
bool slope_in_path(const HoistSlope *slope, Bounds box, Axis axis, Bounds *part);

/* As bounds_sweep. */
static inline HoistUnits slope_sweep(const HoistSlope *slope, Bounds box, Axis axis,
                                     HoistUnits delta)
{
    Bounds part;
    return slope_in_path(slope, box, axis, &part) ? bounds_sweep(box, axis, delta, part) : delta;
}

#endif
