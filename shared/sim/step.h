/* A step in progress, and the stages that take one body through it. */
#ifndef SHARED_SIM_STEP_H
#define SHARED_SIM_STEP_H

#include "shared/sim/body.h"
#include "shared/sim/platforms.h"

enum {
    PATH_MOVES = 2 * FINEST_SLICES + 2, /* two for each slice, and two of the body's own */
    GRACE_TICKS = 6,                    /* after leaving a support, in which a jump still fires */
    JUMP_WISH_TICKS = 6, /* after a press, in which a jump fires if it comes to be able */
    EVENT_CAPACITY = HOIST_MAX_BODIES * (HOIST_MAX_TOUCHES + 1) + HOIST_MAX_KILLS
};

typedef struct Move {
    Axis axis;
    HoistUnits delta;
} Move;

/* One body on its way through a tick. */
typedef struct Mover {
    HoistWorld *world;
    const HoistMap *map;
    Body *body;
    Bounds start, box;  /* as the tick began, and now */
    Bounds hull;        /* holds all of its path */
    bool stood;         /* it had a support as the tick began */
    bool drops;         /* one-way tiles and clouds do not hold it */
    bool jumped;        /* in this tick */
    HoistUnits risen;   /* how far platforms have taken it up in this tick */
    HoistUnits carried; /* how far its support has taken it sideways */
    HoistUnits descent; /* of its support, which it keeps if it ends the tick in the air */
    Nearby nearby;
    size_t move_count;
    Move path[PATH_MOVES]; /* from `start` to `box` */
} Mover;

/* An event in four bytes, so that the most that a step can report fit on the stack. */
typedef uint32_t PackedEvent;

struct HoistStep {
    HoistWorld *world;
    Mover *steered; /* while the rules steer a body */
    bool reacting;  /* while the rules react to events */
    size_t kill_count, event_count;
    PackedEvent events[EVENT_CAPACITY];
};

static inline void mover_go(Mover *mover, Axis axis, HoistUnits delta)
{
    if (delta == 0) {
        return;
    }
    mover->box.min[axis] += delta;
    mover->box.max[axis] += delta;
    if (delta < 0) {
        mover->hull.min[axis] = MIN(mover->hull.min[axis], mover->box.min[axis]);
    } else {
        mover->hull.max[axis] = MAX(mover->hull.max[axis], mover->box.max[axis]);
    }
    mover->path[mover->move_count++] = (Move){axis, delta};
}

/* Whether any platform could carry or push the body. */
static inline bool mover_may_ride(const Mover *mover)
{
    return mover->body->shown.support == HOIST_SUPPORT_PLATFORM || mover->nearby.any_solid;
}

/* Whether its path comes near a hazard, a trigger or the void. */
static inline bool mover_may_touch(const Mover *mover)
{
    const MapIndex *index = mover->map->index;
    return mover->hull.max[AXIS_Y] > index->height ||
           !area_is_plainly_empty(&index->touchables, mover->hull);
}

/* Carries and pushes the body as the platforms move. Returns false if that crushes it. */
bool mover_ride(Mover *mover);

/* Turns buttons and gravity into speed, by the game's rules if it has any. */
void mover_steer(Mover *mover, HoistStep *step);

/* Gives this tick's jump the speed of a cloud that overtakes it, rising by `rise` in the tick. */
void mover_boost_jump(Mover *mover, HoistUnits rise);

/* Takes as its support the best platform that its feet are exactly on, if there is one. */
bool mover_change_platform(Mover *mover);

/* Moves the body by its own speed, and finds its new support. */
void mover_move(Mover *mover);

/* Reports the triggers that the path enters, in that order and as far as any death, and takes their
 * checkpoints. Returns whether the body dies on the way, and if so of what. */
bool mover_touch(Mover *mover, HoistStep *step, HoistDeath *death);

void step_report(HoistStep *step, HoistEventType type, const Body *body, int32_t index);
void step_kill(HoistStep *step, Body *body, HoistDeath death);
void step_apply(HoistStep *step, HoistCommand command);

#endif
