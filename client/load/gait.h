/* The buttons of a bot that sees nothing. It drifts to the right in runs and jumps, and stands
 * still often enough to be carried by what it lands on. It never presses down. */
#ifndef CLIENT_LOAD_GAIT_H
#define CLIENT_LOAD_GAIT_H

#include <hoist/world.h>

#include "shared/base/random.h"

typedef struct Gait {
    Random random;
    int64_t mean_hold; /* ticks between changes */
    int64_t change_at; /* a tick */
    HoistButtons held;
} Gait;

/* It makes four changes a second, or fewer in proportion if it has under 30 packets a second. */
Gait gait_start(uint64_t seed, unsigned input_interval);

/* Returns whether the held buttons have changed. */
bool gait_advance(Gait *gait, int64_t tick);

#endif
