#include "shared/sim/keep_order.h"

#include <stdlib.h>

#include "shared/sim/lanes.h"

static int direction_of(const Member *member)
{
    return (member->separation.dx > 0) - (member->separation.dx < 0);
}

static bool stays_level(const Member *member)
{
    return member->separation.walked.min[AXIS_Y] == member->origin.min[AXIS_Y];
}

/* Whether a member that goes by `distance` runs into another, which goes by its own `limit`. */
static bool runs_into(Member *member, HoistUnits distance, Member *other, HoistUnits gap,
                      bool walking)
{
    if (!walking || (stays_level(member) && stays_level(other))) {
        return members_share_lane(member, other);
    }
    return members_meet_walking(member, direction_of(member) * distance, other,
                                direction_of(other) * other->separation.limit, gap);
}

/* Limits a member by those ahead of it that stand still or go the same way. */
static void follow(BodyGroup *group, Member *member, int direction, bool walking)
{
    Separation *separation = &member->separation;
    HoistUnits distance = separation->limit;
    Neighbours each = neighbours_of(group, member);
    for (Member *other; (other = neighbours_next(&each));) {
        HoistUnits gap = gap_ahead(member->origin, other->origin, direction);
        if (gap >= 0 && gap + other->separation.limit < separation->limit &&
            direction_of(other) != -direction && runs_into(member, distance, other, gap, walking)) {
            separation->limit = gap + other->separation.limit;
        }
    }
}

/* Goes from the front of each row to its back. */
static void follow_all(BodyGroup *group, bool walking)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        for (size_t i = 0; i < group->linked_count; i++) {
            Member *member = group_along(group, -direction, i);
            if (direction_of(member) == direction && member->separation.limit > 0) {
                follow(group, member, direction, walking);
            }
        }
    }
}

/* Two that run at each other share the gap by their speeds, each rounded toward where it was. */
static HoistUnits share_of_gaps(BodyGroup *group, Member *member, bool walking)
{
    int direction = direction_of(member);
    HoistUnits distance = member->separation.limit;
    HoistUnits share = distance;
    Neighbours each = neighbours_of(group, member);
    for (Member *other; share > 0 && (other = neighbours_next(&each));) {
        HoistUnits gap = gap_ahead(member->origin, other->origin, direction);
        HoistUnits closing = distance + other->separation.limit;
        if (gap >= 0 && gap < closing && direction_of(other) == -direction &&
            runs_into(member, distance, other, gap, walking)) {
            share = MIN(share, (HoistUnits)((int64_t)gap * distance / closing));
        }
    }
    return share;
}

/* Returns whether it lowered any limit. */
static bool share_all_gaps(BodyGroup *group, bool walking)
{
    bool lowered = false;
    for (size_t i = 0; i < group->linked_count; i++) {
        Member *member = group_from_bottom(group, i);
        member->separation.share = share_of_gaps(group, member, walking);
    }
    for (size_t i = 0; i < group->linked_count; i++) {
        Separation *separation = &group_from_bottom(group, i)->separation;
        lowered |= separation->share < separation->limit;
        separation->limit = separation->share;
    }
    return lowered;
}

/* How far a member is sure to go in a direction, whatever other bodies are in its way. */
static HoistUnits forced_distance(const Separation *separation, int direction)
{
    HoistUnits least = separation->least[direction > 0];
    HoistUnits distance = direction * separation->dx;
    HoistUnits wanted = direction * separation->wanted;
    if (distance > MAX(wanted, 0)) {
        return MAX(distance, least); /* a solid kept it from going back */
    }
    return distance < wanted ? MIN(distance, least) : least;
}

/* Passes on what solids force through each row, from its back. Returns whether that moves anyone.
 */
static bool spread_forced_moves(BodyGroup *group, int direction)
{
    bool changed = false;
    for (size_t i = 0; i < group->linked_count; i++) {
        Member *member = group_along(group, direction, i);
        Separation *separation = &member->separation;
        HoistUnits least = NOT_PUSHED;
        Neighbours each = neighbours_of(group, member);
        for (Member *other; (other = neighbours_next(&each));) {
            HoistUnits gap = gap_ahead(other->origin, member->origin, direction);
            HoistUnits forced =
                gap >= 0 ? forced_distance(&other->separation, direction) : NOT_PUSHED;
            if (forced != NOT_PUSHED && members_share_lane(member, other)) {
                least = MAX(least, forced - gap);
            }
        }
        HoistUnits old = separation->least[direction > 0];
        changed |= least != old && MAX(least, old) >= direction * separation->wanted;
        separation->least[direction > 0] = least;
    }
    return changed;
}

bool group_keep_order(BodyGroup *group, bool walking)
{
    bool changed = false;
    for (int direction = -1; !walking && direction <= 1; direction += 2) {
        changed |= spread_forced_moves(group, direction);
    }
    for (size_t i = 0; i < group->linked_count; i++) {
        Separation *separation = &group_from_bottom(group, i)->separation;
        separation->limit = abs(separation->dx);
    }
    follow_all(group, walking);
    if (share_all_gaps(group, walking)) {
        follow_all(group, walking);
    }
    for (size_t i = 0; i < group->linked_count; i++) {
        Separation *separation = &group_from_bottom(group, i)->separation;
        HoistUnits *most = &separation->most[separation->dx > 0];
        if (separation->limit < MIN(abs(separation->dx), *most)) {
            *most = separation->limit;
            changed = true;
        }
    }
    return changed;
}
