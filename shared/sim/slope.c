#include "shared/sim/slope.h"

static bool span_is_valid(int64_t low, int64_t high)
{
    return low >= -HOIST_MOTION_RANGE && high <= HOIST_MOTION_RANGE && low < high &&
           high - low <= HOIST_MAX_SLOPE_SIZE;
}

bool slope_is_valid(const HoistSlope *slope)
{
    Bounds box = slope_bounds(slope);
    return slope->top[0] <= slope->bottom[0] && slope->top[1] <= slope->bottom[1] &&
           span_is_valid(box.min[AXIS_X], box.max[AXIS_X]) &&
           span_is_valid(box.min[AXIS_Y], box.max[AXIS_Y]);
}

bool slope_overlaps(const HoistSlope *slope, Bounds box)
{
    Bounds part;
    return slope_in_path(slope, box, AXIS_Y, &part) && bounds_overlap_on(box, part, AXIS_Y);
}

/* Narrows `part` to where an edge reaches past a level. `at_left` and `at_right` are how far past
 * it the edge's ends are, and at least one is positive. The part is rounded outward. */
static void clip_to_edge(const HoistSlope *slope, int64_t at_left, int64_t at_right, Bounds *part)
{
    int64_t run = slope->right - slope->left;
    if (at_left < 0) {
        HoistUnits cut = (HoistUnits)(run * -at_left / (at_right - at_left));
        part->min[AXIS_X] = MAX(part->min[AXIS_X], slope->left + cut);
    } else if (at_right < 0) {
        HoistUnits cut = (HoistUnits)(run * -at_right / (at_left - at_right));
        part->max[AXIS_X] = MIN(part->max[AXIS_X], slope->right - cut);
    }
}

bool slope_in_path(const HoistSlope *slope, Bounds box, Axis axis, Bounds *part)
{
    *part = slope_bounds(slope);
    if (!bounds_overlap_on(box, *part, axis_across(axis))) {
        return false;
    }
    if (axis == AXIS_Y) {
        part->min[AXIS_Y] = slope_top(slope, box.min[AXIS_X], box.max[AXIS_X]);
        part->max[AXIS_Y] = slope_bottom(slope, box.min[AXIS_X], box.max[AXIS_X]);
    } else {
        int64_t head = box.min[AXIS_Y];
        int64_t feet = box.max[AXIS_Y];
        clip_to_edge(slope, feet - slope->top[0], feet - slope->top[1], part);
        clip_to_edge(slope, slope->bottom[0] - head, slope->bottom[1] - head, part);
    }
    return true;
}
