/* Jumps of every kind: from a support, off a wall, in the air, and from a surface that bounces. In
 * each function `body` is the public part of the movement's body, or the rules' copy of that. */
#ifndef SHARED_SIM_JUMP_H
#define SHARED_SIM_JUMP_H

#include "shared/sim/body.h"
#include "shared/sim/movement.h"

enum { JUMP_CUT_DIVISOR = 2 }; /* of what is left of a jump's speed, when the button is let go */

/* Starts one from wherever the body is. It lets go of a ladder, and ends a dash. */
void movement_start_jump(Movement *movement, HoistBody *body, HoistUnits speed, bool can_be_cut);

/* Starts whichever kind a recent press of jump calls for, if the body has one to make. */
void movement_try_jump(Movement *movement, HoistBody *body);

/* Starts the rise that the material under the body gives. */
void movement_bounce(Movement *movement);

/* Leaves the ground with the speed at which that was rising. */
void movement_take_off(Movement *movement);

/* Gives this tick's jump the speed of a cloud that overtakes it, rising by `rise` in the tick. */
void movement_boost_jump(Movement *movement, HoistUnits rise);

/* Cuts a jump short if its button has been let go. */
static inline void body_cut_jump(Body *state, HoistBody *body)
{
    HoistUnits own = body->vy - state->boost;
    if (own >= 0) {
        body_end_jump(state);
    } else if (!(body->held & HOIST_BUTTON_JUMP)) {
        body->vy = state->boost + own / JUMP_CUT_DIVISOR;
        body_end_jump(state);
    }
}

#endif
