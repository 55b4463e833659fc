#include "shared/sim/heights.h"

#include "shared/sim/sideways.h"

static bool is_over(const Member *upper, const Member *lower)
{
    return member_was_above(upper, lower) &&
           bounds_overlap_on(upper->separation.walked, lower->separation.walked, AXIS_X);
}

/* The highest that its top can be, with space above it for the bodies there. If they press it down,
 * it gives way as far as it can, and passes on no more than that. */
static HoistUnits highest_top(BodyGroup *group, Member *member, HoistUnits reach, bool walking)
{
    const Bounds *box = &member->separation.walked;
    HoistUnits top = box->min[AXIS_Y];
    HoistUnits highest = top + movement_sweep_box(&member->movement, box, AXIS_Y, -reach);
    Neighbours each = neighbours_of(group, member);
    for (const Member *other; (other = neighbours_next(&each));) {
        if (is_over(other, member)) {
            highest = MAX(highest, other->separation.highest + bounds_size(other->origin, AXIS_Y));
        }
    }
    if (highest <= top) {
        return highest;
    }
    Obstacles obstacles = movement_obstacles(&member->movement);
    obstacles.floors = walking ? obstacles.floors : HOIST_TILE_SOLID;
    return top + obstacles_sweep(&obstacles, *box, AXIS_Y, highest - top);
}

/* How far it must go down, or up if negative, to rest on its carriers and enter no other body. */
static HoistUnits distance_to_rest(BodyGroup *group, const Member *member)
{
    Bounds box = member->separation.walked;
    HoistUnits floor = INT32_MAX;
    bool is_carried = false;
    Neighbours each = neighbours_of(group, member);
    for (const Member *other; (other = neighbours_next(&each));) {
        if (is_over(member, other)) {
            floor = MIN(floor, other->separation.end.min[AXIS_Y] - box.max[AXIS_Y]);
            is_carried |= member_stood_on(member, other);
        }
    }
    if (floor <= 0 || !is_carried || !member_is_load(member)) {
        return MIN(floor, 0);
    }
    Obstacles obstacles = movement_obstacles(&member->movement);
    return obstacles_sweep(&obstacles, box, AXIS_Y, floor);
}

static Bounds settled_box(BodyGroup *group, const Member *member)
{
    Bounds box = member->separation.walked;
    HoistUnits dy = distance_to_rest(group, member);
    return bounds_moved(box, AXIS_Y, MAX(dy, member->separation.highest - box.min[AXIS_Y]));
}

static void find_platforms(Member *member, HoistUnits reach)
{
    Bounds box = member->movement.box;
    Bounds walked = member->separation.walked;
    member_find_platforms(member, reach + abs(bounds_shift(box, walked, AXIS_X)) +
                                      abs(bounds_shift(box, walked, AXIS_Y)));
}

void group_settle_heights(BodyGroup *group, HoistUnits farthest, bool walking)
{
    HoistUnits reach = 2 * farthest;
    for (size_t i = 0; reach > 0 && i < group->linked_count; i++) {
        Member *member = group->linked[AXIS_Y][i];
        find_platforms(member, reach);
        member->separation.highest = member->separation.pinned
                                         ? member->origin.min[AXIS_Y]
                                         : highest_top(group, member, reach, walking);
    }
    for (size_t i = 0; i < group->linked_count; i++) {
        Member *member = group_from_bottom(group, i);
        member->separation.end = member->separation.walked;
        if (reach > 0 && !member->separation.pinned) {
            find_platforms(member, reach);
            member->separation.end = settled_box(group, member);
        }
    }
}
