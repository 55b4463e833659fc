/* The buttons of a bot that sees nothing. It drifts to the right in runs and jumps, and stands
 * still often enough to be carried by what it lands on. It never presses down. */
#ifndef CLIENT_LOAD_RANDOM_BUTTONS_H
#define CLIENT_LOAD_RANDOM_BUTTONS_H

#include <hoist/world.h>

#include "shared/base/random.h"

typedef struct RandomButtons {
    Random random;
    int64_t mean_hold; /* ticks between changes */
    int64_t change_at; /* a tick */
    HoistButtons held;
} RandomButtons;

/* It makes four changes a second, or fewer in proportion if it has under 30 packets a second. */
RandomButtons random_buttons_start(uint64_t seed, unsigned input_interval);

/* Returns whether the held buttons have changed. */
bool random_buttons_advance(RandomButtons *buttons, int64_t tick);

#endif
