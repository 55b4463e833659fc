/* Taking hold of ladders, and climbing them. */
#ifndef SHARED_SIM_LADDER_H
#define SHARED_SIM_LADDER_H

#include "shared/sim/movement.h"

/* Takes hold of a ladder or lets go of one, as the buttons and the body's place say. Returns
 * whether it holds one, and has then set the speed of `body`, which may be the rules' copy. */
bool movement_steer_on_ladder(Movement *movement, HoistBody *body);

/* How far a climber's feet are below the top of its ladder. One that has left it has no limit. */
HoistUnits movement_ladder_above(const Movement *movement);

/* Moves a climber that lands on nothing. It stands on the top if it reaches that, and lets go if it
 * has left the ladder. */
void movement_climb(Movement *movement, HoistUnits dy);

#endif
