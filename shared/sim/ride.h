/* The carry and push phase: what the platforms' motion does to a body. */
#ifndef SHARED_SIM_RIDE_H
#define SHARED_SIM_RIDE_H

#include "shared/sim/sideways.h"

/* Works out `risen` from where the body has been taken. */
static inline void movement_note_rise(Movement *movement)
{
    HoistUnits rise = -bounds_shift(movement->start, movement->box, AXIS_Y);
    movement->risen = MAX(rise - MAX(movement->climbed, 0), 0);
}

/* Carries and pushes the body as the platforms move, which may crush it. If it stands on other
 * bodies, `carrier` is how they moved, and its support is then left for the caller to review. */
void movement_ride(Movement *movement, const PlatformMotion *carrier);

/* The whole phase for a body that stands on no other: the platforms, and then its ground's belt. */
static inline void movement_carry(Movement *movement)
{
    if (movement->body->info.support == HOIST_SUPPORT_PLATFORM || movement->nearby.any_solid) {
        movement_ride(movement, NULL);
    }
    if (movement->map->material_count > 0 && !movement->crushed) {
        movement_meet_material(movement);
    }
}

/* Settles what a body that had a support stands on, now that it or the platforms have moved. */
void movement_review_support(Movement *movement);

#endif
