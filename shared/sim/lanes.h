/* Whether two members of a group that go sideways meet side to side, or pass above and below. */
#ifndef SHARED_SIM_LANES_H
#define SHARED_SIM_LANES_H

#include "shared/sim/group.h"

/* The part of members_share_lane that only a map with slopes needs. */
bool members_share_sloping_lane(Member *a, Member *b);

/* Whether they are level with each other at their origins. A body on a slope counts as reaching
 * down to it, so that one who walks up behind it meets it, and does not pass under it. */
static inline bool members_share_lane(Member *a, Member *b)
{
    return bounds_overlap_on(a->origin, b->origin, AXIS_Y) ||
           (a->movement.map->slope_count > 0 && members_share_sloping_lane(a, b));
}

/* Whether they are level with each other where they meet, if they walk by these distances from
 * their origins, which is enough to close the gap between them. */
bool members_meet_walking(Member *a, HoistUnits a_dx, Member *b, HoistUnits b_dx, HoistUnits gap);

#endif
