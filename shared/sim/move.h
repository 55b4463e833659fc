/* The move phase: a body's own motion, X then Y, and its landing. */
#ifndef SHARED_SIM_MOVE_H
#define SHARED_SIM_MOVE_H

#include "shared/sim/movement.h"

/* Takes as its support the best platform that its feet are exactly on, if there is one. */
bool movement_change_platform(Movement *movement);

/* Moves the body by its own speed, and finds its new support. */
void movement_move(Movement *movement);

#endif
