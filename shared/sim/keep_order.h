/* Keeps the members of a group that are in one lane in their order from left to right. */
#ifndef SHARED_SIM_KEEP_ORDER_H
#define SHARED_SIM_KEEP_ORDER_H

#include "shared/sim/group.h"

enum { NOT_PUSHED = -INT32_MAX }; /* a `least` that holds nothing back */

/* Tightens the `most` and sets the `least` of members that would pass or enter each other as they
 * are placed. Returns whether it changed any. `walking` says that they move by their own speed. */
bool group_keep_order(BodyGroup *group, bool walking);

#endif
