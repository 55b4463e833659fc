/* Moves a box sideways over uneven ground: up and down walkable slopes, and up low steps.
 *
 * The walk is cut into legs wherever an edge of the box passes a corner of a piece. Within a leg
 * every floor and ceiling is one straight line, so its two ends tell all that happens on it. That
 * makes the walk exact at any speed. */
#ifndef SHARED_SIM_WALK_H
#define SHARED_SIM_WALK_H

#include "shared/sim/obstacles.h"

typedef struct Walk {
    const Obstacles *obstacles;
    Bounds box;
    int direction;          /* -1 for left, 1 for right */
    HoistUnits remaining;   /* of its distance */
    bool grounded;          /* it follows the ground down, for as long as that is unbroken */
    HoistUnits step_up;     /* the highest step that it takes */
    HoistUnits step_budget; /* how much more it may rise by steps */
    int legs_left;
} Walk;

Walk walk_begin(const Obstacles *obstacles, Bounds box, HoistUnits dx, bool grounded,
                HoistUnits step_up);

/* Takes the next leg. Returns false once the box has arrived or is blocked. */
bool walk_next_leg(Walk *walk, Move *leg);

/* Takes all the legs, and returns where the box ends. */
Bounds walk_to_end(Walk walk);

/* The most that a walk of this distance moves a box along either axis. */
static inline HoistUnits walk_reach(int32_t max_gradient, HoistUnits step_up, HoistUnits distance)
{
    HoistUnits by_steps = step_up > 0 ? step_up + distance : 0;
    return MAX(distance, gradient_rise(max_gradient, distance) + by_steps);
}

#endif
