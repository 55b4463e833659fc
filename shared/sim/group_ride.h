/* The carry and push phase for a group: platforms and belts move stacks and rows of bodies. */
#ifndef SHARED_SIM_GROUP_RIDE_H
#define SHARED_SIM_GROUP_RIDE_H

#include "shared/sim/group.h"

/* Each member first rides as if it were alone on its support, and only that can crush it. Those
 * that would then have entered each other are separated. */
void group_ride(BodyGroup *group);

#endif
