/* The move phase for a group: each member's own `move`, with what it carries and pushes. */
#ifndef SHARED_SIM_GROUP_MOVE_H
#define SHARED_SIM_GROUP_MOVE_H

#include "shared/sim/group.h"

void group_move_sideways(BodyGroup *group);

/* It also finds each member's new support. */
void group_move_vertically(BodyGroup *group);

#endif
