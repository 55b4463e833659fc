/* The dash: a burst of speed along the level, with no gravity. In each function `body` is the
 * public part of the movement's body, or the rules' copy of that. */
#ifndef SHARED_SIM_DASH_H
#define SHARED_SIM_DASH_H

#include "shared/sim/movement.h"

/* Starts one the way that the body faces, whatever the map's tuning. `ticks` is at least 1. */
void movement_start_dash(Movement *movement, HoistBody *body, HoistUnits speed, int32_t ticks);

/* Ends one that is under way, at run speed. */
void movement_end_dash(Movement *movement, HoistBody *body);

/* Counts a tick of a dash, or of the wait after one. */
void movement_count_dash(Movement *movement);

/* Starts the map's dash on a press, if the body may dash. Returns whether it dashes in this tick,
 * and has then set its speed. */
bool movement_steer_dash(Movement *movement, HoistBody *body);

#endif
