/* The large buffers that a step works in. Each world has its own, so a step needs little stack and
 * allocates nothing. They are no part of the world's state, and are never copied or hashed. */
#ifndef SHARED_SIM_SCRATCH_H
#define SHARED_SIM_SCRATCH_H

#include <hoist/world.h>

#include "shared/sim/limits.h"
#include "shared/sim/map_index.h"

enum {
    OWN_MOVES = 2,   /* that a body makes by its own speed on the level: X, then Y */
    SLICE_MOVES = 2, /* that platforms give it in each slice of a tick */
    EVENT_CAPACITY = HOIST_MAX_BODIES * (HOIST_MAX_TOUCHES + 1) + HOIST_MAX_KILLS + LIMIT_SWITCHES
};

/* One straight part of a body's path. */
typedef struct Move {
    HoistUnits dx, dy;
} Move;

/* A HoistEvent in four bytes. */
typedef uint32_t PackedEvent;

typedef struct Scratch {
    /* The path of a body that is nearly crushed, and so is carried in many slices. */
    Move sliced_path[SLICE_MOVES * FINEST_SLICES + OWN_MOVES];
    /* Filled from the end. That page is resident anyway, since the next allocation shares it, so a
     * world with few events costs no more memory for having this buffer. */
    PackedEvent events[EVENT_CAPACITY];
} Scratch;

#endif
