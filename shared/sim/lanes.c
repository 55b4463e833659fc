#include "shared/sim/lanes.h"

#include "shared/sim/contact.h"
#include "shared/sim/sideways.h"

static HoistUnits depth_under(const Member *member, Bounds box)
{
    const Movement *movement = &member->movement;
    if (movement->body->info.support != HOIST_SUPPORT_TILE ||
        !terrain_may_slope(movement->map, &box, 0)) {
        return 0;
    }
    Obstacles terrain = obstacles_of_map(movement->map, NULL, movement->drops);
    return ground_depth(&terrain, box);
}

static Bounds lane_at_origin(Member *member)
{
    if (member->separation.depth < 0) {
        member->separation.depth = depth_under(member, member->origin);
    }
    Bounds lane = member->origin;
    lane.max[AXIS_Y] += member->separation.depth;
    return lane;
}

bool members_share_sloping_lane(Member *a, Member *b)
{
    return bounds_overlap_on(lane_at_origin(a), lane_at_origin(b), AXIS_Y);
}

static Bounds lane_after(Member *member, HoistUnits dx)
{
    const HoistMap *map = member->movement.map;
    member_find_platforms(member, move_reach(map, (Move){dx, 0}));
    Bounds lane = movement_try_walk(&member->movement, dx, map->tuning.step_up);
    lane.max[AXIS_Y] += depth_under(member, lane);
    return lane;
}

bool members_meet_walking(Member *a, HoistUnits a_dx, Member *b, HoistUnits b_dx, HoistUnits gap)
{
    int64_t closing = abs(a_dx - b_dx);
    return bounds_overlap_on(lane_after(a, (HoistUnits)((int64_t)a_dx * gap / closing)),
                             lane_after(b, (HoistUnits)((int64_t)b_dx * gap / closing)), AXIS_Y);
}
