/* Finds where the linked members of a group end, so that those which were apart stay apart.
 *
 * Each is placed where it wants to go. Limits are then put on those that would meet, and all are
 * placed again, until none meet. Limits only tighten, and each round works from the last as a
 * whole, so the order of the members does not matter. */
#ifndef SHARED_SIM_SEPARATE_H
#define SHARED_SIM_SEPARATE_H

#include "shared/sim/group.h"

typedef enum SeparationCause {
    /* Platforms and belts have taken each member from its origin to its box. One that a solid keeps
     * from going back pushes the others, and overlaps them if they have no room. */
    SEPARATE_CARRIED,
    /* Each member is at its origin, and tries to go by its `own` distance. None ever overlap. */
    SEPARATE_WALKING
} SeparationCause;

/* Readies a member's `separation`. `base_carry` is the part of its motion that its carriers gave.
 */
void separation_begin(Member *member, HoistUnits base_carry);

/* Links the members, for moves of up to this much each way. */
void group_link_for(BodyGroup *group, Move reach);

/* Sets the `end` of each member that is linked, and links more if they turn out to go farther. */
void group_separate(BodyGroup *group, SeparationCause cause);

/* How far the member's carriers go sideways. It is 0 unless they all go alike. */
HoistUnits member_carry(BodyGroup *group, const Member *member);

#endif
