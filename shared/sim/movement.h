/* What is kept about one body between the phases of a step. A group keeps one for each of its
 * bodies, so it must stay small. */
#ifndef SHARED_SIM_MOVEMENT_H
#define SHARED_SIM_MOVEMENT_H

#include "shared/sim/platforms.h"

typedef struct Movement {
    HoistWorld *world;
    const HoistMap *map;
    Body *body;
    Bounds start, box;        /* as the tick began, and now */
    Bounds hull;              /* holds all of its path */
    HoistSupport old_support; /* as the tick began */
    int32_t old_platform;
    bool drops;         /* one-way tiles and clouds do not hold it */
    bool jumped;        /* in this tick */
    HoistUnits risen;   /* how far platforms have taken it up in this tick */
    HoistUnits carried; /* how far its support has taken it sideways */
    HoistUnits descent; /* of its support, which it keeps if it ends the tick in the air */
    Nearby nearby;
    size_t move_count;
    Move *path; /* from `start` to `box`: in `short_path`, or the scratch space's `sliced_path` */
    Move short_path[SLICE_MOVES + OWN_MOVES];
} Movement;

/* Whether the body had a support as the tick began. */
static inline bool movement_stood(const Movement *movement)
{
    return movement->old_support != HOIST_SUPPORT_AIR;
}

/* Moves the box, and adds the move to the path. */
static inline void movement_go(Movement *movement, Axis axis, HoistUnits delta)
{
    if (delta == 0) {
        return;
    }
    movement->box.min[axis] += delta;
    movement->box.max[axis] += delta;
    if (delta < 0) {
        movement->hull.min[axis] = MIN(movement->hull.min[axis], movement->box.min[axis]);
    } else {
        movement->hull.max[axis] = MAX(movement->hull.max[axis], movement->box.max[axis]);
    }
    movement->path[movement->move_count++] = (Move){axis, delta};
}

#endif
