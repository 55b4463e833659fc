/* Moves a group up and down. Each body moves after those beneath it, and lands on them as it would
 * on platforms. It rises no farther than leaves room for those above it. */
#include "shared/sim/group_move.h"
#include "shared/sim/move.h"
#include "shared/sim/sideways.h"

/* How far a member gives way to one that rises under it. A climber holds on, so is not lifted. */
static HoistUnits room_given_by(const Member *member)
{
    bool climbs = member->movement.body->info.support == HOIST_SUPPORT_LADDER;
    return climbs ? MIN(member->headroom, MAX(-member->move.dy, 0)) : member->headroom;
}

static HoistUnits find_headroom(BodyGroup *group, Member *member, HoistUnits reach)
{
    member_find_platforms(member, reach);
    HoistUnits headroom = -movement_sweep(&member->movement, AXIS_Y, -reach);
    Neighbours each = neighbours_of(group, member);
    for (const Member *other; (other = neighbours_next(&each));) {
        if (member_was_above(other, member)) {
            HoistUnits gap = member->origin.min[AXIS_Y] - other->origin.max[AXIS_Y];
            headroom = MIN(headroom, gap + room_given_by(other));
        }
    }
    return headroom;
}

static Surface top_of(const Member *member)
{
    const Movement *movement = &member->movement;
    return (Surface){HOIST_SUPPORT_BODY, -1, movement->box.min[AXIS_Y],
                     bounds_shift(movement->start, movement->box, AXIS_Y)};
}

static void move_with_others(BodyGroup *group, Member *member)
{
    BodyLimits limits = {{HOIST_SUPPORT_AIR, -1, INT32_MAX, 0}, member->headroom};
    bool is_carried = false;
    Neighbours each = neighbours_of(group, member);
    for (const Member *other; (other = neighbours_next(&each));) {
        if (member_was_above(member, other)) {
            Surface top = top_of(other);
            bool is_best = top.top != limits.floor.top ? top.top < limits.floor.top
                                                       : top.descent < limits.floor.descent;
            limits.floor = is_best ? top : limits.floor;
            is_carried |= member_stood_on(member, other);
        }
    }
    HoistUnits dy = member->move.dy;
    if (is_carried && member_is_load(member) && dy >= 0) {
        dy = MAX(dy, limits.floor.top - member->origin.max[AXIS_Y]);
    }
    member_find_platforms(member, abs(dy));
    movement_move_vertically(&member->movement, dy, &limits);
}

/* The most that a member can rise by its own speed and by a cloud that overtakes it. */
static HoistUnits most_rise(const Member *member)
{
    const Movement *movement = &member->movement;
    HoistUnits sunk = MAX(bounds_shift(movement->start, movement->box, AXIS_Y), 0);
    return MAX(-member->move.dy, 0) + movement->map->index->max_carry + sunk;
}

void group_move_vertically(BodyGroup *group)
{
    HoistUnits rise = 0;
    HoistUnits fall = 0;
    for (Member *member = group->members; member < group->members + group->count; member++) {
        rise = MAX(rise, most_rise(member));
        fall = MAX(fall, member->move.dy);
    }
    group_mark_origins(group);
    group_link(group, -1, rise + fall);
    for (size_t i = 0; i < group->linked_count; i++) {
        Member *member = group->linked[AXIS_Y][i];
        member->headroom = rise > 0 ? find_headroom(group, member, rise) : 0;
    }
    for (size_t i = group->count; i-- > 0;) {
        Member *member = group->sorted[AXIS_Y][i];
        if (member->links) {
            move_with_others(group, member);
        } else if (!member->movement.crushed) {
            member_find_platforms(member, abs(member->move.dy));
            movement_move_vertically(&member->movement, member->move.dy, NULL);
        }
    }
}
