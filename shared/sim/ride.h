/* The carry and push phase: what the platforms' motion does to a body. */
#ifndef SHARED_SIM_RIDE_H
#define SHARED_SIM_RIDE_H

#include "shared/sim/movement.h"

/* Whether any platform could carry or push the body. */
static inline bool movement_may_ride(const Movement *movement)
{
    return movement->body->info.support == HOIST_SUPPORT_PLATFORM || movement->nearby.any_solid;
}

/* Carries and pushes the body as the platforms move. Returns false if that crushes it. */
bool movement_ride(Movement *movement);

#endif
