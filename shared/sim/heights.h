/* Keeps the members of a group that are above one another in that order, when platforms or slopes
 * have taken them up or down. */
#ifndef SHARED_SIM_HEIGHTS_H
#define SHARED_SIM_HEIGHTS_H

#include "shared/sim/group.h"

/* Sets the `end` of each linked member from where it `walked`, which is no more than `farthest`
 * above or below its origin. A body lifts those above it, and a load follows its carriers down. If
 * those above have no room it is pressed down, and unless it is `walking`, through one-way ground.
 */
void group_settle_heights(BodyGroup *group, HoistUnits farthest, bool walking);

#endif
