/* The move phase: a body's own motion, X then Y, and its landing. */
#ifndef SHARED_SIM_MOVE_H
#define SHARED_SIM_MOVE_H

#include "shared/sim/movement.h"

/* Something to land on. */
typedef struct Surface {
    HoistSupport kind; /* HOIST_SUPPORT_AIR for none */
    int32_t platform;
    HoistUnits top;
    HoistUnits descent; /* in this tick; negative if it rose */
} Surface;

/* What the other bodies of a group mean to one that moves up or down. */
typedef struct BodyLimits {
    Surface floor;       /* the highest of those beneath it, which have moved already */
    HoistUnits headroom; /* how far it can rise, with those above it */
} BodyLimits;

/* Takes as its support the best platform that its feet are exactly on, if there is one. */
bool movement_change_platform(Movement *movement);

/* Moves the body by its own speed, and finds its new support. */
void movement_move(Movement *movement);

/* A body of a group does the same in parts. This is how far its speed takes it in this tick. */
Move movement_plan(Movement *movement);

/* What is left of a move of `dy`, once going sideways has lifted the body by `climbed`. No rise
 * counts twice, but a jump is not undone as it starts. */
static inline HoistUnits movement_rise_left(const Movement *movement, HoistUnits dy,
                                            HoistUnits climbed)
{
    return dy < 0 && climbed > 0 ? MIN(dy + climbed, movement->jumped ? -1 : 0) : dy;
}

/* Moves the body up or down, and finds its new support. `limits` may be NULL. */
void movement_move_vertically(Movement *movement, HoistUnits dy, const BodyLimits *limits);

#endif
