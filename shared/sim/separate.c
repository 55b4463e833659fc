#include "shared/sim/separate.h"

#include "shared/sim/heights.h"
#include "shared/sim/keep_order.h"
#include "shared/sim/sideways.h"

/* After so many rounds, bodies that still meet are left at their origins, or else overlapping. */
enum { MOST_ROUNDS = 32 };

void separation_begin(Member *member, HoistUnits base_carry)
{
    Separation *separation = &member->separation;
    separation->own = 0;
    separation->base_carry = base_carry;
    separation->depth = -1;
    separation->most[0] = separation->most[1] = INT32_MAX;
    separation->least[0] = separation->least[1] = NOT_PUSHED;
    separation->wanted = separation->dx =
        bounds_shift(member->origin, member->movement.box, AXIS_X);
    separation->walked = separation->end = member->movement.box;
    separation->pinned = false;
}

void group_link_for(BodyGroup *group, Move reach)
{
    const HoistMap *map = group->members[0].movement.map;
    HoistUnits widest = 0;
    for (size_t i = 0; map->slope_count > 0 && i < group->count; i++) {
        widest = MAX(widest, bounds_size(group->members[i].origin, AXIS_X));
    }
    /* A gap of one unit counts as contact, and a lane may reach down a slope. */
    group_link(group, 2 * reach.dx + 1,
               2 * reach.dy + gradient_rise(map->index->max_gradient, widest) + 1);
    group->reach = reach;
}

HoistUnits member_carry(BodyGroup *group, const Member *member)
{
    if (!member_is_load(member)) {
        return 0;
    }
    HoistUnits least = INT32_MAX;
    HoistUnits most = INT32_MIN;
    Neighbours each = neighbours_of(group, member);
    for (const Member *other; (other = neighbours_next(&each));) {
        if (member_stood_on(member, other)) {
            least = MIN(least, other->separation.dx);
            most = MAX(most, other->separation.dx);
        }
    }
    return least == most ? least : 0;
}

static HoistUnits wanted_distance(BodyGroup *group, const Member *member, HoistUnits base)
{
    const Separation *separation = &member->separation;
    HoistUnits carry = member_carry(group, member);
    HoistUnits wanted = separation->own + (carry == separation->base_carry ? base : carry);
    wanted = CLAMP(wanted, -separation->most[0], separation->most[1]);
    /* If solids push it from both sides, it stays between where they would put it. */
    HoistUnits from_left = separation->least[1];
    HoistUnits from_right = -separation->least[0];
    return CLAMP(wanted, MIN(from_left, from_right), MAX(from_left, from_right));
}

static bool met_moving_solid(const Member *member)
{
    const Nearby *nearby = &member->movement.nearby;
    Bounds crossed = bounds_hull(member->origin, member->movement.box);
    for (size_t i = 0; i < nearby->count; i++) {
        const PlatformMotion *platform = nearby->items[i];
        if (platform->solid && !bounds_contain(platform->from, platform->to) &&
            bounds_overlap(platform->swept, crossed)) {
            return true;
        }
    }
    return false;
}

/* Where a member ends if it is carried by only `dx`, and then as far up or down as before. This
 * serves when a corner that it was carried around is in the way of its going straight back. */
static Bounds carried_less(const Member *member, HoistUnits dx)
{
    const Movement *movement = &member->movement;
    Obstacles obstacles = movement_obstacles(movement);
    bool grounded = movement->old_support == HOIST_SUPPORT_TILE;
    Bounds box = walk_to_end(walk_begin(&obstacles, member->origin, dx, grounded, 0));
    HoistUnits dy = bounds_shift(member->origin, movement->box, AXIS_Y) + movement->climbed;
    return bounds_moved(box, AXIS_Y, obstacles_sweep(&obstacles, box, AXIS_Y, dy));
}

static void place(BodyGroup *group, Member *member, SeparationCause cause)
{
    Separation *separation = &member->separation;
    const Movement *movement = &member->movement;
    HoistUnits base = bounds_shift(member->origin, movement->box, AXIS_X);
    HoistUnits wanted = wanted_distance(group, member, base);
    if (wanted == separation->wanted) {
        return;
    }
    HoistUnits step_up = cause == SEPARATE_WALKING ? movement->map->tuning.step_up : 0;
    member_find_platforms(member, move_reach(movement->map, (Move){wanted - base, 0}));
    separation->wanted = wanted;
    separation->walked = movement_try_walk(movement, wanted - base, step_up);
    if (abs(bounds_shift(member->origin, separation->walked, AXIS_X)) > abs(wanted) &&
        !met_moving_solid(member)) {
        separation->walked = carried_less(member, wanted);
    }
    separation->dx = bounds_shift(member->origin, separation->walked, AXIS_X);
}

/* Places carriers before their loads. Returns the farthest that any member goes each way. */
static Move place_all(BodyGroup *group, SeparationCause cause)
{
    Move farthest = {0, 0};
    for (size_t i = 0; i < group->linked_count; i++) {
        Member *member = group_from_bottom(group, i);
        place(group, member, cause);
        farthest.dx = MAX(farthest.dx, abs(member->separation.dx));
        farthest.dy =
            MAX(farthest.dy, abs(bounds_shift(member->origin, member->separation.walked, AXIS_Y)));
    }
    return farthest;
}

/* Halves how far a member may go. Returns whether that is less than it was allowed before. */
static bool hold_back(Separation *separation)
{
    HoistUnits half = abs(separation->dx) / 2;
    bool lowers = separation->dx != 0 && half < separation->most[separation->dx > 0];
    separation->most[0] = MIN(separation->most[0], half);
    separation->most[1] = MIN(separation->most[1], half);
    return lowers;
}

static void pin(Separation *separation)
{
    separation->most[0] = separation->most[1] = 0;
    separation->pinned = true;
}

/* Holds back the members that still overlap, as when one goes up a slope with a load that has no
 * room to rise. Walkers can always stay where they were. Returns whether it changed anything. */
static bool hold_back_overlapping(BodyGroup *group, bool walking, bool late)
{
    bool changed = false;
    for (size_t i = 0; i < group->linked_count; i++) {
        Separation *separation = &group_from_bottom(group, i)->separation;
        bool overlaps = false;
        bool is_stuck = late;
        Neighbours each = neighbours_of(group, group_from_bottom(group, i));
        for (const Member *other; (other = neighbours_next(&each));) {
            if (bounds_overlap(separation->end, other->separation.end)) {
                overlaps = true;
                is_stuck |= separation->dx == 0 && other->separation.dx == 0;
            }
        }
        if (overlaps && walking && is_stuck) {
            pin(separation);
            changed = true;
        } else if (overlaps && !late) {
            changed |= hold_back(separation) || walking;
        }
    }
    return changed;
}

/* Places the members, with all that they could then meet as their neighbours. */
static Move place_and_link(BodyGroup *group, SeparationCause cause)
{
    Move farthest = place_all(group, cause);
    while (farthest.dx > group->reach.dx || farthest.dy > group->reach.dy) {
        group_link_for(
            group, (Move){MAX(farthest.dx, group->reach.dx), MAX(farthest.dy, group->reach.dy)});
        farthest = place_all(group, cause);
    }
    return farthest;
}

void group_separate(BodyGroup *group, SeparationCause cause)
{
    bool walking = cause == SEPARATE_WALKING;
    for (int round = 1;; round++) {
        Move farthest = place_and_link(group, cause);
        bool late = round >= MOST_ROUNDS;
        if (!late && group_keep_order(group, walking)) {
            continue;
        }
        group_settle_heights(group, farthest.dy, walking);
        /* On the level, keeping the order is all that it takes. */
        if ((farthest.dy == 0 && !late) || !hold_back_overlapping(group, walking, late)) {
            return;
        }
    }
}
