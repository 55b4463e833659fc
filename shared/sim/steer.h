/* The steering phase: buttons and gravity become speed. */
#ifndef SHARED_SIM_STEER_H
#define SHARED_SIM_STEER_H

#include "shared/sim/step_data.h"

/* Turns buttons and gravity into speed, by the game's rules if it has any. */
void movement_steer(Movement *movement, HoistStep *step);

/* Gives this tick's jump the speed of a cloud that overtakes it, rising by `rise` in the tick. */
void movement_boost_jump(Movement *movement, HoistUnits rise);

#endif
