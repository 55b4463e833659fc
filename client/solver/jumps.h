/* How much each jump of a route forgives. A jump works on a tick if a player who has followed the
 * route, but presses jump then, can still get to where the route lands. They may steer as they
 * like, land elsewhere and walk, and be late. They may not die, or jump from the ground again. */
#ifndef CLIENT_SOLVER_JUMPS_H
#define CLIENT_SOLVER_JUMPS_H

#include "client/solver/trial.h"

enum { JUMP_MAX_SHIFT = 30 }; /* how many ticks earlier and later are tried */

/* Ticks are those of `hoist sim`: the first buttons act on tick 1. */
typedef struct Jump {
    HoistTick tick;        /* on which the route presses jump */
    HoistTick first, last; /* it works on each tick from one to the other */
    HoistBox from;         /* the player, as jump is pressed */
    bool optional;         /* the player gets there without it, so it only saves time */
} Jump;

typedef struct Jumps {
    Jump *items;
    size_t count, capacity;
} Jumps;

/* Lists the jumps of a winning run. The caller frees `items`. False if memory ran out. */
bool jumps_measure(const HoistMap *map, const Inputs *inputs, Jumps *jumps);

static inline uint32_t jump_window(const Jump *jump)
{
    return jump->last - jump->first + 1;
}

/* Whether it still worked on the earliest or latest tick that was tried. */
static inline bool jump_window_is_open(const Jump *jump)
{
    return jump->tick - jump->first == JUMP_MAX_SHIFT || jump->last - jump->tick == JUMP_MAX_SHIFT;
}

#endif
